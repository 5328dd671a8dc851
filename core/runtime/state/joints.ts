import { rotate, unapplyPose } from '../../geometry/pose.ts';
import { UP, type Vec3 } from '../../geometry/vector.ts';
import { GROUND } from '../../structure/bonds.ts';
import { STANDING } from '../../structure/holders.ts';
import { jointEntities, jointObjects, ropeSpan } from '../../structure/joint-entities.ts';
import { heightOverPart, Trait } from '../../structure/parts.ts';
import type { Structure } from '../../structure/structure.ts';
import { hingeStops } from './hinge-stops.ts';

/** A hinge, a rope, or the bars across a crack. Its ends are in rest space, and `b` may be `GROUND`. Plain data. */
export interface Joint {
  readonly a: number;
  readonly b: number;
  readonly from: Vec3;
  readonly to: Vec3;
  /** The most that its ends may be apart, in metres. */
  readonly length: number;
  /** The force that tears it, in newtons. */
  readonly strength: number;
  /** For bars: the moment with which they resist bending, and the cosine of half the angle at which they part. */
  readonly moment?: number;
  readonly parting?: number;
  /** For a hinge. Limits are in radians. */
  readonly axis?: Vec3;
  readonly limits?: readonly [number, number];
  /** For a hinge or a rope, its index in the scene. */
  readonly entity?: number;
}

/** Numbers in a row of bars: both parts, the point, the length, the strength, the moment and the parting. */
export const BAR_ROW = 9;

export function barRow({ a, b, from, length, strength, moment, parting }: Joint): number[] {
  return [a, b, ...from, length, strength, moment!, parting!];
}

export function barOf([a, b, x, y, z, length, strength, moment, parting]: readonly number[]): Joint {
  return { a, b, from: [x, y, z], to: [x, y, z], length, strength, moment, parting };
}

export function isBarRow(partCount: number, row: readonly number[]): boolean {
  const isPart = (part: number): boolean => Number.isInteger(part) && part >= 0 && part < partCount;
  return (
    row.length === BAR_ROW &&
    isPart(row[0]) &&
    (isPart(row[1]) || row[1] === GROUND) &&
    row.every((value, at) => Math.abs(value) < 1e15 && (at < 5 || value >= 0))
  );
}

/** The islands that these joints hang, directly or in a chain, on what stands, on a fixed point or on a prop. */
export function hungIslands({ holders, traits }: Structure, joints: readonly Joint[]): Set<number> {
  const hung = new Set<number>();
  const isHeld = (part: number): boolean =>
    part === GROUND || holders[part] === STANDING || Boolean(traits[part] & Trait.prop) || hung.has(holders[part]);
  for (let count = -1; count < hung.size;) {
    count = hung.size;
    for (const { a, b } of joints) if (isHeld(a) !== isHeld(b)) hung.add(holders[isHeld(a) ? b : a]);
  }
  return hung;
}

/** The level's hinges and ropes, each fastened to the parts nearest its ends. */
export function levelJoints(structure: Structure): Joint[] {
  const { scene } = structure;
  const nearestPart = (objects: readonly number[], point: Vec3): number => {
    let [nearest, least] = [GROUND, Infinity];
    for (const part of objects.flatMap((object) => structure.partsOf(object))) {
      const own = unapplyPose(scene.objects[structure.objectOf[part]].pose, point);
      const height = heightOverPart(structure.assetOf(part), structure.rowOf(part), own);
      if (height < least && !(structure.traits[part] & Trait.cladding)) [nearest, least] = [part, height];
    }
    return nearest;
  };
  return jointEntities(scene).flatMap((joint): Joint[] => {
    const { position, rotation } = joint.pose;
    const { from, to, length } = joint.kind === 'rope' ? ropeSpan(joint) : { from: position, to: position, length: 0 };
    const objects = jointObjects(scene, joint);
    const [a, b] = [nearestPart(objects.a, from), nearestPart(objects.b, to)];
    const strength = joint.fields.strength ?? Infinity;
    // Where the ends change places, below, the turn is seen from the other side.
    const radians = (a === GROUND ? -Math.PI : Math.PI) / 180;
    const given = joint.kind === 'hinge' ? joint.fields.limits : undefined;
    const isFramed = joint.kind === 'hinge' && a !== GROUND && b !== GROUND;
    const stops = isFramed ? hingeStops(scene, objects, position, rotate(rotation, UP), given) : given;
    const limits = stops?.map((degrees) => degrees * radians);
    const turning = joint.kind === 'hinge' && {
      axis: rotate(rotation, UP),
      limits: limits && ([Math.min(...limits), Math.max(...limits)] as const),
    };
    const common = { length, strength, entity: scene.entities.indexOf(joint), ...turning };
    // Scenery has no parts, so an end on it is fixed.
    if (a !== GROUND) return [{ a, b, from, to, ...common }];
    return b === GROUND ? [] : [{ a: b, b: a, from: to, to: from, ...common }];
  });
}
