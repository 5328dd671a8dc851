import type { Vec3 } from '../../geometry/vector.ts';
import { CLAMP, type TextureDraft } from '../model-builder.ts';
import type { ModelFiles } from '../model-files.ts';
import { blenderRoughness, tilingOf, type MapUse, type Phong } from '../phong.ts';
import { asUtf8, forEachLine, splitKeyword } from '../text.ts';

const MAP_USES = new Map<string, MapUse>([
  ['map_kd', 'color'],
  ['map_ke', 'emissive'],
  ['map_d', 'opacity'],
  ['map_opacity', 'opacity'],
  ['map_ao', 'occlusion'],
  ['norm', 'normal'],
  ['map_kn', 'normal'],
  ['bump', 'bump'],
  ['map_bump', 'bump'],
]);
const MAP_STATEMENT = /^(map_.*|norm|bump|disp|decal|refl)$/;

/** One option of a map statement, with its values. The file name, which may hold spaces, follows the last. */
const MAP_OPTION =
  /^-(?:(o|s|t|mm|bm|boost|texres)((?:\s+[-+.\de]+(?=\s))+)|(clamp|blend[uv]|cc|imfchan|type)(\s+\S+))\s+/i;

/** `statements` are what follows each "mtllib". `complete` tells that every library was found. */
export async function readMaterialLibraries(
  statements: Iterable<string>,
  files: ModelFiles,
): Promise<{ materials: Map<string, Phong>; complete: boolean }> {
  const materials = new Map<string, Phong>();
  let complete = true;
  for (const statement of statements) {
    // Names are parted by spaces, yet exporters also write names that hold spaces.
    for (const name of statement
      .replaceAll('"', '')
      .split(/(?<=\.mtl)\s+/i)
      .filter(Boolean)) {
      const file = await files.companion('material', name);
      if (!file) files.warn(`cannot find the material file "${name}". Put it beside the model.`);
      complete &&= file !== undefined;
      for (const phong of file ? readMtl(file, files) : []) materials.set(phong.name, phong);
    }
  }
  return { materials, complete };
}

function readMtl(file: { path: string; bytes: Uint8Array }, files: ModelFiles): Phong[] {
  const materials: Phong[] = [];
  let isBlenders = false;
  let ambient = 0;
  forEachLine(asUtf8(file.bytes), (line, number) => {
    isBlenders ||= number === 1 && line.startsWith('# Blender');
    const [keyword, rest] = splitKeyword(line);
    if (keyword === 'newmtl') materials.push({ name: rest, maps: [], bumpsAreNormals: isBlenders });
    const material = materials.at(-1);
    if (!material || !rest) return;
    if (MAP_STATEMENT.test(keyword)) readMap(material, MAP_USES.get(keyword), rest, file.path, files);
    else
      readValue(
        material,
        keyword,
        rest
          .replace(/^-halo\s+/, '')
          .split(/\s+/)
          .map(parseFloat),
      );
    if (!isBlenders) return;
    if (keyword === 'ns') material.roughness ??= blenderRoughness(material.shininess, 1000);
    // Blender writes a metal as a mirror, with how metallic it is for its ambient colour.
    if (keyword === 'ka') ambient = parseFloat(rest);
    if (keyword === 'illum' && (rest === '3' || rest === '6')) material.metallic ??= ambient;
  });
  return materials;
}

function readValue(material: Phong, keyword: string, [first, second = first, third = first]: number[]): void {
  if (!Number.isFinite(first)) return;
  const color: Vec3 = [first, second, third];
  if (keyword === 'kd') material.diffuse = color;
  else if (keyword === 'ke') material.emissive = color;
  else if (keyword === 'd') material.opacity = first;
  else if (keyword === 'tr') material.opacity ??= 1 - first;
  else if (keyword === 'ns') material.shininess = first;
  else if (keyword === 'pr') material.roughness = first;
  else if (keyword === 'pm') material.metallic = first;
}

function readMap(material: Phong, use: MapUse | undefined, statement: string, from: string, files: ModelFiles): void {
  const options = new Map<string, string[]>();
  let name = statement;
  for (let match = MAP_OPTION.exec(name); match; match = MAP_OPTION.exec(name)) {
    options.set((match[1] ?? match[3]).toLowerCase(), (match[2] ?? match[4]).trim().split(/\s+/));
    name = name.slice(match[0].length);
  }
  const file = name.replaceAll('"', '');
  const numbers = (option: string): number[] => options.get(option)?.map(Number) ?? [];
  const read = async (): Promise<TextureDraft | undefined> => {
    const image = await files.image(file, from);
    const wrapping = options.get('clamp')?.[0] === 'on' && { wrapS: CLAMP, wrapT: CLAMP };
    return image && { image, ...wrapping, ...tilingOf(numbers('o'), numbers('s')) };
  };
  material.maps.push({ use, file, read });
  if (use === 'bump' || use === 'normal') material.normalScale = numbers('bm')[0];
}
