import { boundsSize } from '../../../geometry/bounds.ts';
import { conjugate, rotate } from '../../../geometry/pose.ts';
import { addScaled, dot, scale, subtract, type Vec3 } from '../../../geometry/vector.ts';
import { assetBounds } from '../../../structure/asset-trees.ts';
import { GROUND } from '../../../structure/bonds.ts';
import { Trait } from '../../../structure/parts.ts';
import type { Structure } from '../../../structure/structure.ts';
import type { Rules } from '../rules.ts';
import type { Bearing } from './bearings.ts';
import { holdingArea } from './bond-area.ts';
import { footprintOf, type Footprint } from './footprint.ts';

/** What is thicker than this, in metres, is no wall or floor. */
const THICKEST = 1;
/** A plug of whole parts may be this many times as large as the one that the blow would cut. */
const COARSEST = 3;
/** A bond is behind a plug where the cosine between the blow and the way across it is above this. */
const BEHIND = 0.8;

/** A striker, as the thing that it hits feels it. */
export interface Punch {
  /** In kg. */
  readonly mass: number;
  /** The most that it can press with, in newtons, and the joules that it has for breaking. */
  readonly force: number;
  readonly budget: number;
}

/**
 * A broad, fast blow shears a plug out of a wall before the rest of the wall has moved, so the striker shares its
 * momentum with that plug alone. Does so unless the plug holds, and gives the share of its speed that the striker keeps.
 */
export function punchThrough(rules: Rules, bearing: Bearing, struck: Footprint, punch: Punch): number | undefined {
  const { structure, queries } = rules;
  const { mass, force, budget } = punch;
  const direction = scale(bearing.normal, -1);
  const thickness = thicknessOf(structure, structure.objectOf[struck.parts[0]], direction);
  const width = Math.sqrt(struck.spots.reduce((sum, { area }) => sum + area, 0));
  if (thickness > Math.min(width, THICKEST)) return undefined;
  // The crack spreads as it goes through, so that its mean side is this long.
  const side = width + thickness;
  const plug = new Set(footprintOf(queries, bearing, 'other', thickness)?.parts);
  // prettier-ignore
  let moved = 0, volume = 0, work = 0, rim = 0, rimArea = 0, backing = 0, hasRim = false;
  for (const part of plug) {
    if (!(structure.traits[part] & Trait.stressed) || structure.isUnbreakable(part)) return undefined;
    const { tension, compression, shear } = structure.materialOf(part);
    moved += structure.massOf(part);
    volume += structure.volumeOf(part);
    // What is weak in tension, such as mortar, comes apart for far less than it takes to crush.
    work += structure.strengthLeft(part) * Math.min((2 * tension) / compression, 1);
    for (const bond of structure.bondsOf(part)) {
      const other = structure.across(bond, part);
      if (structure.cut[bond] || plug.has(other)) continue;
      hasRim ||= other !== GROUND && structure.objectOf[other] === structure.objectOf[part];
      const area = holdingArea(structure, bond);
      if (isBehind(structure, part, other, direction)) backing += area * compression;
      else [rim, rimArea] = [rim + area * shear, rimArea + area];
    }
  }
  // With no rim, it is a whole object, which is knocked over instead.
  if (!hasRim || volume > COARSEST * side * side * thickness || work > budget) return undefined;
  // However ragged the parts are, a real crack is no longer than the way round the blow.
  if (backing + rim * Math.min((4 * side * thickness) / rimArea, 1) > force) return undefined;
  // And what lies outside that crack only falls.
  const carried = moved * Math.min((side * side * thickness) / volume, 1);
  const kept = (mass / (mass + carried)) * Math.sqrt(1 - (2 * work) / (mass * bearing.closing * bearing.closing));
  const speed = kept * bearing.closing;
  for (const part of plug) {
    const point = addScaled(structure.centroidOf(part), direction, -thickness / 2);
    rules.shatter(part, { cause: 'impact', point, direction, damage: 0, impulse: 0, speed });
  }
  return kept;
}

/** The longest straight way through its box in that direction. */
function thicknessOf(structure: Structure, object: number, direction: Vec3): number {
  const own = rotate(conjugate(structure.scene.objects[object].pose.rotation), direction);
  const size = boundsSize(assetBounds(structure.assetOfObject(object)));
  return Math.min(...size.map((side, axis) => side / Math.abs(own[axis])));
}

function isBehind(structure: Structure, part: number, other: number, direction: Vec3): boolean {
  if (other === GROUND) return direction[1] < -BEHIND;
  const across = subtract(structure.centroidOf(other), structure.centroidOf(part));
  return dot(across, direction) > BEHIND * Math.sqrt(dot(across, across));
}
