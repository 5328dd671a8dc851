import { EMPTY_BOUNDS, unite, type Bounds } from '../../geometry/bounds.ts';
import { applyPose } from '../../geometry/pose.ts';
import { addScaled, scale, ZERO, type Vec3 } from '../../geometry/vector.ts';
import { knownId, objectsUnder } from '../../structure/families.ts';
import { REMOVED, STANDING } from '../../structure/holders.ts';
import type { Structure } from '../../structure/structure.ts';
import type { Queries } from './queries.ts';

/** The state of an object, or of all that a group holds. */
export interface ObjectReport {
  readonly parts: number;
  /** Parts that are still joined to the ground or an anchor. */
  readonly standing: number;
  /** Parts that are unbroken, standing or fallen. */
  readonly intact: number;
  /** The largest lasting displacement, in metres. */
  readonly dent: number;
  /** Of the mass of the unbroken parts, standing or fallen, and around them. Null where none is left. */
  readonly center: Vec3 | null;
  readonly bounds: Bounds | null;
}

/** @internal */
export function reportObject(queries: Queries, id: string): ObjectReport {
  const { structure } = queries;
  const objects = objectsUnder(structure.scene, knownId(structure.scene, id));
  const parts = objects.flatMap((object) => structure.partsOf(object));
  // prettier-ignore
  let mass = 0, moment = ZERO, bounds = EMPTY_BOUNDS;
  for (const part of parts.filter((each) => !structure.isBroken(each))) {
    mass += structure.massOf(part);
    moment = addScaled(
      moment,
      applyPose(queries.motionOf(structure.holders[part]), structure.centroidOf(part)),
      structure.massOf(part),
    );
    bounds = unite(bounds, queries.boundsOf(part));
  }
  return {
    parts: parts.length,
    standing: objects.reduce((sum, object) => sum + structure.standingCounts[object], 0),
    intact: objects.reduce((sum, object) => sum + structure.intactCounts[object], 0),
    dent: objects.reduce((deepest, object) => Math.max(deepest, queries.shapeOf(object).dent?.() ?? 0), 0),
    center: mass > 0 ? scale(moment, 1 / mass) : null,
    bounds: mass > 0 ? bounds : null,
  };
}

/** Where the level's kilograms are. Props count as wreckage. */
export interface MassReport {
  readonly total: number;
  readonly standing: number;
  readonly wreckage: number;
  readonly heaps: number;
  /** Taken away by `remove`, or broken in a level with no ruins. */
  readonly gone: number;
}

/** @internal */
export function reportMass(structure: Structure): MassReport {
  const mass = { total: 0, standing: 0, wreckage: 0, heaps: 0, gone: 0 };
  structure.holders.forEach((holder, part) => {
    const isHeaped = structure.scene.settings.ruins && structure.damage[part] !== REMOVED;
    mass[holder === STANDING ? 'standing' : holder >= 0 ? 'wreckage' : isHeaped ? 'heaps' : 'gone'] +=
      structure.massOf(part);
    mass.total += structure.massOf(part);
  });
  return mass;
}
