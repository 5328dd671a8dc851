import type { z } from 'zod';
import { LIMITS } from '../limits.ts';
import { BUILT_IN_MATERIALS, impliedBase, NO_TENSION } from '../structure/materials.ts';
import { invalidFields, unknownFields } from './field-problems.ts';
import { isRecord } from './json-text.ts';
import type { Level, Problem } from './level.ts';
import { materialFields } from './schema.ts';
import { quote, suggest } from './spelling.ts';
import { inheritTextures, TEXTURE_FIELDS, type LevelMaterial } from './textures.ts';

/** The built-in materials and the level's own. One of its own that has an error is left out. Ids have their accents composed. */
export function resolveMaterials(level: Level): { materials: Map<string, LevelMaterial>; problems: Problem[] } {
  const materials = new Map<string, LevelMaterial>(BUILT_IN_MATERIALS);
  const problems: Problem[] = [];
  const refuse = (message: string): undefined =>
    void problems.push({ severity: 'error', code: 'invalid-material', field: 'materials', message });
  const { materials: own = {} } = level;
  if (!isRecord(own)) {
    refuse(`materials is ${quote(own)}, but must be an object in { } that holds each material under its id.`);
    return { materials, problems };
  }

  const drafts = new Map<string, z.output<typeof materialFields>>();
  for (const [id, entry] of Object.entries(own)) {
    const { data, error } = materialFields.safeParse(entry);
    problems.push(...unknownFields(materialFields, entry, ['materials', id]));
    if (error) problems.push(...invalidFields(error, entry, ['materials', id]));
    else
      drafts.set(id.normalize(), {
        ...data,
        base: data.base?.normalize(),
        tension: data.tension === 0 ? NO_TENSION : data.tension,
      });
  }

  const inherit = (id: string, heirs: readonly string[]): LevelMaterial | undefined => {
    const { base = impliedBase(id), ...fields } = drafts.get(id)!;
    const line = [...heirs, id];
    const place = `the base of material ${quote(line[0])}`;
    let parent: LevelMaterial | undefined;
    if (base === id || !drafts.has(base)) {
      const choices = suggest(base, [...BUILT_IN_MATERIALS.keys()]);
      parent = BUILT_IN_MATERIALS.get(base) ?? refuse(`${place}, ${quote(base)}, is no usable material. ${choices}`);
    } else if (heirs.includes(base)) {
      refuse(`${place} never leads to a built-in material. Set its base to one.`);
    } else if (line.length === LIMITS.nesting) {
      const chain = `a chain of more than ${LIMITS.nesting} materials, which is the limit`;
      refuse(`${place} makes ${chain}. Base it on one that is nearer to a built-in material.`);
    } else {
      parent = inherit(base, line);
    }
    if (!parent) return undefined;
    const given = Object.entries(fields).filter(([, value]) => value !== undefined);
    const material = { ...parent, ...Object.fromEntries(given), id };
    for (const field of TEXTURE_FIELDS) {
      material[field] = inheritTextures(parent[field], fields[field]);
      if (!material[field]) delete material[field];
    }
    return material;
  };
  for (const id of drafts.keys()) {
    const material = inherit(id, []);
    if (material) materials.set(id, material);
  }
  return { materials, problems };
}
