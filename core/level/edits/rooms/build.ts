import { applyAffine, applyMatrix, invertAffine } from '../../../geometry/affine.ts';
import { boundsCenter, boundsOfPoints, boundsSize } from '../../../geometry/bounds.ts';
import { scale, UP, ZERO, type Vec3 } from '../../../geometry/vector.ts';
import { BUILT_IN_MATERIALS, GRAVITY } from '../../../structure/materials.ts';
import type { Level, LevelObject } from '../../level.ts';
import { tidy, type Changes } from '../fields.ts';
import { reparentObjects } from '../groups.ts';
import { addObjects, type Addition, type ObjectDraft } from '../objects.ts';
import { placementFields, positionField } from '../placement.ts';
import { moveObjects } from '../transform.ts';
import { facing, floorLayout, outlineOf, wallLayout, type Layout } from './blocks.ts';
import { checkPlan } from './plan-fault.ts';
import { anticlockwise, HAIR, longestSide, planOf, wallPlans, type Plan } from './plan.ts';
import { floorOnTop, NEAR, requireRoom, topStorey, type Room } from './room.ts';

/** Lengths are in metres. */
export interface RoomStyle {
  readonly wallMaterial: string;
  readonly wallHeight: number;
  readonly wallThickness: number;
  readonly floorMaterial: string;
  readonly floorThickness: number;
}

export const USUAL_ROOM: RoomStyle = {
  wallMaterial: 'brick',
  wallHeight: 2.8,
  wallThickness: 0.3,
  floorMaterial: 'concrete',
  floorThickness: 0.2,
};

/** Of its tension limit, what a plain floor may use. The rest is for a stairwell. */
const WORKING_SHARE = 0.85;
export const REINFORCED = { material: 'reinforced-concrete' };

/** What a new wall or floor takes from the one that it is modelled on. */
export function makeOf({ material, pattern, unbreakable, toughness, tags }: LevelObject): Changes {
  return { material, pattern, unbreakable, toughness, tags };
}

function draftOf(id: string, parent: string, { place, fields }: Layout, make: Changes): ObjectDraft {
  return { id, kind: 'block', parent, ...placementFields(place), ...fields, ...make };
}

/** A floor and walls within corners of the world, at the height of the first. Its x runs along its longest wall. */
export function addRoom(level: Level, corners: readonly Vec3[], style: RoomStyle = USUAL_ROOM): Addition {
  const drawn = anticlockwise(corners.map(([x, , z]) => [x, 0, z]));
  const thicknesses = drawn.map(() => style.wallThickness);
  checkPlan(drawn, thicknesses);
  const { along } = longestSide(drawn);
  const heading: Vec3 = Math.abs(along[0] * along[2]) < HAIR / 100 ? [1, 0, 0] : scale(along, Math.sign(along[0]));
  const turn = facing(heading, ZERO);
  const turned = drawn.map((corner) => applyAffine(invertAffine(turn), corner));
  const [x, , z] = boundsCenter(boundsOfPoints(turned.flat()));
  const outline = outlineOf(turned.map((corner) => [corner[0] - x, 0, corner[2] - z]));
  const place = facing(heading, applyAffine(turn, [x, corners[0][1], z]));
  const group = addObjects(level, [{ id: 'room', kind: 'group', ...placementFields(place), outline }]);
  const [id, plan] = [group.ids[0], planOf(outline)];
  const built = addObjects(group.level, [
    draftOf('floor', id, floorLayout(plan, 0, style.floorThickness), { material: style.floorMaterial }),
    ...wallPlans(plan, thicknesses).map((wall) =>
      draftOf('wall', id, wallLayout(wall, style.floorThickness, style.wallHeight), { material: style.wallMaterial }),
    ),
  ]);
  return { level: built.level, ids: [id] };
}

/**
 * Whether a floor of plain concrete could not carry itself over the plan. One that can is left plain, as reinforcement
 * would hold its storey together in a fall. The short way takes its share of the load by Rankine and Grashof's rule.
 */
export function needsReinforcing(plan: Plan, { material = 'concrete' }: Changes, thickness: number): boolean {
  const { density, tension } = BUILT_IN_MATERIALS.get('concrete')!;
  const [x, , z] = boundsSize(boundsOfPoints(plan.flat()));
  const [short, long] = [Math.min(x, z), Math.max(x, z)];
  const stress = (0.75 * density * GRAVITY * short ** 2) / thickness / (1 + (short / long) ** 4);
  return material === 'concrete' && stress > WORKING_SHARE * tension;
}

/** The floor that the next storey gets is like the highest one. */
export function nextFloor({ floors, plan }: Room): { thickness: number; make: Changes } {
  const model = floors.toSorted((a, b) => a.place.offset[1] - b.place.offset[1]).at(-1);
  const thickness = model?.fields.size[1] ?? USUAL_ROOM.floorThickness;
  const make = model ? makeOf(model.object) : { material: USUAL_ROOM.floorMaterial };
  return { thickness, make: needsReinforcing(plan, make, thickness) ? { ...make, ...REINFORCED } : make };
}

/** A group with a floor, and bare walls like those under it. The roof goes up with it. */
export function addStorey(level: Level, id: string): Addition {
  const room = requireRoom(level, id);
  const { base, top, walls } = topStorey(room);
  const { thickness, make } = nextFloor(room);
  const models = walls.map((wall) => wall ?? walls.find(Boolean)!);
  const thicknesses = models.map(({ fields }) => fields.size[2]);
  checkPlan(room.plan, thicknesses, room.world);
  const group = addObjects(level, [{ id: 'storey', kind: 'group', parent: room.id, ...positionField([0, top, 0]) }]);
  const [parent] = group.ids;
  const flat = floorOnTop(room);
  const built = addObjects(group.level, [
    ...(flat ? [] : [draftOf('floor', parent, floorLayout(room.plan, 0, thickness), make)]),
    ...wallPlans(room.plan, thicknesses).map((wall, side) =>
      draftOf('wall', parent, wallLayout(wall, thickness, tidy(top - base)), makeOf(models[side].object)),
    ),
  ]);
  const above = room.roofs.filter(({ place }) => place.offset[1] > top - NEAR).map(({ object }) => object.id);
  const rise = applyMatrix(room.world.linear, scale(UP, thickness + top - base));
  const roofed = flat
    ? addObjects(reparentObjects(built.level, [flat.object.id], parent), [
        draftOf('floor', room.id, floorLayout(room.plan, 2 * top - base + thickness, thickness), make),
      ])
    : built;
  return { level: moveObjects(roofed.level, above, rise), ids: [room.id] };
}
