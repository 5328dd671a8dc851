import { dirname, isAbsolute, join } from 'pathe';
import { InputError } from '../input-error.ts';
import { LIMITS } from '../limits.ts';
import type { FileSource } from '../models/file-source.ts';
import { isRemote } from '../models/find-file.ts';
import { findSource, MissingFile, type SourceFile } from '../models/source-file.ts';
import { checkObject } from './check-object.ts';
import { danglingEnd, endsOf } from './ends.ts';
import { checkTextSize, isRecord, type JsonRecord } from './json-text.ts';
import { referenceFields } from './kinds.ts';
import { parseLevel } from './level-file.ts';
import type { Level, LevelObject, Problem } from './level.ts';
import { PrefabMaterials } from './prefab-materials.ts';
import { objectError } from './problems.ts';
import { withSources } from './sources.ts';
import { quote } from './spelling.ts';
import { withImages } from './textures.ts';

/** A prefab ready to be copied: its own instances expanded, and its paths and materials in the level's terms. */
type Prefab = { readonly objects: readonly LevelObject[]; readonly problems: readonly Problem[] };

class PastLimit extends InputError {}

function codeOf(error: InputError): string {
  return error instanceof MissingFile ? 'missing-file' : error instanceof PastLimit ? 'over-limit' : 'bad-prefab';
}

function changeReferences(object: LevelObject, change: (id: string) => string): LevelObject {
  const names = referenceFields(object).filter((name) => typeof object[name] === 'string' && object[name]);
  return { ...object, ...Object.fromEntries(names.map((name) => [name, change(object[name] as string)])) };
}

function copyPrefab(prefab: Prefab, instance: LevelObject, overrides: JsonRecord): Prefab {
  const inside = (id: string): string => `${instance.id}/${id}`;
  const objects = prefab.objects.map((original): LevelObject => {
    const changes = Object.hasOwn(overrides, original.id) ? (overrides[original.id] as JsonRecord) : {};
    const { id, kind, parent } = original;
    const object = changeReferences({ ...original, ...changes, id, kind }, inside);
    return { ...object, id: inside(id), parent: parent === undefined ? instance.id : inside(parent) };
  });
  const problems = prefab.problems.map((problem) => ({
    ...problem,
    object: problem.object === undefined ? instance.id : inside(problem.object),
  }));
  for (const id of Object.keys(overrides)) {
    if (prefab.objects.some((object) => object.id === id)) continue;
    const message = `it overrides ${quote(id)}, which its prefab does not have. Remove the override.`;
    problems.push({ severity: 'warning', code: 'stale-override', object: instance.id, field: 'overrides', message });
  }
  return { objects, problems };
}

class Expansion {
  readonly materials: PrefabMaterials;
  private readonly files: FileSource;
  readonly prefabs = new Map<string, Promise<Prefab>>();

  constructor(level: Level, files: FileSource) {
    this.materials = new PrefabMaterials(level);
    this.files = files;
  }

  /** `trail` holds the prefabs that are being expanded, outermost first. */
  async expand(sources: readonly LevelObject[], trail: readonly string[]): Promise<Prefab> {
    const objects: LevelObject[] = [];
    const problems: Problem[] = [];
    let count = sources.length;
    let full = false;
    for (const object of sources) {
      objects.push(object);
      const fields = object.kind === 'instance' && !full ? checkObject(object).fields : undefined;
      if (!fields) continue;
      try {
        const overrides = fields.overrides as JsonRecord;
        const prefab = await this.refill(await this.open(fields.source as string, trail), overrides, trail);
        if (count + prefab.objects.length > LIMITS.objects) {
          const most = LIMITS.objects.toLocaleString('en');
          throw new PastLimit(`its prefab takes the level past ${most} objects, the limit. Use fewer copies.`);
        }
        count += prefab.objects.length;
        const copy = copyPrefab(prefab, object, overrides);
        for (const child of copy.objects) objects.push(child);
        for (const problem of copy.problems) problems.push(problem);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        const code = codeOf(error);
        // A prefab that cannot be had in full is reported once, on the level's own instance, and not for each copy inside.
        if (trail.length > 0 && code !== 'missing-file') throw error;
        problems.push(objectError(object.id, code, error.message, 'source'));
        // Each further instance could cost as much again, only to be refused too.
        full = code === 'over-limit';
      }
    }
    return { objects, problems };
  }

  /** Expands again each inner instance that the overrides give another prefab or other overrides, outermost first. */
  private async refill(prefab: Prefab, overrides: JsonRecord, trail: readonly string[]): Promise<Prefab> {
    for (const id of Object.keys(overrides).sort((a, b) => a.length - b.length)) {
      const { source, overrides: inner } = overrides[id] as JsonRecord;
      if (source === undefined && inner === undefined) continue;
      const member = prefab.objects.find((object) => object.id === id);
      if (member?.kind !== 'instance' || prefab.objects.length > LIMITS.objects) continue;
      const swapped = { ...member, source: source ?? member.source, overrides: inner ?? member.overrides };
      const fresh = await this.expand([swapped], trail);
      const isInside = (other = ''): boolean => other.startsWith(`${id}/`);
      const isStale = ({ object, field }: Problem): boolean =>
        isInside(object) || (object === id && (field === 'source' || field === 'overrides'));
      prefab = {
        objects: prefab.objects.flatMap((object) =>
          object === member ? fresh.objects : isInside(object.id) ? [] : [object],
        ),
        problems: [...prefab.problems.filter((problem) => !isStale(problem)), ...fresh.problems],
      };
    }
    return prefab;
  }

  private async open(source: string, trail: readonly string[]): Promise<Prefab> {
    const file = await findSource(source, this.files, ['spall'], 'is not a prefab. Choose a .spall file.');
    const { path } = file;
    if (trail.includes(path)) {
      const cycle = [...trail.slice(trail.indexOf(path)), path].join(' > ');
      throw new InputError(`its prefab contains itself, in a cycle: ${cycle}. Remove one of those instances.`);
    }
    if (trail.length >= LIMITS.nesting) {
      throw new PastLimit(`prefabs are nested more than ${LIMITS.nesting} deep, the limit. Flatten them.`);
    }
    if (!this.prefabs.has(path)) this.prefabs.set(path, this.read(file, [...trail, path]));
    return this.prefabs.get(path)!;
  }

  private async read({ path, size }: SourceFile, trail: readonly string[]): Promise<Prefab> {
    checkTextSize(size, path);
    const level = parseLevel(await this.files.read(path), path);
    const rebase = (source: string): string =>
      isAbsolute(source) || isRemote(source) ? source : join(dirname(path), source);
    const adopted = this.materials.adopt({ ...level, materials: withImages(level.materials, rebase) }, path);
    const objects = adopted.objects.map((object) => withSources(object, rebase));
    const expanded = await this.expand(objects, trail);
    return { objects: expanded.objects, problems: [...adopted.problems, ...expanded.problems] };
  }
}

/** Ends such as `tower/base`, which `resolveLevel` cannot check. */
function danglingInInstances(objects: readonly LevelObject[]): Problem[] {
  const kinds = new Map(objects.map(({ id, kind }) => [id, kind]));
  const dangles = (end: unknown): boolean =>
    typeof end === 'string' && !kinds.has(end) && kinds.get(end.split('/')[0]) === 'instance';
  return objects.flatMap((object) =>
    endsOf(object)
      .filter((end) => dangles(object[end]))
      .map((end) => danglingEnd(object, end)),
  );
}

/** Adds each instance's objects after it, as its children, with ids of the form `instanceId/childId`. */
export async function expandInstances(
  level: Level,
  files: FileSource,
): Promise<{ level: Level; problems: Problem[]; prefabFiles: string[] }> {
  if (!level.objects.some(({ kind }) => kind === 'instance')) return { level, problems: [], prefabFiles: [] };
  const expansion = new Expansion(level, files);
  const { objects, problems } = await expansion.expand(level.objects, []);
  const { materials: own = {} } = level;
  const materials = isRecord(own) ? { ...own, ...expansion.materials.added() } : own;
  return {
    level: { ...level, materials, objects },
    problems: [...problems, ...danglingInInstances(objects)],
    prefabFiles: [...expansion.prefabs.keys()],
  };
}
