import { Groups } from '../../geometry/groups.ts';
import type { BondDraft } from '../../structure/bonds.ts';

/**
 * Openings and hollows split cells, which leaves more fragments than were asked for, many of them slivers. Each of the
 * smallest joins the neighbour that it shares most with, until `count` are left or no more can join.
 * Returns the fragments of each part, and the bonds between parts.
 */
export function mergeSurplus(
  fragments: number,
  volumeOf: (fragment: number) => number,
  bonds: readonly BondDraft[],
  count: number,
): { members: number[][]; bonds: readonly BondDraft[] } {
  const groups = new Groups(fragments);
  let left = fragments;
  if (left <= count) return { members: groups.list(), bonds };
  const volumes = Array.from({ length: fragments }, (_, fragment) => volumeOf(fragment));
  for (let before = Infinity; left > count && left < before;) {
    before = left;
    const totals = new Float64Array(fragments);
    volumes.forEach((volume, fragment) => (totals[groups.find(fragment)] += volume));
    const widest = new Map<number, BondDraft>();
    for (const bond of bonds) {
      const ends = [groups.find(bond.a), groups.find(bond.b)];
      if (ends[0] === ends[1]) continue;
      for (const end of ends) if (bond.patch.area > (widest.get(end)?.patch.area ?? 0)) widest.set(end, bond);
    }
    // Only the smaller ones move in each round, so that those that have grown are weighed again.
    const smallest = [...widest].sort(([p], [q]) => totals[p] - totals[q]).slice(0, Math.ceil((left - count) / 2));
    for (const [, { a, b }] of smallest) if (groups.join(a, b)) left--;
  }
  const members = groups.list();
  const partOf = indexOfMembers(members, fragments);
  return {
    members,
    bonds: bonds.map((bond) => ({ ...bond, a: partOf[bond.a], b: partOf[bond.b] })).filter(({ a, b }) => a !== b),
  };
}

/** For each of `total` members, the list that it is in. */
export function indexOfMembers(lists: readonly (readonly number[])[], total: number): Int32Array {
  const listOf = new Int32Array(total);
  lists.forEach((list, index) => list.forEach((member) => (listOf[member] = index)));
  return listOf;
}
