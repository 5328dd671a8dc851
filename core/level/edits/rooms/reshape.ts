import { applyMatrix } from '../../../geometry/affine.ts';
import { add, addScaled, distance, dot, subtract, type Vec3 } from '../../../geometry/vector.ts';
import { InputError } from '../../../input-error.ts';
import type { Level } from '../../level.ts';
import { changeObjects, setFields, tidy, type Changes } from '../fields.ts';
import { childrenOf, findObject } from '../hierarchy.ts';
import { addObjects, deleteObjects } from '../objects.ts';
import { moveObjects } from '../transform.ts';
import { floorLayout, outlineOf, wallLayout } from './blocks.ts';
import { makeOf, needsReinforcing, REINFORCED } from './build.ts';
import { baysOf, setInWall, type Bay } from './bays.ts';
import { checkPlan } from './plan-fault.ts';
import { areaOf, HAIR, isSquare, nearestOn, planOf, sidesOf, wallPlans, type Plan } from './plan.ts';
import { refitRoof } from './roofs.ts';
import { NEAR, placeIn, requireRoom, type Member, type Room, type Storey } from './room.ts';

/** A corner of the new outline, and what the side that starts there comes from. */
interface Corner {
  readonly point: Vec3;
  /** Sides of the old outline. */
  readonly from: readonly number[];
  /** Its wall is made like theirs, but takes none of their windows and doors. */
  readonly bare?: boolean;
}

function cornersOf({ plan }: Room): Corner[] {
  return plan.map((point, side) => ({ point, from: [side] }));
}

function reshapeStorey(level: Level, room: Room, { walls }: Storey, corners: readonly Corner[], plan: Plan): Level {
  const models = corners.map(({ from }) => from.map((side) => walls[side]).find(Boolean));
  const thicknesses = models.map((model) => model?.fields.size[2] ?? 0);
  checkPlan(plan, thicknesses, room.world);
  const plans = wallPlans(plan, thicknesses);

  const bays = corners.map((): Bay[] => []);
  walls.forEach((wall, old) => {
    const heirs = corners.flatMap(({ from, bare }, side) => (from.includes(old) && !bare ? side : []));
    for (const bay of wall ? baysOf(level, wall) : []) {
      const gapTo = (side: number): number => distance(nearestOn(plans[side].side, bay.point), bay.point);
      bays[heirs.reduce((best, side) => (gapTo(side) < gapTo(best) ? side : best))].push(bay);
    }
  });

  const unused = new Set(walls.flatMap((wall) => wall ?? []));
  const changes = new Map<string, Changes>();
  models.forEach((model, side) => {
    if (!model) return;
    const { object, place, fields } = model;
    const layout = wallLayout(plans[side], place.offset[1], fields.size[1]);
    const { openings, children } = setInWall(room, bays[side], plans[side], layout);
    const form = {
      ...placeIn(level, room, object.parent, layout.place),
      ...layout.fields,
      openings: openings.length ? openings : undefined,
    };
    let { id } = object;
    if (!corners[side].bare && unused.delete(model)) changes.set(id, form);
    else {
      const added = addObjects(level, [{ id: 'wall', kind: 'block', ...form, ...makeOf(object) }]);
      [level, id] = [added.level, added.ids[0]];
    }
    for (const [child, position] of children) changes.set(child, { parent: id, ...position });
  });
  return deleteObjects(
    changeObjects(level, ({ id }) => changes.get(id)),
    [...unused].map(({ object }) => object.id),
  );
}

/** Its wells and its children stay where they are. */
function reshapeFloor(level: Level, room: Room, { object, fields, place }: Member, plan: Plan): Level {
  const layout = floorLayout(plan, place.offset[1], fields.size[1], !!fields.holes?.length);
  const shift = subtract(place.offset, layout.place.offset);
  const [wasWeak, isWeak] = [room.plan, plan].map((each) => needsReinforcing(each, object, fields.size[1]));
  const reshaped = setFields(level, [object.id], {
    ...placeIn(level, room, object.parent, layout.place),
    ...layout.fields,
    ...(isWeak && !wasWeak && place.offset[1] > NEAR && REINFORCED),
    holes: fields.holes?.map((hole) => outlineOf(planOf(hole).map((corner) => add(corner, shift)))),
    ...(fields.openings.length > 0 && {
      openings: fields.openings.map(({ through, x, z = 0 }, index) => ({
        ...(object.openings as Changes[])[index],
        x: tidy(x + shift[0]),
        ...(through === 'y' && { z: tidy(z + shift[2]) }),
      })),
    }),
  });
  const children = childrenOf(level, object.id).map(({ id }) => id);
  return moveObjects(reshaped, children, applyMatrix(room.world.linear, shift));
}

function reshape(level: Level, room: Room, corners: readonly Corner[]): Level {
  const outline = outlineOf(corners.map(({ point }) => point));
  const plan = planOf(outline);
  if (JSON.stringify(outline) === JSON.stringify(outlineOf(room.plan))) return level;
  checkPlan(
    plan,
    plan.map(() => 0),
    room.world,
  );
  for (const storey of room.storeys) level = reshapeStorey(level, room, storey, corners, plan);
  for (const floor of room.floors) level = reshapeFloor(level, room, floor, plan);
  return refitRoof(setFields(level, [room.id], { outline }), room, plan);
}

/**
 * Takes a corner to a point of the room's own space, and with it the walls, floors and roof. A square corner stays
 * square, and its two walls slide, unless it is to move `alone`.
 */
export function moveCorner(level: Level, id: string, index: number, [x, , z]: Vec3, alone = false): Level {
  const room = requireRoom(level, id);
  const sides = sidesOf(room.plan);
  const [before, after] = [sides.at(index - 1)!, sides[index]];
  const step = subtract([x, 0, z], after.start);
  const slides = !alone && isSquare(before, after);
  const placeOf = (point: Vec3): Vec3 => {
    if (point === after.start) return [x, 0, z];
    const side = point === before.start ? before : point === after.end ? after : undefined;
    return side && slides ? addScaled(point, side.out, dot(step, side.out)) : point;
  };
  return reshape(
    level,
    room,
    cornersOf(room).map((corner) => ({ ...corner, point: placeOf(corner.point) })),
  );
}

/** Pushes one side outward. Where the next runs on in line with it, a new wall makes the step between them. */
export function pushSide(level: Level, id: string, index: number, metres: number): Level {
  const room = requireRoom(level, id);
  if (!tidy(metres)) return level;
  const sides = sidesOf(room.plan);
  const next = (index + 1) % sides.length;
  const isInLine = (other: number): boolean => dot(sides.at(other)!.along, sides[index].along) > 1 - HAIR;
  const corners = cornersOf(room).flatMap((corner, side): Corner[] => {
    const pushed = { ...corner, point: addScaled(corner.point, sides[index].out, metres) };
    if (side === index) return isInLine(index - 1) ? [{ ...corner, bare: true }, pushed] : [pushed];
    if (side === next) return isInLine(next) ? [{ ...pushed, from: [index], bare: true }, corner] : [pushed];
    return [corner];
  });
  return reshape(level, room, corners);
}

/** Makes two walls of one side, which meet at a point of the room's own space. */
export function addCorner(level: Level, id: string, side: number, [x, , z]: Vec3): Level {
  const room = requireRoom(level, id);
  return reshape(level, room, cornersOf(room).toSpliced(side + 1, 0, { point: [x, 0, z], from: [side] }));
}

/** One wall takes the place of the two that met there, and their windows and doors. */
export function removeCorner(level: Level, id: string, index: number): Level {
  const room = requireRoom(level, id);
  const before = (index + room.plan.length - 1) % room.plan.length;
  const corners = cornersOf(room).with(before, { point: room.plan[before], from: [before, index] });
  return reshape(level, room, corners.toSpliced(index, 1));
}

/** Gives a room's corners other places, in the order in which its `outline` has them. */
export function setOutline(level: Level, id: string, outline: readonly (readonly number[])[]): Level {
  const room = requireRoom(level, id);
  if (outline.length !== room.plan.length)
    throw new InputError('To add or remove a corner, choose Draw room, and Shift+click the outline.');
  const isReversed = areaOf(planOf(findObject(level, room.id)!.outline as number[][])) < 0;
  const plan = planOf(isReversed ? outline.toReversed() : outline);
  return reshape(
    level,
    room,
    plan.map((point, side) => ({ point, from: [side] })),
  );
}
