import { parse } from 'pathe';
import { BUILT_IN_MATERIALS, IMAGE_SLOTS, type ImageSlot } from '../../structure/materials.ts';
import { checkObject } from '../check-object.ts';
import { fieldsOf } from '../kinds.ts';
import type { Level, LevelObject } from '../level.ts';
import { resolveMaterials } from '../own-materials.ts';
import type { TextureField, Textures } from '../textures.ts';
import { setFields, type Changes } from './fields.ts';
import { ownMaterials, withMaterials } from './materials.ts';

/** How texture libraries end the names of a set's files. Maps that Spall has no use for have no slot. */
const ENDINGS: readonly (readonly [ending: string, slots: readonly ImageSlot[]])[] = [
  ['base[ _-]?colou?r|colou?r|col|albedo|diff(use)?|d', ['color']],
  ['nor(mal)?[ _-]?dx|disp(lacement)?|height|bump|metal(lic|ness)?|spec(ular)?|gloss(iness)?|opacity', []],
  ['nor(mal)?([ _-]?(open)?gl)?|nrm|n', ['normal']],
  ['rough(ness)?|rgh', ['roughness']],
  ['(ambient[ _-]?)?occlusion|ao', ['occlusion']],
  ['arm|orm', ['roughness', 'occlusion']],
];

function readName(path: string): { stem: string; slots: readonly ImageSlot[] } {
  const { name } = parse(path);
  for (const [ending, slots] of ENDINGS) {
    const stem = new RegExp(`^(.*?)(?:^|[ _.-])(?:${ending})(?:[ _.-](?:\\d+k|\\d{3,4}))?$`, 'i').exec(name)?.[1];
    if (stem !== undefined) return { stem: stem || name, slots };
  }
  return { stem: name, slots: ['color'] };
}

/** Sorts the files of one set by their names. Any other name is a colour image, and so is a lone file of no use. */
export function texturesFrom(paths: readonly string[]): Textures {
  const entries = IMAGE_SLOTS.flatMap((slot) => {
    const path = paths.find((each) => readName(each).slots.includes(slot));
    return path === undefined ? [] : [[slot, path]];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : { color: paths[0] };
}

/** The field that names what shows of an object: a roof's covering, or else its material. */
export function surfaceFieldOf(object: LevelObject): string | undefined {
  return ['covering', 'material'].find((name) => name in fieldsOf(object).shape);
}

/**
 * Gives an object a material with these images, which breaks as its present one does. A model has its own outside, so
 * they go on its broken faces. Without a colour image, they are added to the images that it has.
 */
export function dressObject(level: Level, object: LevelObject, images: Textures): { level: Level; material: string } {
  const name = surfaceFieldOf(object)!;
  const side: TextureField = object.kind === 'model' ? 'innerTextures' : 'textures';
  const own = ownMaterials(level);
  const present = String(checkObject(object).fields?.[name] ?? 'earth');
  // A material that an earlier image made is passed over, so that trying several builds no chain.
  const isOnlyImages =
    !BUILT_IN_MATERIALS.has(present) && Object.keys(own.get(present) ?? {}).join() === `base,${side}`;
  const base = images.color && isOnlyImages ? String(own.get(present)!.base) : present;
  const inherited = resolveMaterials(level).materials.get(base.normalize());
  const stale = IMAGE_SLOTS.filter((slot) => images.color && inherited?.[side]?.[slot]).map((slot) => [slot, '']);
  const entry: Changes = {
    base,
    ...(images.color && side === 'textures' && inherited?.color && { color: '#ffffff' }),
    [side]: { ...Object.fromEntries(stale), ...images },
  };

  const { stem } = readName(images.color ?? String(Object.values(images)[0]));
  const isFree = (id: string): boolean =>
    own.has(id) ? JSON.stringify(own.get(id)) === JSON.stringify(entry) : !BUILT_IN_MATERIALS.has(id);
  const first = stem.normalize().toLowerCase().replace(/[ _]+/g, '-');
  let material = first;
  for (let number = 2; !isFree(material); number++) material = `${first}-${number}`;
  const after = withMaterials(level, new Map(own).set(material, entry));
  return { level: setFields(after, [object.id], { [name]: material }), material };
}
