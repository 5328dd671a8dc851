import { baseCentredBounds, type Bounds } from '../../geometry/bounds.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import { changedFields } from '../../level/changed-rows.ts';
import { checkObject } from '../../level/check-object.ts';
import { findObject, ownerOf, rowOfObject } from '../../level/edits/hierarchy.ts';
import { worldAffine } from '../../level/edits/placement.ts';
import type { Level, Problem } from '../../level/level.ts';
import { movedBetween } from '../../level/moves.ts';
import type { BakedScene } from '../../structure/scene.ts';
import { patchScene, type BondSource } from './patched-scene.ts';
import { boxOfSite, cornerAround, movedBox, ownerRow, surveySites, type Site } from './sites.ts';

export interface CheckedBake {
  readonly scene: BakedScene;
  readonly problems: readonly Problem[];
}

export interface EarlierBake extends CheckedBake {
  readonly level: Level;
}

/** Bakes and checks a level that is a corner of another. `known` has all the assets that it should come to. */
export type CornerBaker = (level: Level, known: Pick<BakedScene, 'assets' | 'assetKeys'>) => Promise<CheckedBake>;

/** How a scene was put together. */
interface Layout {
  readonly whole: BakedScene;
  readonly sites: readonly Site[];
  /** For each of its objects. */
  readonly sources: readonly BondSource[];
}

/** In objects. The search for a corner runs on the page's own thread, and a larger one would hold it up. */
const LARGEST_CORNER = 500;
/** After these errors a scene does not hold what its level lists. */
const UNSOUND_CODES = ['over-limit', 'repeated-id'];
/** A change to any other field may make an object larger, and it could then touch anything. */
const LOCAL_FIELDS = ['position', 'rotation', 'material', 'overrides'];

const layouts = new WeakMap<BakedScene, Layout>();

function isUnsound(problems: readonly Problem[]): boolean {
  return problems.some(({ code }) => UNSOUND_CODES.includes(code));
}

function layoutOf({ level, scene, problems }: EarlierBake): Layout | undefined {
  if (isUnsound(problems)) return undefined;
  if (!layouts.has(scene)) {
    const source = { scene };
    layouts.set(scene, { whole: scene, sites: surveySites(level, scene), sources: scene.objects.map(() => source) });
  }
  return layouts.get(scene);
}

/**
 * The bake of a level in which objects have only moved, from a bake of the corner that they are in. Undefined where
 * more has changed, or where the corner is too large: the whole level must then be baked.
 */
export async function rebakeMoves(
  earlier: EarlierBake,
  level: Level,
  bake: CornerBaker,
): Promise<CheckedBake | undefined> {
  const moved = movedBetween(earlier.level, level);
  const layout = moved && layoutOf(earlier);
  const corner = layout && cornerAround(earlier.level, layout.sites, { ids: moved, after: level }, LARGEST_CORNER);
  if (!corner) return undefined;
  const { whole } = layout;
  const rows = [...corner.all].sort((a, b) => a - b);
  const [indices, entityIndices] = (['objects', 'entities'] as const).map((list) =>
    rows.flatMap((row) => layout.sites[row][list]),
  );
  const used = indices.map((index) => whole.objects[index].asset);
  const known = {
    assets: used.map((asset) => whole.assets[asset]),
    assetKeys: used.map((asset) => whole.assetKeys[asset]),
  };
  const { scene, problems } = await bake({ ...level, objects: rows.map((row) => level.objects[row]) }, known);

  // A turn under an uneven scale gives an object another shape, and a move can mend or cause an error.
  const isSame =
    scene.objects.length === indices.length &&
    scene.objects.every(({ asset }, own) => scene.assetKeys[asset] === known.assetKeys[own]) &&
    scene.entities.length === entityIndices.length;
  if (!isSame || isUnsound(problems)) return undefined;

  const placed = { objects: earlier.scene.objects.slice(), entities: earlier.scene.entities.slice() };
  const [sites, sources] = [layout.sites.slice(), layout.sources.slice()];
  const source = { scene, indices };
  const isMoved = (id: string): boolean => moved.has(ownerOf(level, id)!.id);
  scene.objects.forEach(({ id, pose, bounds }, own) => {
    sources[indices[own]] = source;
    if (isMoved(id)) placed.objects[indices[own]] = { ...placed.objects[indices[own]], pose, bounds };
  });
  scene.entities.forEach((entity, own) => isMoved(entity.id) && (placed.entities[entityIndices[own]] = entity));
  for (const id of moved) {
    const row = rowOfObject(level, id);
    sites[row] = { ...sites[row], box: boxOfSite(sites[row], { ...placed, assets: whole.assets }) };
  }
  const patched = patchScene(whole, placed, sources);
  layouts.set(patched, { whole, sites, sources });
  const isLocal = ({ code, object }: Problem): boolean =>
    object !== undefined && code !== 'over-budget' && corner.active.has(ownerRow(level, object));
  return {
    scene: patched,
    problems: [...earlier.problems.filter((each) => !isLocal(each)), ...problems.filter(isLocal)],
  };
}

/**
 * As little of `after` as must be baked to learn what an edit does to the problems of the level, those of the object
 * `about` among them. Where the edit may reach anywhere, that is all of it.
 */
export function cornerOfEdit(earlier: EarlierBake, after: Level, about: string | undefined): Level {
  const { level } = earlier;
  const owner = about === undefined ? undefined : ownerOf(level, about);
  const layout = owner && changedFields(level, after).every((name) => name === 'objects') && layoutOf(earlier);
  if (!layout) return after;
  const ids = [owner.id];
  for (const object of level.objects) {
    const twin = findObject(after, object.id);
    if (twin === object) continue;
    if (twin && !changedFields(object, twin).every((name) => LOCAL_FIELDS.includes(name))) return after;
    ids.push(object.id);
  }
  const added: Bounds[] = [];
  for (const object of after.objects.filter(({ id }) => !findObject(level, id))) {
    const size = object.kind === 'anchor' && object.parent === undefined && checkObject(object).fields?.size;
    if (!size) return after;
    added.push(movedBox(baseCentredBounds(size as Vec3), worldAffine(after, object.id)));
  }
  const corner = cornerAround(level, layout.sites, { ids, after, added }, LARGEST_CORNER);
  if (!corner) return after;
  return {
    ...after,
    objects: after.objects.filter(({ id }) => !findObject(level, id) || corner.all.has(rowOfObject(level, id))),
  };
}
