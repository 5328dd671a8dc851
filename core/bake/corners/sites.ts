import { applyAffine, composeAffines, invertAffine, type Affine } from '../../geometry/affine.ts';
import {
  baseCentredBounds,
  boundsCorners,
  boundsOfPoints,
  EMPTY_BOUNDS,
  isEmptyBounds,
  overlaps,
  poseBounds,
  unite,
  type Bounds,
} from '../../geometry/bounds.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import { ancestorsOf, childrenOf, ownerOf, rowOfObject, withDescendants } from '../../level/edits/hierarchy.ts';
import { worldAffine } from '../../level/edits/placement.ts';
import { isAttached, referenceFields } from '../../level/kinds.ts';
import type { Level } from '../../level/level.ts';
import type { BakedScene, SceneEntity } from '../../structure/scene.ts';
import { reachOf } from '../reach.ts';

/** What one of a level's own objects has put in its scene. An instance stands for all that it placed. */
export interface Site {
  /** Around all that it can bear on. Empty for what takes no room. */
  box: Bounds;
  /** Scenery and anchors hold things up, but pass nothing on from one to another. */
  passive: boolean;
  /** Indices into the scene's lists. */
  readonly objects: number[];
  readonly entities: number[];
  /** The rows of its welds, or of a weld's ends. */
  readonly ties: number[];
}

export function movedBox(box: Bounds, motion: Affine): Bounds {
  return isEmptyBounds(box) ? box : boundsOfPoints(boundsCorners(box).flatMap((corner) => applyAffine(motion, corner)));
}

export function ownerRow(level: Level, id: string): number {
  return rowOfObject(level, ownerOf(level, id)?.id);
}

function anchorBox({ pose, scale, fields }: SceneEntity): Bounds {
  const [x, y, z] = (fields.size as Vec3).map((side, axis) => side * scale[axis]);
  const { min, max } = baseCentredBounds([x, y, z]);
  return poseBounds(pose, boundsOfPoints([...min, ...max]));
}

export function boxOfSite(
  { objects, entities }: Site,
  scene: Pick<BakedScene, 'objects' | 'entities' | 'assets'>,
): Bounds {
  const solids = objects.map((index) => reachOf(scene, index));
  const anchors = entities.map((index) => scene.entities[index]).filter(({ kind }) => kind === 'anchor');
  return [...solids, ...anchors.map(anchorBox)].reduce(unite, EMPTY_BOUNDS);
}

/** One for each row of the level. */
export function surveySites(level: Level, scene: BakedScene): Site[] {
  const sites = level.objects.map((): Site => ({
    box: EMPTY_BOUNDS,
    passive: false,
    objects: [],
    entities: [],
    ties: [],
  }));
  scene.objects.forEach(({ id }, index) => sites[ownerRow(level, id)].objects.push(index));
  scene.entities.forEach(({ id }, index) => sites[ownerRow(level, id)].entities.push(index));
  sites.forEach((site, row) => {
    site.box = boxOfSite(site, scene);
    site.passive =
      !isEmptyBounds(site.box) && site.objects.every((index) => !scene.assets[scene.objects[index].asset].parts.count);
    for (const field of referenceFields(level.objects[row])) {
      const end = ownerRow(level, String(level.objects[row][field]));
      if (end < 0) continue;
      site.ties.push(end);
      sites[end].ties.push(row);
    }
  });
  return sites;
}

/** Rows of a level that bake alone as they do in the whole. */
export interface Corner {
  /** Whose bonds and problems it decides. */
  readonly active: ReadonlySet<number>;
  /** Those, and the scenery and anchors that they stand on. */
  readonly all: ReadonlySet<number>;
}

/** What an object cannot be baked without: those that hold it and, for an active site, its blobs and all that it is welded to. */
function neededBy(level: Level, row: number, site: Site | undefined): string[] {
  const { id } = level.objects[row];
  const attached = site?.objects.length ? childrenOf(level, id).filter(isAttached) : [];
  const tied = withDescendants(level, site?.ties.map((tie) => level.objects[tie].id) ?? []);
  return [...[...ancestorsOf(level, id), ...attached].map((each) => each.id), ...tied];
}

/**
 * All that the objects touch or are welded to, in turn, both where they were and where `after` has them. `added` are
 * boxes that hold something new. Undefined where that comes to more than `most` objects.
 */
export function cornerAround(
  level: Level,
  sites: readonly Site[],
  change: { readonly ids: Iterable<string>; readonly after: Level; readonly added?: readonly Bounds[] },
  most: number,
): Corner | undefined {
  const [active, all] = [new Set<number>(), new Set<number>()];
  const pending: number[] = [];
  const boxes = [...(change.added ?? [])];
  const take = (row: number, isActive = !sites[row].passive): void => {
    if (!all.has(row)) pending.push(row);
    all.add(row);
    if (isActive) active.add(row);
  };
  const family = withDescendants(level, change.ids);
  if (family.size > most) return undefined;
  for (const id of family) {
    const row = rowOfObject(level, id);
    take(row, true);
    const motion = composeAffines(worldAffine(change.after, id), invertAffine(worldAffine(level, id)));
    if (rowOfObject(change.after, id) >= 0) boxes.push(movedBox(sites[row].box, motion));
  }
  while (pending.length > 0 || boxes.length > 0) {
    for (let row = pending.pop(); row !== undefined; row = pending.pop()) {
      if (all.size > most) return undefined;
      for (const id of neededBy(level, row, active.has(row) ? sites[row] : undefined)) take(rowOfObject(level, id));
      if (active.has(row)) boxes.push(sites[row].box);
    }
    const wave = boxes.splice(0).filter((box) => !isEmptyBounds(box));
    const around = wave.reduce(unite, EMPTY_BOUNDS);
    for (let row = 0; wave.length > 0 && row < sites.length; row++) {
      const { box } = sites[row];
      if (overlaps(around, box) && wave.some((each) => overlaps(each, box))) take(row);
    }
  }
  return { active, all };
}
