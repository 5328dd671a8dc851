import { boundsAt, boundsCenter, EMPTY_BOUNDS, unite } from '../../geometry/bounds.ts';
import { applyPose } from '../../geometry/pose.ts';
import { distance, type Vec3 } from '../../geometry/vector.ts';
import { memoize } from '../../memoize.ts';
import { partitionAt, partTree } from '../asset-trees.ts';
import type { BakedScene } from '../scene.ts';
import type { Structure } from '../structure.ts';

/** How finely to divide a set of parts, and where. */
export interface Grading {
  /** About this many clusters: a group that falls into several pieces makes more. */
  readonly count: number;
  /** Clusters are smallest near these points of rest space, out to about `reach` metres. With none they are alike. */
  readonly foci: readonly Vec3[];
  readonly reach: number;
}

/** Parts of one object: a range of the working list, all under one node of its part tree. */
interface Run {
  readonly object: number;
  readonly from: number;
  readonly to: number;
  readonly node: number;
}

interface Group {
  readonly runs: readonly Run[];
  /** How much it needs dividing; 0 for a single part. */
  readonly need: number;
}

/**
 * Divides parts, given in rising order, into groups: first by object, then down each object's part tree, so that a
 * crack between groups is also a seam between rough colliders. Gives the parts group after group, and where each starts.
 */
export function groupParts(
  structure: Structure,
  sorted: ArrayLike<number>,
  { count, foci, reach }: Grading,
): { parts: Int32Array; starts: number[] } {
  const { objectOf, scene } = structure;
  const work = new Int32Array(sorted);
  const groupOf = (runs: Run[]): Group => {
    const { object, from, to, node } = runs[0];
    if (runs.length === 1 && to - from === 1) return { runs, need: 0 };
    const box =
      runs.length === 1
        ? boundsAt(partTree(structure.assetOfObject(object)).boxes, node)
        : runs.reduce((all, run) => unite(all, scene.objects[run.object].bounds), EMPTY_BOUNDS);
    const size = distance(box.min, box.max);
    const center = runs.length === 1 ? applyPose(scene.objects[object].pose, boundsCenter(box)) : boundsCenter(box);
    let nearest = Infinity;
    for (const focus of foci) nearest = Math.min(nearest, distance(focus, center));
    return { runs, need: foci.length > 0 ? size / (Math.max(nearest - size / 2, 0) + reach + size / 8) : size };
  };
  const halve = ({ runs }: Group): Run[][] => {
    if (runs.length > 1) return halveObjects(scene, runs);
    const { object, from, to } = runs[0];
    const asset = structure.assetOfObject(object);
    for (let { node } = runs[0]; ;) {
      const middle = partitionAt(asset, scene.objects[object].firstPart, node, work, from, to);
      const second = partTree(asset).links[node];
      if (middle > from && middle < to)
        return [[{ object, from, to: middle, node: node + 1 }], [{ object, from: middle, to, node: second }]];
      node = middle === to ? node + 1 : second;
    }
  };

  if (work.length <= count) return { parts: work, starts: Array.from({ length: work.length + 1 }, (_, at) => at) };
  const all: Run[] = [];
  for (let from = 0, to = 1; to <= work.length; to++) {
    if (to < work.length && objectOf[work[to]] === objectOf[work[from]]) continue;
    all.push({ object: objectOf[work[from]], from, to, node: 0 });
    from = to;
  }
  const groups = [groupOf(all)];
  while (groups.length < count) {
    let worst = 0;
    for (let at = 1; at < groups.length; at++) if (groups[at].need > groups[worst].need) worst = at;
    if (groups[worst].need === 0) break;
    const [first, second] = halve(groups[worst]);
    groups[worst] = groupOf(first);
    groups.push(groupOf(second));
  }
  const parts = new Int32Array(work.length);
  const starts = [0];
  let end = 0;
  for (const { runs } of groups) {
    for (const { from, to } of runs) for (let at = from; at < to; at++) parts[end++] = work[at];
    starts.push(end);
  }
  return { parts, starts };
}

/** x, y, z of the middle of each object. */
const middlesOf = memoize(({ objects }: BakedScene) =>
  Float64Array.from(objects.flatMap(({ bounds }) => boundsCenter(bounds))),
);

function halveObjects(scene: BakedScene, runs: readonly Run[]): Run[][] {
  const middles = middlesOf(scene);
  // prettier-ignore
  let axis = 0, widest = 0, middle = 0;
  for (let each = 0; each < 3; each++) {
    // prettier-ignore
    let low = Infinity, high = -Infinity;
    for (const { object } of runs) {
      low = Math.min(low, middles[3 * object + each]);
      high = Math.max(high, middles[3 * object + each]);
    }
    if (high - low > widest) [axis, widest, middle] = [each, high - low, (low + high) / 2];
  }
  const halves: Run[][] = [[], []];
  runs.forEach((run, at) =>
    halves[Number(widest > 1e-6 ? middles[3 * run.object + axis] >= middle : at >= runs.length / 2)].push(run),
  );
  return halves;
}
