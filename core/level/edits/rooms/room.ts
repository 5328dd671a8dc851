import { applyAffine, composeAffines, IDENTITY_AFFINE, invertAffine, type Affine } from '../../../geometry/affine.ts';
import { add, distance, dot, subtract, UP } from '../../../geometry/vector.ts';
import { InputError } from '../../../input-error.ts';
import type { BlockFields } from '../../../techniques/graph/kinds.ts';
import { checkObject } from '../../check-object.ts';
import type { Level, LevelObject } from '../../level.ts';
import type { Changes } from '../fields.ts';
import { ancestorsOf, childrenOf, findObject } from '../hierarchy.ts';
import { placementFields, worldAffine } from '../placement.ts';
import { planOfBlock } from './blocks.ts';
import { anticlockwise, areaOf, HAIR, metresAlong, planOf, wallPlans, type Plan } from './plan.ts';

/** Heights and corners this near each other, in metres, are meant to be the same. */
export const NEAR = 0.005;

/** A wall's ends depend on its neighbours, which may have been deleted or made thicker. In metres. */
const CORNER_SLACK = 0.5;

/** An object of a room, and its place in the room's space. */
export interface Member<Fields = BlockFields> {
  readonly object: LevelObject;
  readonly fields: Fields;
  readonly place: Affine;
}

export interface Storey {
  /** The heights of its walls' feet and tops. */
  readonly base: number;
  readonly top: number;
  /** One for each side, unless it has been taken away. */
  readonly walls: readonly (Member | undefined)[];
}

/**
 * A group with an `outline`. Nothing else marks its members: a wall is a block that stands along a side, and a floor
 * one that covers the outline. So they can be copied, renamed and deleted as any object, and one that is moved away is
 * left alone from then on.
 */
export interface Room {
  readonly id: string;
  readonly world: Affine;
  readonly plan: Plan;
  /** Lowest first. */
  readonly storeys: readonly Storey[];
  readonly floors: readonly Member[];
  readonly roofs: readonly Member<Changes>[];
}

export function isRoom({ kind, outline }: LevelObject): boolean {
  return kind === 'group' && outline !== undefined;
}

function membersUnder(level: Level, id: string, above: Affine, seen = new Set([id])): Member<Changes>[] {
  return childrenOf(level, id).flatMap((object) => {
    const { placed, fields } = checkObject(object);
    if (!placed || !fields || isRoom(object) || seen.has(object.id)) return [];
    const place = composeAffines(above, placed.local);
    if (object.kind === 'group') return membersUnder(level, object.id, place, seen.add(object.id));
    return distance(place.linear[1], UP) < HAIR ? { object, fields, place } : [];
  });
}

/** How far the block's ends are from those of a wall on each side, in metres. Infinite where it does not stand along that side. */
function misfits(plan: Plan, { fields: { size }, place }: Member): number[] {
  const [length, height, thickness] = size;
  return wallPlans(plan, Array(plan.length).fill(thickness)).map(({ side, cuts: [start, end] }) => {
    const inward = -dot(subtract(place.offset, side.start), side.out);
    const isAlong = distance(place.linear[0], side.along) < HAIR && inward > 0 && inward < thickness;
    const middle = metresAlong(side, place.offset);
    const gaps = [middle - length / 2 - Math.min(...start), middle + length / 2 - Math.max(...end)];
    return isAlong && height > thickness ? Math.max(...gaps.map(Math.abs)) : Infinity;
  });
}

function covers(plan: Plan, { fields, place }: Member): boolean {
  const corners = planOfBlock(fields).map((corner) => applyAffine(place, corner));
  const isCorner = (corner: Plan[0]): boolean =>
    plan.some((own) => distance(add(own, [0, corner[1], 0]), corner) < NEAR);
  return (
    distance(place.linear[0], [1, 0, 0]) < HAIR &&
    corners.every(isCorner) &&
    Math.abs(Math.abs(areaOf(corners)) / areaOf(plan) - 1) < NEAR
  );
}

function storeysOf(plan: Plan, blocks: readonly Member[]): Storey[] {
  const storeys: { base: number; top: number; walls: (Member | undefined)[] }[] = [];
  for (const block of blocks) {
    const gaps = misfits(plan, block);
    const side = gaps.indexOf(Math.min(...gaps));
    if (gaps[side] > CORNER_SLACK + block.fields.size[2]) continue;
    const base = block.place.offset[1];
    let storey = storeys.find((each) => Math.abs(each.base - base) < NEAR);
    if (!storey) storeys.push((storey = { base, top: base, walls: plan.map(() => undefined) }));
    storey.walls[side] ??= block;
    storey.top = Math.max(storey.top, base + block.fields.size[1]);
  }
  return storeys.sort((a, b) => a.base - b.base);
}

/** The room that an object is, or is in. */
export function roomOf(level: Level, id: string | undefined): Room | undefined {
  const object = findObject(level, id);
  const group = object && [object, ...ancestorsOf(level, object.id)].find(isRoom);
  const outline = group && (checkObject(group).fields?.outline as number[][] | undefined);
  if (!outline) return undefined;
  const plan = anticlockwise(planOf(outline));
  const members = membersUnder(level, group.id, IDENTITY_AFFINE);
  const blocks = (members.filter((member) => member.object.kind === 'block') as Member[]).filter(({ fields }) =>
    [undefined, 'box', 'prism'].includes(fields.shape),
  );
  return {
    id: group.id,
    world: worldAffine(level, group.id),
    plan,
    storeys: storeysOf(plan, blocks),
    floors: blocks.filter((block) => covers(plan, block)),
    roofs: members.filter((member) => member.object.kind === 'roof'),
  };
}

export function requireRoom(level: Level, id: string): Room {
  const room = roomOf(level, id);
  if (!room) throw new InputError(`"${id}" is not part of a room. Draw one with the Room tool.`);
  return room;
}

export function topStorey({ id, storeys }: Room): Storey {
  if (!storeys.length) throw new InputError(`The room "${id}" has no walls along its outline. Draw a new one.`);
  return storeys.at(-1)!;
}

/** A flat roof. */
export function floorOnTop(room: Room): Member | undefined {
  return room.floors.find(({ place }) => Math.abs(place.offset[1] - topStorey(room).top) < NEAR);
}

/** The fields that put an object at `place` in the room's space, while it is under `parent`. */
export function placeIn(level: Level, room: Room, parent: string | undefined, place: Affine): Changes {
  const inner =
    parent === room.id ? IDENTITY_AFFINE : composeAffines(invertAffine(worldAffine(level, parent)), room.world);
  return { parent, ...placementFields(composeAffines(inner, place)) };
}
