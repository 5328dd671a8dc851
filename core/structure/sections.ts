import { matrixFromRotation } from '../geometry/affine.ts';
import { spinFrom, type MassProperties } from '../geometry/inertia.ts';
import { add, addScaled, cross, dot, length, normalize, scale, subtract, ZERO, type Vec3 } from '../geometry/vector.ts';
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

/** Slices along each axis, between which a crack may run. */
const SLICES = 24;
/** A crack costs as much as crushing this depth of the material, in metres. */
const CRACK_DEPTH = 0.03;
/** A bond that lies along the axis still holds across the section with this share of its area. */
const LEAST_PROJECTION = 0.25;

// What is summed for each slice: force and moment; and for each section: area, its first and second moments, and limits.
const [FORCE, MOMENT, LOAD_ROW] = [0, 3, 6];
const [AREA, FIRST, SECOND, TENSION, SHEAR, SECTION_ROW] = [0, 1, 3, 6, 7, 8];

interface Link {
  readonly bond: number;
  /** Indices into the body's parts. */
  readonly a: number;
  readonly b: number;
  readonly point: Vec3;
  readonly normal: Vec3;
  readonly area: number;
  readonly tension: number;
  readonly shear: number;
}

/**
 * Where a free body cracks under loads, by the method of sections: all that acts on one side of a plane, its inertia
 * included, must pass through the bonds that cross it. Gives the worst plane along each axis, if it fails, worst first.
 * This takes time in proportion to the parts, where a full solve at every impact could not keep up.
 */
export function findCracks(
  structure: Structure,
  parts: readonly number[],
  body: MassProperties,
  loads: readonly Load[],
): Crack[] {
  const indexOf = new Map(parts.map((part, index) => [part, index]));
  const offsets = parts.map((part) => subtract(structure.centroidOf(part), body.center));
  const turning = (load: Load): Vec3 => cross(subtract(load.point, body.center), load.force);
  const acceleration = scale(loads.map((load) => load.force).reduce(add, ZERO), 1 / body.mass);
  const spinUp = spinFrom(body, loads.map(turning).reduce(add, ZERO));
  const forces = parts.map((part, index) =>
    scale(add(acceleration, cross(spinUp, offsets[index])), -structure.massOf(part)),
  );
  const moments = forces.map((force, index) => cross(offsets[index], force));
  // The parts' spin about their own centroids takes up the moment that their centroids do not.
  const unbalanced = [...moments, ...loads.map(turning)].reduce(add, ZERO);
  parts.forEach(
    (part, index) => (moments[index] = addScaled(moments[index], unbalanced, -structure.massOf(part) / body.mass)),
  );
  for (const load of loads) {
    const index = indexOf.get(load.part);
    if (index === undefined) return [];
    forces[index] = add(forces[index], load.force);
    moments[index] = add(moments[index], turning(load));
  }

  const links = parts.flatMap((part, a) => linksOf(structure, part, a, indexOf, body.center));
  const axes = matrixFromRotation(structure.scene.objects[structure.objectOf[parts[0]]].pose.rotation);
  return axes
    .flatMap((axis, index) => {
      const slices = sliceAlong(axis, offsets);
      const worst = worstSection([axis, axes[(index + 1) % 3], axes[(index + 2) % 3]], slices, forces, moments, links);
      if (worst.overload <= 1) return [];
      const crossing = links.filter(
        ({ a, b, bond }) => slices[a] <= worst.after !== slices[b] <= worst.after && canCrack(structure, bond),
      );
      const energy = crossing.reduce(
        (sum, { a, area }) => sum + area * CRACK_DEPTH * structure.materialOf(parts[a]).toughness,
        0,
      );
      return crossing.length > 0
        ? [{ overload: worst.overload, energy, bonds: crossing.map((link) => link.bond) }]
        : [];
    })
    .sort((first, second) => second.overload - first.overload);
}

function canCrack(structure: Structure, bond: number): boolean {
  const [a, b] = [structure.bondA[bond], structure.bondB[bond]];
  return (
    Boolean((structure.traits[a] | structure.traits[b]) & Trait.stressed) &&
    !(structure.isUnbreakable(a) && structure.isUnbreakable(b))
  );
}

function linksOf(
  structure: Structure,
  part: number,
  a: number,
  indexOf: ReadonlyMap<number, number>,
  center: Vec3,
): Link[] {
  const links: Link[] = [];
  for (let at = structure.bondStarts[part]; at < structure.bondStarts[part + 1]; at++) {
    const bond = structure.bondsOfParts[at];
    if (structure.cut[bond] || structure.bondA[bond] !== part || structure.bondKinds[bond] !== BondKind.weld) continue;
    const { centroid, normal, area } = structure.patchOf(bond);
    const [tension, shear] = [structure.bondLimit(bond, 'tension'), structure.bondLimit(bond, 'shear')];
    links.push({
      bond,
      a,
      b: indexOf.get(structure.bondB[bond])!,
      point: subtract(centroid, center),
      normal,
      area,
      tension,
      shear,
    });
  }
  return links;
}

function sliceAlong(axis: Vec3, offsets: readonly Vec3[]): number[] {
  const heights = offsets.map((offset) => dot(offset, axis));
  const low = heights.reduce((least, height) => Math.min(least, height));
  const span = heights.reduce((most, height) => Math.max(most, height)) - low;
  return heights.map((height) => (span > 1e-6 ? Math.floor(((height - low) / span) * (SLICES - 0.001)) : 0));
}

function worstSection(
  [axis, u, v]: readonly Vec3[],
  slices: readonly number[],
  forces: readonly Vec3[],
  moments: readonly Vec3[],
  links: readonly Link[],
): { after: number; overload: number } {
  const loads = new Float64Array(SLICES * LOAD_ROW);
  slices.forEach((slice, index) => {
    for (let i = 0; i < 3; i++) {
      loads[slice * LOAD_ROW + FORCE + i] += forces[index][i];
      loads[slice * LOAD_ROW + MOMENT + i] += moments[index][i];
    }
  });
  const sections = new Float64Array(SLICES * SECTION_ROW);
  const heights = new Float64Array(SLICES);
  for (const link of links) {
    const area = link.area * Math.max(Math.abs(dot(link.normal, axis)), LEAST_PROJECTION);
    const [x, y] = [dot(link.point, u), dot(link.point, v)];
    for (
      let after = Math.min(slices[link.a], slices[link.b]);
      after < Math.max(slices[link.a], slices[link.b]);
      after++
    ) {
      const terms = [1, x, y, x * x + area / 12, y * y + area / 12, x * y, link.tension, link.shear];
      for (let i = 0; i < SECTION_ROW; i++) sections[after * SECTION_ROW + i] += area * terms[i];
      heights[after] += area * dot(link.point, axis);
    }
  }

  let worst = { after: -1, overload: 0 };
  let [force, moment] = [ZERO, ZERO];
  for (let after = 0; after < SLICES - 1; after++) {
    const [at, row] = [after * LOAD_ROW, after * SECTION_ROW];
    force = add(force, [loads[at + FORCE], loads[at + FORCE + 1], loads[at + FORCE + 2]]);
    moment = add(moment, [loads[at + MOMENT], loads[at + MOMENT + 1], loads[at + MOMENT + 2]]);
    const area = sections[row + AREA];
    if (area === 0) continue;
    const [x, y, xx, yy, xy] = [FIRST, FIRST + 1, SECOND, SECOND + 1, SECOND + 2].map((i) => sections[row + i] / area);
    const centroid = addScaled(addScaled(scale(axis, heights[after] / area), u, x), v, y);
    // Across the section, from the neutral axis toward the most stretched fibre.
    const bending = cross(axis, subtract(moment, cross(centroid, force)));
    const [su, sv] = [dot(normalize(bending), u), dot(normalize(bending), v)];
    const depthSquared = su * su * (xx - x * x) + sv * sv * (yy - y * y) + 2 * su * sv * (xy - x * y);
    const pull = -dot(force, axis);
    const tension = (pull + length(bending) * Math.sqrt(3 / Math.max(depthSquared, 1e-9))) / sections[row + TENSION];
    const overload = Math.max(tension, length(addScaled(force, axis, pull)) / sections[row + SHEAR]);
    if (overload > worst.overload) worst = { after, overload };
  }
  return worst;
}
