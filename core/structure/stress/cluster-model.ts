import { boundsSize } from '../../geometry/bounds.ts';
import {
  addPoint,
  addSpread,
  applySymmetric,
  meanOf,
  MOMENTS,
  spinOf,
  spreadOf,
  turningOf,
} from '../../geometry/moments.ts';
import { flipPatch, movePatch, principalAxes, squarePatch, type Patch } from '../../geometry/patch.ts';
import { conjugate, rotate } from '../../geometry/pose.ts';
import {
  add,
  addScaled,
  cross,
  dot,
  length,
  normalize,
  perpendicular,
  scale,
  subtract,
  UP,
  vectorAt,
  ZERO,
  type Vec3,
} from '../../geometry/vector.ts';
import { memoize } from '../../memoize.ts';
import { assetBounds } from '../asset-trees.ts';
import { BondKind, GROUND } from '../bonds.ts';
import { addMasses } from '../mass.ts';
import type { Structure } from '../structure.ts';
import { canFail } from './assemblies.ts';
import { LIMITS_ROW, STRESS_MODES } from './assembly-solver.ts';
import { depthTo, writeRow, type BondEnd } from './bond-stiffness.ts';
import { groupParts, type Grading } from './clusters.ts';
import { emptyFramework, type Framework } from './framework.ts';
import { addWrench, type Load } from './loads.ts';

/** For each structure: the number that the last model gave each part. Numbers only rise, so none need clearing. */
const scratchOf = memoize((structure: Structure) => ({ marks: new Int32Array(structure.partCount), next: 1 }));

/** A toothed or wrapping seam holds with at least this share of its whole area, whichever way its faces look. */
const LEAST_PROJECTION = 0.5;

/** Past this many, seams that are alike become one: a tall frame then fails by rows of columns, not by single ones. */
const MOST_SEAMS = 150;

/** All the bonds between two clusters that share a table and a pair of objects. */
interface Seam {
  readonly a: number;
  readonly b: number;
  readonly bonds: number[];
  /** Where it has taken in others: how many of the bonds were its own. */
  own: number;
}

/**
 * Parts as rigid clusters joined by seams: a framework small enough to solve within a tick. A cluster of one part is
 * that part, and its seams are its bonds, so a small set is solved exactly. Bonds that lead out of the set hold to the
 * ground. A model serves until the next one of its structure is made.
 */
export class ClusterModel {
  readonly framework: Framework;
  readonly limits: Float64Array;
  readonly seams: Seam[];
  /** The mass of each cluster, about `origin`. */
  readonly moments: Float64Array;
  readonly origin: Vec3;
  /** What making it cost, in multiply-adds or their like. */
  readonly operations: number;
  readonly count: number;
  private readonly structure: Structure;
  private readonly marks: Int32Array;
  private readonly firstMark: number;
  /** The parts, cluster after cluster. */
  private readonly members: Int32Array;
  private readonly starts = [0];

  /** `sorted` has no cladding, and is in rising order. A `free` set is held at its heaviest cluster, so its loads must balance. */
  constructor(structure: Structure, sorted: ArrayLike<number>, grading: Grading, free: boolean) {
    const scratch = scratchOf(structure);
    if (scratch.next > 2 ** 30) scratch.next = 1 + scratch.marks.fill(0)[0];
    const groups = groupParts(structure, sorted, grading);
    this.structure = structure;
    this.marks = scratch.marks;
    this.members = new Int32Array(sorted.length);
    this.firstMark = scratch.next + groups.starts.length;
    const crossing = this.connect(groups, scratch.next);
    this.count = this.starts.length - 1;
    scratch.next = this.firstMark + this.count;
    const seams = this.gatherSeams(crossing);
    this.seams = seams.length > MOST_SEAMS && free ? this.mergeAlike(seams) : seams;

    this.origin = structure.centroidOf(sorted[0]);
    this.moments = new Float64Array(MOMENTS * this.count);
    this.framework = emptyFramework(this.count, this.seams.length + Number(free));
    this.limits = new Float64Array(LIMITS_ROW * this.framework.a.length);
    for (let node = 0; node < this.count; node++) {
      addMasses(
        structure,
        this.members,
        this.starts[node],
        this.starts[node + 1],
        this.origin,
        this.moments,
        MOMENTS * node,
      );
      const center = add(this.origin, meanOf(this.moments, MOMENTS * node));
      for (let axis = 0; axis < 3; axis++) this.framework.centers[3 * node + axis] = center[axis];
    }
    this.seams.forEach((seam, row) => this.writeSeam(seam, row));
    if (free) this.writePin();
    this.operations = 20_000 + 150 * sorted.length + 50 * crossing.length + 1500 * (this.count + this.seams.length);
  }

  /** `GROUND` for a part outside the set. */
  nodeOf(part: number): number {
    return part === GROUND || this.marks[part] < this.firstMark ? GROUND : this.marks[part] - this.firstMark;
  }

  /** As a solver takes them: those on parts of the set, with each cluster's weight under `gravity`. */
  loadsOf(loads: readonly Load[], gravity: number): Float64Array {
    const sums = new Float64Array(6 * this.count + 6);
    for (let node = 0; node < this.count; node++) sums[6 * node + 7] = -gravity * this.moments[MOMENTS * node];
    for (const { part, force, moment } of loads) {
      const node = this.nodeOf(part);
      if (node === GROUND) continue;
      const arm = subtract(this.structure.centroidOf(part), vectorAt(this.framework.centers, node));
      addWrench(sums, node, force, add(moment, cross(arm, force)));
    }
    return sums;
  }

  /** The same for a free body, with the inertia that balances them. Gravity strains nothing that falls with it. */
  balancedLoadsOf(loads: readonly Load[], spin: Vec3): Float64Array {
    const { moments, count } = this;
    const sums = this.loadsOf(loads, 0);
    const whole = new Float64Array(MOMENTS);
    for (let at = 0; at < moments.length; at++) whole[at % MOMENTS] += moments[at];
    const [center, spread] = [meanOf(whole), spreadOf(whole)];
    const arms = Array.from({ length: count }, (_, node) => subtract(meanOf(moments, MOMENTS * node), center));
    let [force, torque] = [ZERO, ZERO];
    arms.forEach((arm, node) => {
      const own = vectorAt(sums, 2 * node + 2);
      force = add(force, own);
      torque = add(torque, add(vectorAt(sums, 2 * node + 3), cross(arm, own)));
    });
    const spinUp = spinOf(spread, subtract(torque, cross(spin, turningOf(spread, spin))));
    arms.forEach((arm, node) => {
      const own = spreadOf(moments, MOMENTS * node);
      const acceleration = addScaled(add(cross(spinUp, arm), cross(spin, cross(spin, arm))), force, 1 / whole[0]);
      const turning = add(turningOf(own, spinUp), cross(spin, turningOf(own, spin)));
      addWrench(sums, node, scale(acceleration, -moments[MOMENTS * node]), scale(turning, -1));
    });
    return sums;
  }

  /** Makes a cluster of each bonded piece of each group. Gives the bonds that leave one, each after its part there. */
  private connect({ parts, starts }: ReturnType<typeof groupParts>, firstGroupMark: number): number[] {
    const { marks, members, firstMark } = this;
    const { bondStarts, bondsOfParts, bondA, bondB, bondKinds, cut } = this.structure;
    for (let group = 0; group + 1 < starts.length; group++) {
      for (let at = starts[group]; at < starts[group + 1]; at++) marks[parts[at]] = firstGroupMark + group;
    }
    const crossing: number[] = [];
    let end = 0;
    for (let seed = 0; seed < parts.length; seed++) {
      const group = marks[parts[seed]];
      if (group >= firstMark) continue;
      const mark = firstMark + this.starts.length - 1;
      let next = end;
      marks[(members[end++] = parts[seed])] = mark;
      for (; next < end; next++) {
        const part = members[next];
        for (let at = bondStarts[part], last = bondStarts[part + 1]; at < last; at++) {
          const bond = bondsOfParts[at];
          if (cut[bond] || bondKinds[bond] === BondKind.cladding) continue;
          const other = bondA[bond] + bondB[bond] - part;
          const theirs = other === GROUND ? 0 : marks[other];
          if (theirs === group) marks[(members[end++] = other)] = mark;
          // A bond to a later cluster is listed from there.
          else if (theirs !== mark && (theirs >= firstMark || theirs < firstGroupMark)) crossing.push(part, bond);
        }
      }
      this.starts.push(end);
    }
    return crossing;
  }

  private gatherSeams(crossing: readonly number[]): Seam[] {
    const { structure } = this;
    const seams: Seam[] = [];
    const { bondA, bondB, objectOf } = structure;
    const objectAt = (part: number): number => (part === GROUND ? -1 : objectOf[part]);
    for (let at = 0, first = 0; at < crossing.length; at += 2) {
      const [part, bond] = [crossing[at], crossing[at + 1]];
      const [a, b] = [this.nodeOf(part), this.nodeOf(structure.across(bond, part))];
      if (seams[first]?.a !== a) first = seams.length;
      let row = first;
      for (; row < seams.length; row++) {
        const like = seams[row].bonds[0];
        if (
          seams[row].b === b &&
          objectOf[bondA[like]] === objectOf[bondA[bond]] &&
          objectAt(bondB[like]) === objectAt(bondB[bond]) &&
          structure.isOuterBond(like) === structure.isOuterBond(bond)
        )
          break;
      }
      if (row === seams.length) seams.push({ a, b, bonds: [], own: 0 });
      seams[row].bonds.push(bond);
    }
    return seams;
  }

  /** Those between the same two clusters, and between objects of the same two assets. */
  private mergeAlike(seams: readonly Seam[]): Seam[] {
    const { structure } = this;
    const { bondA, bondB } = structure;
    const assetAt = (part: number): unknown => part !== GROUND && structure.assetOf(part);
    const kept: Seam[] = [];
    let first = 0;
    for (const seam of seams) {
      if (kept[first]?.a !== seam.a) first = kept.length;
      const bond = seam.bonds[0];
      let row = structure.isOuterBond(bond) ? first : kept.length;
      for (; row < kept.length; row++) {
        const like = kept[row].bonds[0];
        if (kept[row].b !== seam.b || !structure.isOuterBond(like)) continue;
        if (
          assetAt(bondA[like]) === assetAt(bondA[bond]) &&
          assetAt(bondB[like]) === assetAt(bondB[bond]) &&
          this.nodeOf(bondA[like]) === this.nodeOf(bondA[bond])
        )
          break;
      }
      if (row === kept.length) kept.push(seam);
      else {
        kept[row].own ||= kept[row].bonds.length;
        for (const each of seam.bonds) kept[row].bonds.push(each);
      }
    }
    return kept;
  }

  private writeSeam({ a, b, bonds, own }: Seam, row: number): void {
    const { structure, moments, limits } = this;
    const first = bonds[0];
    const patch = this.patchOf(a, bonds);
    const width = 2 * (own > 0 ? this.patchOf(a, bonds.slice(0, own)) : patch).halfWidths[0];
    const ends: BondEnd[] = [];
    for (const part of [structure.bondA[first], structure.bondB[first]]) {
      const node = this.nodeOf(part);
      if (node === GROUND) continue;
      const material = structure.materialOf(part);
      const mass = moments[MOMENTS * node];
      const variance = dot(patch.normal, applySymmetric(spreadOf(moments, MOMENTS * node), patch.normal)) / mass;
      const { pose } = structure.scene.objects[structure.objectOf[part]];
      const [along, sides] = [
        rotate(conjugate(pose.rotation), patch.normal),
        boundsSize(assetBounds(structure.assetOf(part))),
      ];
      const extent = Math.abs(along[0]) * sides[0] + Math.abs(along[1]) * sides[1] + Math.abs(along[2]) * sides[2];
      const depth = Math.min(depthTo(patch, vectorAt(this.framework.centers, node), variance), extent);
      ends.push({ depth, volume: mass / material.density, material });
      // A column that is rigid with its floor would really sway, which bends its ends by 3 × shear × length / width.
      const isJoined =
        structure.objectOf[this.members[this.starts[node + 1] - 1]] !==
        structure.objectOf[this.members[this.starts[node]]];
      if (isJoined && extent > 2 * width) limits[LIMITS_ROW * row + 3] = (3 * extent) / width;
    }
    writeRow(this.framework, row, a, b, patch, ends);
    const fallible = canFail(structure, first) && canFail(structure, bonds[bonds.length - 1]);
    for (let mode = 0; mode < 3; mode++)
      limits[LIMITS_ROW * row + mode] = fallible ? structure.bondLimit(first, STRESS_MODES[mode]) : Infinity;
  }

  /** The flat section that the bonds make together, facing away from cluster `a`. */
  private patchOf(a: number, bonds: readonly number[]): Patch {
    const { structure } = this;
    const first = bonds[0];
    if (bonds.length === 1)
      return this.nodeOf(structure.bondA[first]) === a ? structure.patchOf(first) : flipPatch(structure.patchOf(first));
    const { areas, centroids, normals, tangents, halfWidths } = structure.tableOf(first);
    const shift = structure.bondRowOf(first) - first;
    const start = vectorAt(centroids, first + shift);
    const sums = seamSums.fill(0);
    // prettier-ignore
    let x = 0, y = 0, z = 0;
    // prettier-ignore
    for (const bond of bonds) {
      const row = bond + shift, i = 3 * row, area = areas[row], facing = this.nodeOf(structure.bondA[bond]) === a ? area : -area;
      const nx = normals[i], ny = normals[i + 1], nz = normals[i + 2], tx = tangents[i], ty = tangents[i + 1], tz = tangents[i + 2];
      addPoint(sums, 0, area, centroids[i] - start[0], centroids[i + 1] - start[1], centroids[i + 2] - start[2]);
      addSpread(sums, 0, (area * halfWidths[2 * row] * halfWidths[2 * row]) / 3, tx, ty, tz);
      addSpread(sums, 0, (area * halfWidths[2 * row + 1] * halfWidths[2 * row + 1]) / 3, ny * tz - nz * ty, nz * tx - nx * tz, nx * ty - ny * tx);
      x += facing * nx; y += facing * ny; z += facing * nz;
    }
    const normal = normalize([x, y, z]);
    const spread = spreadOf(sums);
    const [u, v] = [perpendicular(normal), cross(normal, perpendicular(normal))];
    const across = (p: Vec3, q: Vec3): number => dot(p, applySymmetric(spread, q)) / sums[0];
    const area = Math.max(length([x, y, z]), LEAST_PROJECTION * sums[0]);
    const axes = principalAxes(u, v, across(u, u), across(v, v), across(u, v), () => u);
    const centroid = add(start, meanOf(sums));
    const patch = { area, centroid, normal, tangent: axes.tangent, halfWidths: axes.halfWidths };
    return structure.isOuterBond(first)
      ? patch
      : movePatch(patch, structure.scene.objects[structure.objectOf[structure.bondA[first]]].pose);
  }

  private writePin(): void {
    const row = this.seams.length;
    const end = { depth: 1, volume: 1, material: this.structure.materialOf(this.members[0]) };
    let node = 0;
    for (let other = 1; other < this.count; other++)
      if (this.moments[MOMENTS * other] > this.moments[MOMENTS * node]) node = other;
    writeRow(this.framework, row, node, GROUND, squarePatch(vectorAt(this.framework.centers, node), UP, 1), [end]);
    this.limits.fill(Infinity, LIMITS_ROW * row, LIMITS_ROW * row + 3);
  }
}

const seamSums = new Float64Array(MOMENTS);
