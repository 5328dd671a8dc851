import { boundsAt, boundsOfPoints, grow } from '../../geometry/bounds.ts';
import { poseConvex } from '../../geometry/convex.ts';
import { patchAt } from '../../geometry/patch.ts';
import { conjugate, multiplyRotations, rotate, unapplyPose } from '../../geometry/pose.ts';
import { dot, scale } from '../../geometry/vector.ts';
import type { Neighbour } from '../../looks/surroundings.ts';
import { memoize } from '../../memoize.ts';
import { BondKind, GROUND, type Bonds } from '../../structure/bonds.ts';
import { STANDING } from '../../structure/holders.ts';
import { hullsOfPart } from '../../structure/parts.ts';
import type { PartState } from '../part-state.ts';

/** A weld from a part to another object's part, or to `GROUND`. */
export interface Join {
  readonly bond: number;
  readonly own: number;
  readonly other: number;
}

/** For each part a linked list of its welds' ends. An end is twice its bond plus its side, and 1 more so that 0 ends a list. */
const endsOf = memoize(({ count, a, b, kinds }: Bonds) => {
  let parts = 0;
  for (let bond = 0; bond < count; bond++) parts = Math.max(parts, a[bond] + 1, b[bond] + 1);
  const [first, next] = [new Int32Array(parts), new Int32Array(2 * count + 1)];
  for (let end = 0; end < 2 * count; end++) {
    const part = (end & 1 ? b : a)[end >> 1];
    if (part === GROUND || kinds[end >> 1] !== BondKind.weld) continue;
    next[end + 1] = first[part];
    first[part] = end + 1;
  }
  return { first, next };
});

export function joinsOf(bonds: Bonds, own: number): Join[] {
  const { first, next } = endsOf(bonds);
  const joins: Join[] = [];
  for (let end = first[own]; end > 0; end = next[end]) {
    const bond = (end - 1) >> 1;
    joins.push({ bond, own, other: bonds.a[bond] === own ? bonds.b[bond] : bonds.a[bond] });
  }
  return joins;
}

/** One join for each part that is welded to this part or to those near it. The ground counts only under this part. */
export function joinsRound(bonds: Bonds, part: number, near: readonly number[]): Join[] {
  const joins = new Map<number, Join>();
  for (const own of [part, ...near])
    for (const join of joinsOf(bonds, own)) if (join.other !== GROUND || own === part) joins.set(join.other, join);
  return [...joins.values()];
}

export function holderAcross(state: PartState, { other }: Join): number {
  return other === GROUND ? STANDING : state.holderOf(other);
}

/** What lies across a join, in the asset space of its own end. */
export function hullsAcross(state: PartState, join: Join): Neighbour[] {
  const { objects, assets, outerBonds } = state.scene;
  const { pose, asset, firstPart } = objects[state.objectOf(join.own)];
  const back = conjugate(pose.rotation);
  const common = { part: -2 - join.other, holder: holderAcross(state, join) };
  if (join.other === GROUND) {
    const patch = patchAt(outerBonds, join.bond);
    const up = scale(rotate(back, patch.normal), -1);
    const planes = [...up, dot(up, unapplyPose(pose, patch.centroid))];
    return [{ ...common, planes, bounds: grow(boundsAt(assets[asset].parts.bounds, join.own - firstPart), 1) }];
  }
  const other = objects[state.objectOf(join.other)];
  const rotation = multiplyRotations(back, other.pose.rotation);
  const position = unapplyPose(pose, other.pose.position);
  return hullsOfPart(assets[other.asset], join.other - other.firstPart).map((hull) => {
    const { planes, vertices } = poseConvex(hull, { position, rotation });
    return { ...common, planes, bounds: boundsOfPoints(vertices) };
  });
}
