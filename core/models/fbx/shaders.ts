import { scale, type Vec3 } from '../../geometry/vector.ts';
import { glassOpacity } from '../model-builder.ts';
import { blenderRoughness, type MapUse, type Phong } from '../phong.ts';
import type { FbxProperties } from './record.ts';

// Beside the standard Phong properties, Maya and 3ds Max write those of their physical materials, such as
// "Maya|baseColor" and "3dsMax|Parameters|base_color". The standard ones are then only a rough stand-in.

/** By the last part of the name of the property that a texture feeds. */
const MAP_USES: [MapUse, RegExp][] = [
  ['color', /^(Diffuse(Color)?|TEX_color_map|base_?color(_?map)?|texmap_diffuse)$/i],
  ['normal', /^(NormalMap|TEX_normal_map|norm(al)?_map|normal)$/i],
  ['bump', /^(Bump|normalCamera|bump_map|texmap_bump)$/i],
  ['emissive', /^(EmissiveColor|TEX_emissive_map|emit_color_map|emission_?color(_?map)?)$/i],
  ['occlusion', /^(TEX_ao_map|ao_map|ambientOcclusionMap)$/i],
  ['opacity', /^(Transparen.*|(geometry_?)?opacity(_map)?|cutout_map|AlphaMap)$/i],
];

export function useOfMap(property: string): MapUse | undefined {
  const name = property
    .replace(/\|file$/, '')
    .split('|')
    .at(-1)!;
  return MAP_USES.find(([, pattern]) => pattern.test(name))?.[0];
}

/** `all` has the file's defaults under the material's `own` properties. */
export function readShader(all: FbxProperties, own: FbxProperties, isBlenders: boolean): Omit<Phong, 'name' | 'maps'> {
  const glow = all.vector('EmissiveColor');
  const shininess = all.number('ShininessExponent') ?? all.number('Shininess');
  const standard = {
    diffuse: all.vector('DiffuseColor') ?? all.vector('Diffuse'),
    emissive: glow && scale(glow, all.number('EmissiveFactor') ?? 1),
    opacity: standardOpacity(all, own),
    shininess,
    normalScale: all.number('BumpFactor'),
    ...(isBlenders && { roughness: blenderRoughness(shininess, 100), metallic: all.number('ReflectionFactor') }),
  };
  const physical = Object.entries(readPhysical(own)).filter(([, value]) => value !== undefined);
  return { ...standard, ...Object.fromEntries(physical) };
}

function mean(color: Vec3 | undefined): number | undefined {
  return color && (color[0] + color[1] + color[2]) / 3;
}

/** Maya puts transparency in the colour, 3ds Max in the factor, and most also write the outcome as `Opacity`. */
function standardOpacity(all: FbxProperties, own: FbxProperties): number {
  const factor = all.number('TransparencyFactor') ?? 0;
  const color = mean(own.vector('TransparentColor')) ?? (factor < 1 ? 1 : mean(all.vector('TransparentColor')));
  return own.number('Opacity') ?? 1 - factor * (color ?? 0);
}

/** Standard Surface, OpenPBR and Stingray from Maya; Physical, PBR, OpenPBR and glTF materials from 3ds Max. */
function readPhysical(own: FbxProperties): Partial<Phong> {
  const spell = (name: string): string =>
    name
      .slice(name.lastIndexOf('|') + 1)
      .replaceAll('_', '')
      .toLowerCase();
  const properties = new Map(own.names().flatMap((name) => (name.includes('|') ? [[spell(name), name]] : [])));
  const find = (names: string[]): string => properties.get(names.find((name) => properties.has(name))!) ?? '';
  const number = (...names: string[]): number | undefined => own.number(find(names));
  const color = (...names: string[]): Vec3 | undefined => own.vector(find(names));

  const base = color('basecolor');
  if (!base) return {};
  const glow = color('emissioncolor', 'emitcolor', 'emissive');
  const rough = number('specularroughness', 'roughness');
  const gloss = number('roughnessinv') ? rough : number('glossiness');
  const cover = mean(color('opacity', 'geometryopacity')) ?? number('opacity', 'geometryopacity') ?? 1;
  const clearness = number('transmission', 'transmissionweight', 'transparency') ?? 0;
  return {
    diffuse: scale(base, number('base', 'baseweight') ?? 1),
    emissive:
      glow &&
      scale(
        glow,
        number('emission', 'emissionweight', 'emissiveintensity') ?? Math.sign(number('emissionluminance') ?? 1),
      ),
    metallic: number('metalness', 'metallic', 'basemetalness'),
    roughness: gloss === undefined ? rough : 1 - gloss,
    opacity: cover * glassOpacity(clearness),
  };
}
