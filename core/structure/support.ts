import { BondKind, GROUND } from './bonds.ts';
import { STANDING } from './holders.ts';
import { Trait } from './parts.ts';
import type { Structure } from './structure.ts';

/** The depth of a part that has no path to the ground. */
export const NO_PATH = 0x7fff_ffff;

const NO_BOND = -1;

/**
 * For each part of the intact structure, the fewest bonds between it and the ground or bedrock. `waysDown` is given the
 * first bond of each such path.
 */
export function supportDepths(structure: Structure, waysDown?: Int32Array): Int32Array {
  const { partCount, bondA, bondB, bondKinds, bondStarts, bondsOfParts } = structure;
  const depths = new Int32Array(partCount).fill(NO_PATH);
  const queue = new Int32Array(partCount);
  let end = 0;
  const reach = (part: number, depth: number, bond: number): void => {
    if (depths[part] !== NO_PATH) return;
    depths[part] = depth;
    if (waysDown) waysDown[part] = bond;
    queue[end++] = part;
  };
  for (const part of structure.scene.bedrock) reach(part, 0, NO_BOND);
  bondB.forEach((b, bond) => b === GROUND && reach(bondA[bond], 0, bond));
  for (let next = 0; next < end; next++) {
    const part = queue[next];
    for (let at = bondStarts[part]; at < bondStarts[part + 1]; at++) {
      const bond = bondsOfParts[at];
      if (bondA[bond] !== part) reach(bondA[bond], depths[part] + 1, bond);
      else if (bondKinds[bond] === BondKind.weld && bondB[bond] !== GROUND) reach(bondB[bond], depths[part] + 1, bond);
    }
  }
  return depths;
}

/** One of the searches that spread through a body. */
interface Front {
  readonly parts: number[];
  /** Those of them whose bonds are to be followed, from `next` on. */
  readonly edge: number[];
  next: number;
  /** The one that it has met and become part of. */
  joined?: Front;
}

const PARTS_A_TURN = 8;

function merge(a: Front, b: Front): Front {
  if (a === b) return a;
  const [large, small] = a.parts.length >= b.parts.length ? [a, b] : [b, a];
  for (const part of small.parts) large.parts.push(part);
  for (let at = small.next; at < small.edge.length; at++) large.edge.push(small.edge[at]);
  return (small.joined = large);
}

/**
 * Finds what has lost its support by searching from the damage toward the ground, downhill by the intact depths.
 * A search costs the length of one path, or the size of what falls; never the size of the level.
 */
export class SupportSearch {
  readonly depths: Int32Array;
  private readonly structure: Structure;
  private readonly waysDown: Int32Array;
  /** Stamps: the search that last met each part, and the round that last proved it supported, or less than 0, found its way down cut. */
  private readonly met: Int32Array;
  private readonly proved: Int32Array;
  private readonly cameFrom: Int32Array;
  private search = 0;
  private round = 0;

  constructor(structure: Structure) {
    this.structure = structure;
    this.waysDown = new Int32Array(structure.partCount).fill(NO_BOND);
    this.depths = supportDepths(structure, this.waysDown);
    this.met = new Int32Array(structure.partCount);
    this.proved = new Int32Array(structure.partCount);
    this.cameFrom = new Int32Array(structure.partCount);
  }

  /** Forgets what was proved. Call it whenever a bond that may have been on a path to the ground is cut. */
  beginRound(): void {
    this.round++;
  }

  /** The standing part and all that it could lean on, if none of them is supported; else none. */
  unsupportedFrom(start: number): number[] {
    const { structure, met, proved, cameFrom, depths, round } = this;
    const { bondA, bondB, bondKinds, bondStarts, bondsOfParts, cut } = structure;
    if (structure.holders[start] !== STANDING || structure.traits[start] & Trait.cladding) return [];
    const search = ++this.search;
    const visited = [start];
    const stack = [start];
    let oneWay = false;
    met[start] = search;
    cameFrom[start] = GROUND;
    while (stack.length > 0) {
      const part = stack.pop()!;
      let supported = this.keepsWayDown(part);
      const firstPushed = stack.length;
      for (let at = bondStarts[part]; !supported && at < bondStarts[part + 1]; at++) {
        const bond = bondsOfParts[at];
        if (cut[bond] || (bondKinds[bond] !== BondKind.weld && bondA[bond] !== part)) continue;
        const other = bondA[bond] === part ? bondB[bond] : bondA[bond];
        supported = other === GROUND || proved[other] === round;
        if (supported || met[other] === search) continue;
        oneWay ||= bondKinds[bond] !== BondKind.weld;
        met[other] = search;
        cameFrom[other] = part;
        visited.push(other);
        const top = stack.push(other) - 1;
        if (top > firstPushed && depths[other] > depths[stack[top - 1]]) {
          stack[top] = stack[top - 1];
          stack[top - 1] = other;
        }
      }
      if (supported) {
        // Past a bearing, only the parts on the way here are known to be supported.
        if (oneWay) for (let step = part; step !== GROUND; step = cameFrom[step]) proved[step] = round;
        else for (const each of visited) proved[each] = round;
        return [];
      }
    }
    return visited;
  }

  /** Whether the part's shortest path in the intact structure still holds it. In a round, no path is walked twice. */
  private keepsWayDown(start: number): boolean {
    const { structure, waysDown, proved, round } = this;
    const { bondA, bondB, cut, bedrock } = structure;
    let end = start;
    while (end !== GROUND && Math.abs(proved[end]) !== round) {
      const bond = waysDown[end];
      if (bond === NO_BOND || cut[bond]) break;
      end = bondA[bond] + bondB[bond] - end;
    }
    const holds = end === GROUND || proved[end] === round || bedrock[end] === 1;
    for (let part = start; part !== end; part = bondA[waysDown[part]] + bondB[waysDown[part]] - part)
      proved[part] = holds ? round : -round;
    return holds;
  }

  /**
   * The groups that have come away from a body, largest first, given its parts that have lost a bond. Searches spread
   * from all of those at once and end when one is left, so the cost is that of what comes away, not of what stays.
   */
  groupsCutOff(seeds: readonly number[]): number[][] {
    const { met, cameFrom: frontOf } = this;
    const { bondKinds, bondStarts, bondsOfParts, bondA, bondB, cut, traits } = this.structure;
    const search = ++this.search;
    const fronts: Front[] = [];
    for (const seed of seeds) {
      if (met[seed] === search || traits[seed] & Trait.cladding) continue;
      met[seed] = search;
      frontOf[seed] = fronts.push({ parts: [seed], edge: [seed], next: 0 }) - 1;
    }
    const rootOf = (front: Front): Front => {
      while (front.joined) front = front.joined;
      return front;
    };
    const isOpen = (front: Front): boolean => !front.joined && front.next < front.edge.length;
    let open = fronts;
    for (; open.length > 1; open = open.filter(isOpen)) {
      for (const front of open) {
        for (let turn = 0; turn < PARTS_A_TURN && isOpen(front); turn++) {
          const part = front.edge[front.next++];
          let own = front;
          for (let at = bondStarts[part]; at < bondStarts[part + 1]; at++) {
            const bond = bondsOfParts[at];
            if (cut[bond] || bondKinds[bond] !== BondKind.weld) continue;
            const other = bondA[bond] + bondB[bond] - part;
            if (met[other] === search) own = merge(own, rootOf(fronts[frontOf[other]]));
            else {
              met[other] = search;
              frontOf[other] = frontOf[part];
              own.parts.push(other);
              own.edge.push(other);
            }
          }
        }
      }
    }
    const closed = fronts.filter((front) => !front.joined && front !== open[0]).map(({ parts }) => parts);
    return closed.sort((a, b) => b.length - a.length).slice(open.length === 0 ? 1 : 0);
  }

  /** Splits parts into the groups that uncut welds join, largest first. Cladding is left out. */
  weldedGroups(parts: readonly number[]): number[][] {
    const { structure, met } = this;
    const { bondKinds, bondStarts, bondsOfParts, cut, traits } = structure;
    const waiting = ++this.search;
    for (const part of parts) if (!(traits[part] & Trait.cladding)) met[part] = waiting;
    const groups: number[][] = [];
    for (const start of parts) {
      if (met[start] !== waiting) continue;
      met[start] = 0;
      const group = [start];
      for (const part of group) {
        for (let at = bondStarts[part]; at < bondStarts[part + 1]; at++) {
          const bond = bondsOfParts[at];
          if (cut[bond] || bondKinds[bond] !== BondKind.weld) continue;
          const other = structure.across(bond, part);
          if (other === GROUND || met[other] !== waiting) continue;
          met[other] = 0;
          group.push(other);
        }
      }
      groups.push(group);
    }
    return groups.sort((a, b) => b.length - a.length);
  }
}
