import { applyAffine, composeAffines, invertAffine } from '../../../geometry/affine.ts';
import { addScaled, clamp, cross, UP, type Vec3 } from '../../../geometry/vector.ts';
import { RISER } from '../../../techniques/graph/kinds.ts';
import type { Level } from '../../level.ts';
import { tidy } from '../fields.ts';
import { addObjects, type Addition } from '../objects.ts';
import { placementFields } from '../placement.ts';
import { facing, planOfBlock } from './blocks.ts';
import { nextFloor } from './build.ts';
import { PlanError } from './plan-fault.ts';
import { areaOf, encloses, within, type Plan } from './plan.ts';
import { isRoom, NEAR, placeIn, roomOf, type Room } from './room.ts';
import { followStairs, slabsOf, topOf } from './wells.ts';

/** Of a tread, in metres. */
const GOING = { least: 0.2, usual: 0.25, most: 0.4 };
/** Floors that are nearer each other than this, in metres, have no storey between them. */
const LEAST_RISE = 1.2;

/** The heights of two floors, and the room that they are in. */
export interface Climb {
  readonly bottom: number;
  readonly top: number;
  readonly room?: Room;
}

export interface Flight {
  /** The middle of the foot of the lowest step. */
  readonly foot: Vec3;
  /** The level direction in which it rises. */
  readonly heading: Vec3;
  readonly run: number;
  readonly width: number;
}

function roomAt(level: Level, point: Vec3): Room | undefined {
  return level.objects
    .flatMap((object) => (isRoom(object) && roomOf(level, object.id)) || [])
    .find(({ plan, world, storeys }) => {
      const local = applyAffine(invertAffine(world), point);
      return encloses(plan, local) && local[1] > -NEAR && local[1] < (storeys.at(-1)?.top ?? 0);
    });
}

/** From a point on a floor: up to the floor above it; failing that, up to it from the one below; or up to the storey that is still to come. */
export function climbAt(level: Level, point: Vec3): Climb {
  const height = point[1];
  const room = roomAt(level, point);
  const tops = slabsOf(level)
    .filter(({ world, fields }) => encloses(planOfBlock(fields), applyAffine(invertAffine(world), point)))
    .filter(({ parent }) => !room?.roofs.some(({ object }) => object.id === parent))
    .map(topOf);
  const above = Math.min(...tops.filter((top) => top > height + LEAST_RISE));
  if (above < Infinity) return { bottom: height, top: above, room };
  const below = Math.max(...[0, ...tops].filter((top) => top < height - LEAST_RISE));
  if (below > -Infinity && (!room || below > room.world.offset[1])) return { bottom: below, top: height, room };
  if (!room)
    throw new PlanError(point, (at) => `There is no floor above or below ${at} to run stairs to. Add one first.`);
  const top = applyAffine(room.world, [0, room.storeys.at(-1)!.top + nextFloor(room).thickness, 0])[1];
  return { bottom: height, top, room };
}

export function stepsOf({ bottom, top }: Climb): number {
  return Math.max(Math.round((top - bottom) / RISER), 1);
}

/** The run that is nearest to `wanted`, and neither too steep nor too flat to walk. */
export function runOf(climb: Climb, wanted = stepsOf(climb) * GOING.usual): number {
  return tidy(clamp(wanted, stepsOf(climb) * GOING.least, stepsOf(climb) * GOING.most));
}

export function footprintOfFlight({ foot, heading, run, width }: Flight): Plan {
  const across = cross(heading, UP);
  const corner = (metres: number, side: number): Vec3 =>
    addScaled(addScaled(foot, heading, metres), across, (side * width) / 2);
  return [corner(0, 1), corner(run, 1), corner(run, -1), corner(0, -1)];
}

function checkClear(room: Room, flight: Flight): void {
  const corners = footprintOfFlight(flight).map((corner) => applyAffine(invertAffine(room.world), corner));
  const storey = room.storeys.findLast(({ base }) => base < corners[0][1] + NEAR);
  for (const { fields, place } of storey?.walls.flatMap((wall) => wall ?? []) ?? []) {
    const shared = within(
      planOfBlock(fields).map((corner) => applyAffine(place, corner)),
      corners,
    );
    if (Math.abs(areaOf(shared)) > NEAR)
      throw new PlanError(
        applyAffine(room.world, shared[0]),
        (at) => `The stairs would run into the wall at ${at}. Start them further back, or lead them another way.`,
      );
  }
}

/** A block of the shape `stairs`, and its well in the floor that it leads to. */
export function addStairs(level: Level, climb: Climb, flight: Flight, material: string): Addition {
  const { bottom, top, room } = climb;
  const { heading, run, width } = flight;
  const foot: Vec3 = [flight.foot[0], bottom, flight.foot[2]];
  if (room) checkClear(room, { ...flight, foot });
  const world = facing(heading, addScaled(foot, heading, run / 2));
  const place = room
    ? placeIn(level, room, room.id, composeAffines(invertAffine(room.world), world))
    : placementFields(world);
  const size = [run, top - bottom, width].map(tidy);
  const added = addObjects(level, [
    { id: 'stairs', kind: 'block', ...place, size, shape: 'stairs', steps: stepsOf(climb), material },
  ]);
  return { ...added, level: followStairs(level, added.level) };
}
