import { cosDegrees, sinDegrees } from '../geometry/portable-math.ts';
import type { Vec3 } from '../geometry/vector.ts';
import { ruleFor } from './import-choices.ts';
import type { MaterialDraft, TextureDraft } from './model-builder.ts';
import type { ModelFiles } from './model-files.ts';
import { listNames } from './names.ts';

/** What a texture is for. `bump` may hold heights or normals. */
export type MapUse = 'color' | 'normal' | 'emissive' | 'occlusion' | 'bump' | 'opacity';

/** A texture that a material names. Its file is read only if it is used. */
export interface PhongMap {
  /** Undefined where Spall has no use for it. */
  readonly use?: MapUse;
  readonly file: string;
  read(): Promise<TextureDraft | undefined>;
}

/** A material as OBJ and FBX describe it. */
export interface Phong {
  name: string;
  diffuse?: Vec3;
  emissive?: Vec3;
  opacity?: number;
  shininess?: number;
  roughness?: number;
  metallic?: number;
  normalScale?: number;
  /** Blender writes normal maps as bump maps, and no height maps. */
  bumpsAreNormals?: boolean;
  maps: PhongMap[];
}

export async function materialFromPhong(phong: Phong, files: ModelFiles): Promise<MaterialDraft> {
  const { name, maps, shininess = 0, normalScale = 1 } = phong;
  const mapFor = (use: MapUse): PhongMap | undefined => maps.findLast((map) => map.use === use);
  const used = {
    color: mapFor('color'),
    emissive: mapFor('emissive'),
    occlusion: mapFor('occlusion'),
    normal: mapFor('normal') ?? (await bumpAsNormals(phong, mapFor('bump'), files)),
  };
  const textures = {
    color: await used.color?.read(),
    emissive: await used.emissive?.read(),
    occlusion: await used.occlusion?.read(),
    normal: await used.normal?.read(),
  };
  const shown = new Set([...Object.values(used), mapFor('bump')].map((map) => map?.file));
  const unused = maps.filter(({ file }) => !shown.has(file));
  const [cutOuts, others] = [true, false].map((cuts) => unused.filter(({ use }) => (use === 'opacity') === cuts));
  if (cutOuts.length > 0) {
    files.note(
      `the material "${name}" loses its opacity map "${cutOuts[0].file}". Put that in the alpha of its colour texture.`,
    );
  }
  if (others.length > 0) {
    const names = listNames(others.map(({ file }) => file));
    files.note(`the material "${name}" loses ${names}. Export it as glTF to keep roughness and metal maps.`);
  }

  const opacity = opacityOf(phong, files);
  // Modelling programs show a texture in place of the colour, and some write black beside it.
  const diffuse = textures.color ? ([1, 1, 1] as const) : (phong.diffuse ?? [0.8, 0.8, 0.8]);
  const glow = textures.emissive ? ([1, 1, 1] as const) : (phong.emissive ?? [0, 0, 0]);
  const strength = Math.max(...glow, 1);
  return {
    name,
    color: [...diffuse, opacity],
    emissive: [glow[0] / strength, glow[1] / strength, glow[2] / strength],
    ...(strength > 1 && strength < Infinity && { emissiveStrength: strength }),
    ...(textures.normal && normalScale !== 1 && Number.isFinite(normalScale) && { normalScale }),
    metallic: phong.metallic ?? 0,
    // The microfacet roughness with the same highlight as this exponent, but never a mirror: exporters overstate it.
    roughness: phong.roughness ?? Math.max(0.5, Math.sqrt(Math.sqrt(2 / (Math.max(shininess, 0) + 2)))),
    alphaMode: opacity < 1 ? 'BLEND' : mapFor('opacity') ? 'MASK' : 'OPAQUE',
    textures,
  };
}

/** Exporters disagree on which way transparency runs, and none means a material to be invisible. */
function opacityOf({ name, opacity = 1 }: Phong, files: ModelFiles): number {
  if (opacity > 0) return opacity;
  if (ruleFor(name, files.choices).opacity === undefined) {
    files.note(`the material "${name}" is invisible, and is drawn opaque instead. Set its opacity in "fileMaterials".`);
  }
  return 1;
}

/** A height map would shade wrongly as a normal map. */
async function bumpAsNormals(
  phong: Phong,
  bump: PhongMap | undefined,
  files: ModelFiles,
): Promise<PhongMap | undefined> {
  if (!bump) return undefined;
  const stated = ruleFor(phong.name, files.choices).normalMap ?? (phong.bumpsAreNormals || undefined);
  if (stated !== undefined) return stated ? bump : undefined;
  const image = (await bump.read())?.image;
  if (!image) return undefined;
  const holdsNormals = (await import('./normal-maps.ts')).holdsNormals(image);
  const verdict = holdsNormals ? 'is taken for a normal map' : 'is taken for a height map, and left out';
  files.note(
    `the bump map "${bump.file}" of the material "${phong.name}" ${verdict}. Set "normalMap" in "fileMaterials" to decide.`,
  );
  return holdsNormals ? bump : undefined;
}

/** Blender writes a roughness r as the exponent `most` × (1 - r)². */
export function blenderRoughness(shininess: number | undefined, most: number): number | undefined {
  return shininess === undefined ? undefined : 1 - Math.sqrt(Math.max(shininess, 0) / most);
}

/** Restates a texture's tiling for coordinates whose v runs down the image. It is scaled, turned, and then moved. */
export function tilingOf(
  offset: readonly number[],
  scale: readonly number[],
  degrees = 0,
): Pick<TextureDraft, 'transform'> {
  const [u = 0, v = 0] = offset;
  const [width = 1, height = 1] = scale;
  const isPlain = u === 0 && v === 0 && width === 1 && height === 1 && degrees === 0;
  if (isPlain || ![u, v, width, height, degrees].every(Number.isFinite)) return {};
  return {
    transform: {
      offset: [u - height * sinDegrees(degrees), 1 - height * cosDegrees(degrees) - v],
      rotation: (degrees * Math.PI) / 180,
      scale: [width, height],
    },
  };
}
