import { matrixFromRotation, type Mat3 } from '../geometry/affine.ts';
import { boundsSize } from '../geometry/bounds.ts';
import { spinFrom, type MassProperties } from '../geometry/inertia.ts';
import { add, addScaled, cross, dot, length, normalize, scale, subtract, ZERO, type Vec3 } from '../geometry/vector.ts';
import { assetBounds } from './asset-trees.ts';
import { BondKind } from './bonds.ts';
import { Trait } from './parts.ts';
import type { Structure } from './structure.ts';

/** A force on a part of a free body, in rest space. */
export interface Load {
  readonly part: number;
  readonly point: Vec3;
  readonly force: Vec3;
}

export interface Crack {
  /** The stress across it over its limit: more than 1. */
  readonly overload: number;
  /** The work that opens it, in joules. */
  readonly energy: number;
  readonly bonds: readonly number[];
}

/** Slices along each axis, between which a crack may run. Parallel cracks lie at least a few apart. */
const SLICES = 24;
const SLICES_BETWEEN_CRACKS = 5;
/** A crack costs as much as crushing this depth of the material, in metres. */
const CRACK_DEPTH = 0.15;
/** A bond that lies along the axis still holds across the section with this share of its area. */
const LEAST_PROJECTION = 0.25;

const sliceSums = new Float64Array(7 * SLICES);

/** What resists across one plane: sums over its bonds, each weighted by area. x and y lie in the plane. */
class Section {
  area = 0;
  x = 0;
  y = 0;
  height = 0;
  xx = 0;
  yy = 0;
  xy = 0;
  tension = 0;
  shear = 0;
  /** The shear along x and y at which the members would fail by bending at their ends, as a frame's columns do. */
  swayX = 0;
  swayY = 0;
  /** The one object that it runs through, or -1 for several. */
  object: number | undefined;
  readonly bonds: number[] = [];
}

/** One axis of the body: its slices, and the sections between them. */
interface Slicing {
  /** Two directions in the planes, then the axis. */
  readonly frame: Mat3;
  /** For each part. */
  readonly slices: readonly number[];
  readonly sections: readonly Section[];
}

/**
 * Finds where a free body cracks under loads, by the method of sections: all that acts on one side of a plane, its
 * inertia included, must pass through the bonds that cross it. A full solve at every impact could not keep up; this
 * costs one pass over the bonds, and then one over the parts for each set of loads.
 */
export class Sections {
  private readonly structure: Structure;
  private readonly parts: readonly number[];
  private readonly body: MassProperties;
  private readonly indexOf: ReadonlyMap<number, number>;
  /** From the centre of mass. */
  private readonly offsets: readonly Vec3[];
  private readonly slicings: readonly Slicing[];

  constructor(structure: Structure, parts: readonly number[], body: MassProperties) {
    this.structure = structure;
    this.parts = parts;
    this.body = body;
    this.indexOf = new Map(parts.map((part, index) => [part, index]));
    this.offsets = parts.map((part) => subtract(structure.centroidOf(part), body.center));
    const [x, y, z] = matrixFromRotation(structure.scene.objects[structure.objectOf[parts[0]]].pose.rotation);
    const frames: Mat3[] = [
      [y, z, x],
      [z, x, y],
      [x, y, z],
    ];
    this.slicings = frames.map((frame) => ({
      frame,
      slices: sliceAlong(frame[2], this.offsets),
      sections: Array.from({ length: SLICES - 1 }, () => new Section()),
    }));
    parts.forEach((part, index) => {
      for (let at = structure.bondStarts[part]; at < structure.bondStarts[part + 1]; at++) {
        const bond = structure.bondsOfParts[at];
        if (!structure.cut[bond] && structure.bondA[bond] === part && structure.bondKinds[bond] === BondKind.weld)
          this.addBond(bond, index);
      }
    });
  }

  /** Worst first. */
  cracksUnder(loads: readonly Load[]): Crack[] {
    const { structure, parts, body, offsets } = this;
    const turning = (load: Load): Vec3 => cross(subtract(load.point, body.center), load.force);
    const acceleration = scale(loads.map((load) => load.force).reduce(add, ZERO), 1 / body.mass);
    const torque = loads.map(turning).reduce(add, ZERO);
    const spinUp = spinFrom(body, torque);
    const forces = parts.map((part, index) =>
      scale(add(acceleration, cross(spinUp, offsets[index])), -structure.massOf(part)),
    );
    // The parts' spin about their own centroids takes up the moment that their centroids do not.
    const unbalanced = forces.reduce((sum, force, index) => add(sum, cross(offsets[index], force)), torque);
    const moments = parts.map((part, index) =>
      addScaled(cross(offsets[index], forces[index]), unbalanced, -structure.massOf(part) / body.mass),
    );
    for (const load of loads) {
      const index = this.indexOf.get(load.part)!;
      forces[index] = add(forces[index], load.force);
      moments[index] = add(moments[index], turning(load));
    }
    return this.slicings
      .flatMap((slicing) => this.cracksAlong(slicing, forces, moments))
      .sort((a, b) => b.overload - a.overload);
  }

  private cracksAlong(
    { frame, slices, sections }: Slicing,
    forces: readonly Vec3[],
    moments: readonly Vec3[],
  ): Crack[] {
    // For each slice: force, moment, and how many parts it has.
    sliceSums.fill(0);
    slices.forEach((slice, index) => {
      for (let axis = 0; axis < 3; axis++) {
        sliceSums[7 * slice + axis] += forces[index][axis];
        sliceSums[7 * slice + 3 + axis] += moments[index][axis];
      }
      sliceSums[7 * slice + 6]++;
    });
    const failing: { after: number; overload: number }[] = [];
    let [force, moment, overload] = [ZERO, ZERO, 0];
    for (let after = 0, at = 0; after < sections.length; after++, at += 7) {
      // Past an empty slice lies the same section again, under the same load.
      if (sliceSums[at + 6] > 0) {
        force = add(force, [sliceSums[at], sliceSums[at + 1], sliceSums[at + 2]]);
        moment = add(moment, [sliceSums[at + 3], sliceSums[at + 4], sliceSums[at + 5]]);
        overload = sections[after].area > 0 ? overloadOf(sections[after], frame, force, moment) : 0;
      }
      if (overload > 1) failing.push({ after, overload });
    }
    if (failing.length === 0) return [];

    const chosen: typeof failing = [];
    for (const candidate of failing.sort((a, b) => b.overload - a.overload)) {
      // Each crack relieves the others, so each further one needs that much more overload.
      const isApart = chosen.every(({ after }) => Math.abs(after - candidate.after) >= SLICES_BETWEEN_CRACKS);
      if (isApart && candidate.overload > chosen.length + 1) chosen.push(candidate);
    }
    const { structure } = this;
    return chosen.flatMap(({ after, overload }) => {
      const bonds = sections[after].bonds.filter((bond) => canCrack(structure, bond));
      const work = (bond: number): number =>
        CRACK_DEPTH * structure.bondAreaOf(bond) * structure.materialOf(structure.bondA[bond]).toughness;
      return bonds.length > 0 ? [{ overload, bonds, energy: bonds.reduce((sum, bond) => sum + work(bond), 0) }] : [];
    });
  }

  private addBond(bond: number, a: number): void {
    const { structure } = this;
    const b = this.indexOf.get(structure.bondB[bond])!;
    if (this.slicings.every(({ slices }) => slices[a] === slices[b])) return;
    const { centroid, normal, area: fullArea } = structure.patchOf(bond);
    const point = subtract(centroid, this.body.center);
    const [tension, shear] = [structure.bondLimit(bond, 'tension'), structure.bondLimit(bond, 'shear')];
    const object = structure.objectOf[this.parts[a]];
    const sides = boundsSize(assetBounds(structure.assetOfObject(object)));
    const edges = matrixFromRotation(structure.scene.objects[object].pose.rotation);
    const extent = (direction: Vec3): number =>
      edges.reduce((sum, edge, index) => sum + Math.abs(dot(edge, direction)) * sides[index], 0);
    for (const {
      frame: [u, v, axis],
      slices,
      sections,
    } of this.slicings) {
      if (slices[a] === slices[b]) continue;
      const area = fullArea * Math.max(Math.abs(dot(normal, axis)), LEAST_PROJECTION);
      const [x, y] = [dot(point, u), dot(point, v)];
      // A member held at both ends bends there by 3 × shear stress × length / depth.
      const sway = (direction: Vec3): number => Math.min(shear, (tension * extent(direction)) / (3 * extent(axis)));
      for (const section of sections.slice(Math.min(slices[a], slices[b]), Math.max(slices[a], slices[b]))) {
        section.area += area;
        section.x += area * x;
        section.y += area * y;
        section.height += area * dot(point, axis);
        section.xx += area * (x * x + area / 12);
        section.yy += area * (y * y + area / 12);
        section.xy += area * x * y;
        section.tension += area * tension;
        section.shear += area * shear;
        section.swayX += area * sway(u);
        section.swayY += area * sway(v);
        section.object = (section.object ?? object) === object ? object : -1;
        section.bonds.push(bond);
      }
    }
  }
}

function canCrack(structure: Structure, bond: number): boolean {
  const [a, b] = [structure.bondA[bond], structure.bondB[bond]];
  return (
    Boolean((structure.traits[a] | structure.traits[b]) & Trait.stressed) &&
    !(structure.isUnbreakable(a) && structure.isUnbreakable(b))
  );
}

function sliceAlong(axis: Vec3, offsets: readonly Vec3[]): number[] {
  const heights = offsets.map((offset) => dot(offset, axis));
  const low = heights.reduce((least, height) => Math.min(least, height));
  const span = heights.reduce((most, height) => Math.max(most, height)) - low;
  return heights.map((height) => (span > 1e-6 ? Math.floor(((height - low) / span) * (SLICES - 0.001)) : 0));
}

/** `force` and `moment`, about the centre of mass, are what acts on the side below the section. */
function overloadOf(section: Section, [u, v, axis]: Mat3, force: Vec3, moment: Vec3): number {
  const { area } = section;
  const [x, y] = [section.x / area, section.y / area];
  const centroid = addScaled(addScaled(scale(axis, section.height / area), u, x), v, y);
  // Across the section, from the neutral axis toward the most stretched fibre.
  const bending = cross(axis, subtract(moment, cross(centroid, force)));
  const [su, sv] = [dot(normalize(bending), u), dot(normalize(bending), v)];
  const depthSquared =
    su * su * (section.xx / area - x * x) +
    sv * sv * (section.yy / area - y * y) +
    2 * su * sv * (section.xy / area - x * y);
  const tension = (length(bending) * Math.sqrt(3 / Math.max(depthSquared, 1e-9)) - dot(force, axis)) / section.tension;
  // In a single member, the moment has already counted the bending that shear brings.
  const [limitX, limitY] = section.object === -1 ? [section.swayX, section.swayY] : [section.shear, section.shear];
  return Math.max(tension, length([dot(force, u) / limitX, dot(force, v) / limitY, 0]));
}
