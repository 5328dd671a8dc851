import type { Vec3 } from '../../geometry/vector.ts';
import { CLAMP, type MaterialDraft, type TextureDraft } from '../model-builder.ts';
import type { ModelFiles } from '../model-files.ts';
import { materialFromPhong, tilingOf, type Phong } from '../phong.ts';
import { forEachLine, splitKeyword } from '../text.ts';

const MAP_SLOTS = new Map<string, keyof Phong['textures']>([
  ['map_kd', 'color'],
  ['map_ke', 'emissive'],
  ['norm', 'normal'],
]);

/** One option of a map statement, with its values. The file name, which may hold spaces, follows the last. */
const MAP_OPTION =
  /^-(?:(o|s|t|mm|bm|boost|texres)((?:\s+[-+.\de]+(?=\s))+)|(clamp|blend[uv]|cc|imfchan|type)(\s+\S+))\s+/i;

/** `statements` are what follows each "mtllib". */
export async function readMaterialLibraries(
  statements: Iterable<string>,
  files: ModelFiles,
): Promise<Map<string, MaterialDraft>> {
  const materials = new Map<string, MaterialDraft>();
  for (const statement of statements) {
    // Names are parted by spaces, yet exporters also write names that hold spaces.
    for (const name of statement
      .replaceAll('"', '')
      .split(/(?<=\.mtl)\s+/i)
      .filter(Boolean)) {
      const file = await files.companion('material', name);
      if (!file) files.warn(`cannot find the material file "${name}". Put it beside the model.`);
      for (const phong of file ? await readMtl(file, files) : []) materials.set(phong.name, materialFromPhong(phong));
    }
  }
  return materials;
}

async function readMtl(file: { path: string; bytes: Uint8Array }, files: ModelFiles): Promise<Phong[]> {
  const statements: [string, string][] = [];
  forEachLine(file.bytes, (line) => statements.push(splitKeyword(line)));
  const materials: Phong[] = [];
  for (const [keyword, rest] of statements) {
    if (keyword === 'newmtl') materials.push({ name: rest, textures: {} });
    const material = materials.at(-1);
    if (!material) continue;
    // Blender writes normal maps as bump maps; a true height map would shade wrongly as one.
    const slot = keyword.endsWith('bump') && /norm|nrm|_n\./i.test(rest) ? 'normal' : MAP_SLOTS.get(keyword);
    if (slot && rest) material.textures[slot] = await readMap(rest, file.path, files);
    else if (keyword === 'map_d') material.cutOut = true;
    else readValue(material, keyword, rest.split(/\s+/).map(parseFloat));
  }
  return materials;
}

function readValue(material: Phong, keyword: string, [first, second = first, third = first]: number[]): void {
  if (!Number.isFinite(first)) return;
  const color: Vec3 = [first, second, third];
  if (keyword === 'kd') material.diffuse = color;
  else if (keyword === 'ke') material.emissive = color;
  else if (keyword === 'd') material.opacity = first;
  // Exporters disagree on which way Tr runs; none means a material to be invisible.
  else if (keyword === 'tr' && first < 1) material.opacity ??= 1 - first;
  else if (keyword === 'ns') material.shininess = first;
  else if (keyword === 'pr') material.roughness = first;
  else if (keyword === 'pm') material.metallic = first;
}

async function readMap(statement: string, from: string, files: ModelFiles): Promise<TextureDraft | undefined> {
  const options = new Map<string, string[]>();
  let name = statement;
  for (let match = MAP_OPTION.exec(name); match; match = MAP_OPTION.exec(name)) {
    options.set((match[1] ?? match[3]).toLowerCase(), (match[2] ?? match[4]).trim().split(/\s+/));
    name = name.slice(match[0].length);
  }
  const image = await files.image(name.replaceAll('"', ''), from);
  const numbers = (option: string): number[] => options.get(option)?.map(Number) ?? [];
  return (
    image && {
      image,
      ...(options.get('clamp')?.[0] === 'on' && { wrapS: CLAMP, wrapT: CLAMP }),
      ...tilingOf(numbers('o'), numbers('s')),
    }
  );
}
