import { grow, overlaps, unite } from '../../../geometry/bounds.ts';
import { GROUND } from '../../../structure/bonds.ts';
import { jointEntities, jointObjects } from '../../../structure/joint-entities.ts';
import type { BakedScene } from '../../../structure/scene.ts';
import type { Structure } from '../../../structure/structure.ts';
import type { Joint } from '../../state/joints.ts';

/** Solver groups, as Rapier packs them: those that a collider is in, then those that it answers. */
export const ALL_GROUPS = 0xffff_ffff;
/** There are no more, so leaves take them in turn. */
const GROUP_COUNT = 16;
/** What holds a hinge is its frame where it comes this near to what turns, in metres. */
const NEAR = 0.1;

/** The objects of one hinge that pass through each other, and the groups that the leaf's are in. */
export interface Hinged {
  readonly leaf: readonly number[];
  readonly frame: readonly number[];
  readonly bits: readonly number[];
}

/** By object, and then by holder. */
export type HingeGroups = Map<number, Map<number, number>>;

/** By the hinge's index among the entities. */
export function hingedObjects(scene: BakedScene): Map<number, Hinged> {
  const hinged = new Map<number, Hinged>();
  const bitOf = new Map<number, number>();
  for (const hinge of jointEntities(scene).filter(({ kind }) => kind === 'hinge')) {
    const { a: leaf, b } = jointObjects(scene, hinge);
    if (leaf.length === 0 || b.length === 0) continue;
    const around = grow(leaf.map((object) => scene.objects[object].bounds).reduce(unite), NEAR);
    for (const object of leaf) if (!bitOf.has(object)) bitOf.set(object, 1 << (hinged.size % GROUP_COUNT));
    hinged.set(scene.entities.indexOf(hinge), {
      leaf,
      frame: b.filter((object) => overlaps(around, scene.objects[object].bounds)),
      bits: leaf.map((object) => bitOf.get(object)!),
    });
  }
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
