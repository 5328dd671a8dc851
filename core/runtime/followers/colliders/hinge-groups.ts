import { boundsSize, grow } from '../../../geometry/bounds.ts';
import { length } from '../../../geometry/vector.ts';
import { objectTree } from '../../../structure/asset-trees.ts';
import { GROUND } from '../../../structure/bonds.ts';
import { jointEntities, jointObjects } from '../../../structure/joint-entities.ts';
import type { BakedScene } from '../../../structure/scene.ts';
import type { Structure } from '../../../structure/structure.ts';
import { boundsOfLeaf, frameOf } from '../../state/hinge-stops.ts';
import type { Joint } from '../../state/joints.ts';

/** Solver groups, as Rapier packs them: those that a collider is in, then those that it answers. */
export const ALL_GROUPS = 0xffff_ffff;
/**
 * Of Rapier's 16. No leaf takes the last, or the frame of many would answer no group, and so meet nothing. Leaves that
 * share a group are out of reach of each other's frames.
 */
const GROUP_COUNT = 15;

/** The objects of one hinge that pass through each other, and the groups that the leaf's are in. */
export interface Hinged {
  readonly leaf: readonly number[];
  readonly frame: readonly number[];
  readonly bits: readonly number[];
}

/** By object, and then by holder. */
export type HingeGroups = Map<number, Map<number, number>>;

/** For each hinge, the others whose frames its leaf can reach, or whose leaves can reach its frame. */
function neighboursOf(scene: BakedScene, hinges: readonly Omit<Hinged, 'bits'>[]): Set<number>[] {
  const framing = new Map<number, number[]>();
  hinges.forEach(({ frame }, hinge) => {
    for (const object of frame) if (!framing.get(object)?.push(hinge)) framing.set(object, [hinge]);
  });
  const neighbours = hinges.map(() => new Set<number>());
  hinges.forEach(({ leaf, frame }, hinge) => {
    const bounds = boundsOfLeaf(scene, leaf);
    const reached = objectTree(scene).overlapping(grow(bounds, length(boundsSize(bounds))));
    for (const other of reached.flatMap((object) => (frame.includes(object) ? [] : (framing.get(object) ?? [])))) {
      neighbours[hinge].add(other);
      neighbours[other].add(hinge);
    }
  });
  return neighbours;
}

/** By the hinge's index among the entities. */
export function hingedObjects(scene: BakedScene): Map<number, Hinged> {
  const hinges = jointEntities(scene).flatMap((hinge) => {
    const { a: leaf, b } = jointObjects(scene, hinge);
    const isFramed = hinge.kind === 'hinge' && leaf.length > 0 && b.length > 0;
    return isFramed ? { entity: scene.entities.indexOf(hinge), leaf, frame: frameOf(scene, leaf, b) } : [];
  });
  const neighbours = neighboursOf(scene, hinges);
  const hinged = new Map<number, Hinged>();
  const bitOf = new Map<number, number>();
  // Leaves in one frame share a group, which leaves the others for their neighbours.
  const bitOfFrame = new Map<string, number>();
  hinges.forEach(({ entity, leaf, frame }, index) => {
    const near = new Set([...neighbours[index]].flatMap((other) => hinged.get(hinges[other].entity)?.bits ?? []));
    const inTurn = Array.from({ length: GROUP_COUNT }, (_, step) => 1 << ((index + step) % GROUP_COUNT));
    const bit = [bitOfFrame.get(frame.join()), ...inTurn].find((each) => each && !near.has(each)) ?? inTurn[0];
    bitOfFrame.set(frame.join(), bit);
    for (const object of leaf) if (!bitOf.has(object)) bitOf.set(object, bit);
    hinged.set(entity, { leaf, frame, bits: leaf.map((object) => bitOf.get(object)!) });
  });
  return hinged;
}

/**
 * A leaf must pass through its frame, or one that fits closely would jam. It still meets all else in the frame's body,
 * and the pieces that have come away from either.
 */
export function hingeGroups(
  { holders }: Structure,
  hinges: ReadonlyMap<number, Hinged>,
  joints: Iterable<Joint>,
): HingeGroups {
  const groups: HingeGroups = new Map();
  const keep = (object: number, holder: number, mask: number): void => {
    const own = groups.get(object) ?? groups.set(object, new Map()).get(object)!;
    own.set(holder, ((own.get(holder) ?? ALL_GROUPS) & mask) >>> 0);
  };
  for (const { a, b, entity } of joints) {
    const hinge = b === GROUND ? undefined : hinges.get(entity!);
    if (!hinge) continue;
    hinge.leaf.forEach((object, at) => keep(object, holders[a], (hinge.bits[at] << 16) | 0xffff));
    for (const object of hinge.frame) for (const bit of hinge.bits) keep(object, holders[b], ~bit);
  }
  return groups;
}
