import { BUILT_IN_MATERIALS } from '../structure/materials.ts';
import { checkObject } from './check-object.ts';
import type { JsonRecord } from './json-text.ts';
import type { Level, LevelObject, Problem } from './level.ts';
import { renamedMaterials } from './named-materials.ts';
import { resolveMaterials } from './own-materials.ts';
import { NO_TEXTURES, TEXTURE_FIELDS, USUAL_SIZE, type LevelMaterial } from './textures.ts';

const fingerprint = (material: LevelMaterial): string => JSON.stringify(Object.entries(material).sort());

/** Brings prefabs' own materials into a level. One keeps its id unless that means another material there. */
export class PrefabMaterials {
  private readonly inLevel: Map<string, LevelMaterial>;
  private readonly brought = new Map<string, LevelMaterial>();

  constructor(level: Level) {
    this.inLevel = resolveMaterials(level).materials;
  }

  /** The prefab's objects, naming their materials as the level now does. */
  adopt(prefab: Level, path: string): { objects: LevelObject[]; problems: Problem[] } {
    const { materials, problems } = resolveMaterials(prefab);
    const renamed = new Map<unknown, string>();
    for (const [id, material] of materials) {
      if (material === BUILT_IN_MATERIALS.get(id)) continue;
      const rival = this.inLevel.get(id) ?? this.brought.get(id);
      if (rival && fingerprint(rival) === fingerprint(material)) continue;
      if (rival) renamed.set(id, `${path}/${id}`);
      this.brought.set(renamed.get(id) ?? id, material);
    }
    const rename = (object: LevelObject): LevelObject => {
      const { fields = {} } = checkObject(object);
      return { ...object, ...renamedMaterials({ ...object, ...fields }, (id) => renamed.get(id) ?? id) };
    };
    return {
      objects: prefab.objects.map(rename),
      problems: problems.map((problem) => ({ ...problem, field: 'source', message: `${path}: ${problem.message}` })),
    };
  }

  /** Entries for the level's `materials`, each complete, so that the level's own cannot change it. */
  added(): JsonRecord {
    const all = [...this.inLevel.values(), ...this.brought.values()];
    const inUse = TEXTURE_FIELDS.filter((field) => all.some((material) => material[field]));
    const entryOf = (material: LevelMaterial): JsonRecord => ({
      ...material,
      ...Object.fromEntries(inUse.map((field) => [field, { ...NO_TEXTURES, size: USUAL_SIZE, ...material[field] }])),
      id: undefined,
    });
    return Object.fromEntries([...this.brought].map(([id, material]) => [id, entryOf(material)]));
  }
}
