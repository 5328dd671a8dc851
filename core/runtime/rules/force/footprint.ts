import { boundsCenter, boundsOfPoints, grow, intersect, unite, type Bounds } from '../../../geometry/bounds.ts';
import { applyPose, conjugate, rotate, unapplyPose } from '../../../geometry/pose.ts';
import { addScaled, distance, lerp, scale, subtract, vectorAt, type Vec3 } from '../../../geometry/vector.ts';
import { bearingArea } from '../../../structure/mass.ts';
import { heightOverPart, isVeneer, Trait } from '../../../structure/parts.ts';
import { loadAt, spreadLoad, type Load, type Spot } from '../../../structure/stress/loads.ts';
import type { Structure } from '../../../structure/structure.ts';
import type { Queries } from '../../state/queries.ts';
import type { Bearing, Pull } from './bearings.ts';

/** Parts this near a contact share it, in metres. It spans a tile, so that the cell behind takes its share. */
const CONTACT_REACH = 0.04;
const ROUGH_REACH = 3;
/** Sheathing snaps long before it is crushed: under the force that does the work of breaking it over this many metres. */
const SHEATHING_BEND = 0.05;

/** The parts on one side of a bearing. */
export interface Footprint {
  readonly holder: number;
  /** With the cladding, which bears nothing and so has no spot. */
  readonly parts: number[];
  readonly spots: Spot[];
  /** The force that crushes them all, in newtons. */
  capacity: number;
}

/** `depth` takes in the parts that far behind the contact too, in metres. Undefined for a side that has no parts. */
export function footprintOf(
  queries: Queries,
  bearing: Bearing,
  which: 'own' | 'other',
  depth = 0,
): Footprint | undefined {
  const { structure } = queries;
  const { holder } = bearing.contacts[0][which];
  const print: Footprint = { holder, parts: [], spots: [], capacity: 0 };
  const seen = new Set<number>();
  for (const contact of bearing.contacts) {
    const { object } = contact[which];
    if (object < 0) continue;
    const [pose, rest] = [queries.placeOf(object, holder), structure.scene.objects[object].pose];
    const inward = rotate(conjugate(pose.rotation), scale(contact.normal, which === 'own' ? 1 : -1));
    const corners: number[] = [];
    for (let at = 0; 3 * at < contact.points.length; at++)
      corners.push(...unapplyPose(pose, vectorAt(contact.points, at)));
    const zone = boundsOfPoints(corners);
    const deep = unite(zone, { min: addScaled(zone.min, inward, depth), max: addScaled(zone.max, inward, depth) });
    for (const part of partsAt(queries, object, holder, deep)) {
      if (seen.has(part)) continue;
      seen.add(part);
      print.parts.push(part);
      if (isVeneer(structure.traits[part])) continue;
      const section = bearingArea(structure, part, inward);
      const { min, max } = intersect(structure.boxOf(part), zone);
      const [x, y, z] = subtract(max, min).map((side) => Math.max(side, 0) + CONTACT_REACH);
      const area = Math.min(
        Math.abs(inward[0]) * y * z + Math.abs(inward[1]) * x * z + Math.abs(inward[2]) * x * y,
        section,
      );
      print.spots.push({ part, point: applyPose(rest, lerp(min, max, 0.5)), area });
      print.capacity += capacityOf(structure, part, section);
    }
  }
  if (print.spots.length === 0) print.capacity = Infinity;
  return print.parts.length > 0 ? print : undefined;
}

function capacityOf(structure: Structure, part: number, section: number): number {
  const strength = structure.strengthOf(part);
  const crushing = strength < Infinity ? section * structure.materialOf(part).compression : Infinity;
  return structure.traits[part] & Trait.sheathing ? Math.min(crushing, strength / SHEATHING_BEND) : crushing;
}

function partsAt(queries: Queries, object: number, holder: number, zone: Bounds): number[] {
  const { structure } = queries;
  const asset = structure.assetOfObject(object);
  const [center, radius] = [boundsCenter(zone), distance(zone.min, zone.max) / 2];
  const heightOver = (part: number): number => heightOverPart(asset, structure.rowOf(part), center);
  const near = queries.partsIn(object, holder, grow(zone, CONTACT_REACH));
  // Under a broad contact, the boxes are a close enough guess.
  const touched =
    near.length < 2 || near.length > 16 ? near : near.filter((part) => heightOver(part) <= radius + CONTACT_REACH);
  if (touched.length > 0 || asset.scenery) return touched;
  // A rough collider may touch where there is no part.
  for (let reach = 4 * CONTACT_REACH; reach < ROUGH_REACH; reach *= 1.6) {
    const nearest = queries.partsIn(object, holder, grow(zone, reach));
    if (nearest.length > 0) return nearest;
  }
  return [];
}

/** The bearing's impulse, times a factor, as loads on the footprint's parts. */
export function loadsOn(
  queries: Queries,
  { holder, spots }: Footprint,
  { point, impulse, turning }: Bearing,
  factor: number,
): Load[] {
  if (spots.length === 0) return [];
  const motion = queries.motionOf(holder);
  const atRest = (vector: Vec3): Vec3 => rotate(conjugate(motion.rotation), scale(vector, factor));
  return spreadLoad(queries.structure, spots, unapplyPose(motion, point), atRest(impulse), atRest(turning));
}

/** The same for a joint's pull on one of its parts, times a factor. */
export function loadOfPull(queries: Queries, part: number, { point, impulse, turning }: Pull, factor: number): Load {
  const motion = queries.motionOf(queries.structure.holders[part]);
  const atRest = (vector: Vec3): Vec3 => rotate(conjugate(motion.rotation), scale(vector, factor));
  return loadAt(queries.structure, part, unapplyPose(motion, point), atRest(impulse), atRest(turning));
}
