import { affineFrom, composeAffines } from '../../../geometry/affine.ts';
import { InputError } from '../../../input-error.ts';
import { MOST_OPENINGS } from '../../../techniques/fields.ts';
import type { Level } from '../../level.ts';
import { changeObjects, setFields, type Changes } from '../fields.ts';
import { findObject, withDescendants } from '../hierarchy.ts';
import { addWithMembers } from '../joints.ts';
import type { Addition } from '../objects.ts';
import { placeUnder, positionField } from '../placement.ts';
import { fittingFields, fittingMembers, memberShapes, type Fitting } from './members.ts';
import { fittingsIn, fittingType, holderOf, memberOf, seatOf } from './seats.ts';
import { facingWall, isSameGap, roomFor, turnToFace, wallOf, withinSizes, type Gap, type Wall } from './walls.ts';

/** Over the floor, in metres. */
export const SILL_HEIGHT = 0.9;

/** The middle of a fitting's lower edge, in the space of `facingWall`. By default a window has a sill, and a door none. */
export interface WallSpot {
  readonly x: number;
  readonly y?: number;
  /** Puts a door's hinge on the other side. */
  readonly flipped?: boolean;
}

export function noRoom(type: string, wall: string): InputError {
  return new InputError(
    `There is no room for that ${type} in "${wall}". Make the wall larger, or take an opening out.`,
  );
}

/** The opening that a fitting would get: the nearest free one. Its size is in metres, whatever the wall's scale. */
export function gapFor(wall: Wall, fitting: Fitting, { x, y }: WallSpot, ignored = -1): Gap | undefined {
  const [across, up] = wall.stretch;
  const { type, arched } = fitting;
  const width = fitting.width / across;
  const height = Math.max(fitting.height / up, arched ? 0.6 * width : 0);
  const others = wall.openings.filter((_, index) => index !== ignored);
  if (others.length >= MOST_OPENINGS) return undefined;
  return roomFor(wall, { x, y: y ?? (type === 'door' ? 0 : SILL_HEIGHT / up), width, height, arched }, others);
}

export function openingsAsWritten(level: Level, wall: string): Changes[] {
  const { openings } = findObject(level, wall)!;
  return Array.isArray(openings) ? openings : [];
}

export function withOpenings(level: Level, wall: string, openings: readonly Changes[]): Level {
  return setFields(level, [wall], { openings: openings.length > 0 ? openings : undefined });
}

function placement({ x, y }: Gap, flipped = false): Changes {
  return { ...positionField([x, y, 0]), rotation: flipped ? [0, 180, 0] : undefined, scale: undefined };
}

/** Cuts an opening as near to `spot` as there is room, and fills it. Throws where the wall has no room. */
export function addFitting(level: Level, wallId: string, fitting: Fitting, spot: WallSpot): Addition {
  const wall = facingWall(level, wallId);
  if (!wall)
    throw new InputError(`"${wallId}" cannot take a ${fitting.type}. Choose a flat wall or block that is fixed.`);
  const gap = gapFor(wall, fitting, spot);
  if (!gap) throw noRoom(fitting.type, wallId);
  const cut = withOpenings(turnToFace(level, wall), wallId, [...openingsAsWritten(level, wallId), gap]);
  return fillGap(cut, wall, gap, fitting.type, spot.flipped);
}

/** Makes a fitting to the size of an opening that the wall has already. */
export function fillGap(level: Level, wall: Wall, gap: Gap, type: Fitting['type'], flipped = false): Addition {
  const fitting = { ...gap, type };
  const group = { id: type, kind: 'group', parent: wall.id, ...placement(gap, flipped), ...fittingFields(fitting) };
  return addWithMembers(level, group, fittingMembers(fitting, wall.size[2], wall.stretch));
}

/** The empty opening at a point of the wall, if a fitting could have it as it is. */
export function emptyGapAt(level: Level, wall: Wall, x: number, y: number): Gap | undefined {
  const filled = new Set(fittingsIn(level, wall.id).map(({ id }) => seatOf(level, id)?.index));
  return wall.openings.find((gap, index) => {
    const holds = 2 * Math.abs(x - gap.x) < gap.width && y > gap.y && y < gap.y + gap.height;
    const usable = holds && !filled.has(index) && gap.depth === undefined && roomFor(wall, withinSizes(wall, gap), []);
    return usable && isSameGap(usable, gap);
  });
}

/** Puts a fitting's group in a gap. With `reshape`, its members take the gap's size, and keep their other fields. */
export function seatFitting(level: Level, id: string, wall: Wall, gap: Gap, flipped: boolean, reshape: boolean): Level {
  const group = findObject(level, id)!;
  const local = affineFrom([gap.x, gap.y, 0], [0, flipped ? 180 : 0, 0], [1, 1, 1]);
  const changes = new Map<string, Changes>();
  const isNested = group.parent !== wall.id && holderOf(level, id) === wall.id;
  changes.set(
    id,
    isNested
      ? placeUnder(level, group, group.parent, composeAffines(wall.world, local))
      : { parent: wall.id, ...placement(gap, flipped) },
  );
  const shapes = reshape ? memberShapes({ ...gap, type: fittingType(group)! }, wall.size[2], wall.stretch) : {};
  for (const [stem, shape] of Object.entries(shapes)) {
    const member = memberOf(level, id, stem);
    if (member) changes.set(member.id, shape);
  }
  return changeObjects(level, (object) => changes.get(object.id));
}

function closeOpening(level: Level, id: string): Level {
  const { wall, index = -1 } = seatOf(level, id) ?? {};
  return wall && index >= 0
    ? withOpenings(level, wall.id, openingsAsWritten(level, wall.id).toSpliced(index, 1))
    : level;
}

/** A fitting's kind and its size in metres. */
export function fittingOf(level: Level, id: string): Fitting | undefined {
  const seat = seatOf(level, id);
  if (!seat) return undefined;
  const [across, up] = seat.wall?.stretch ?? [1, 1];
  return { type: seat.type, width: seat.gap.width * across, height: seat.gap.height * up, arched: seat.gap.arched };
}

/** Takes a fitting to a spot on its own wall or another. Does nothing where that has no room. */
export function moveFitting(level: Level, id: string, wallId: string, spot: WallSpot): Level {
  const [seat, wall] = [seatOf(level, id), facingWall(level, wallId)];
  if (!seat || !wall || withDescendants(level, [id]).has(wallId)) return level;
  const isHome = seat.wall?.id === wallId && seat.index >= 0;
  const gap = gapFor(wall, fittingOf(level, id)!, spot, isHome ? seat.index : -1);
  if (!gap) return level;
  const written = openingsAsWritten(level, wallId);
  const cut = isHome
    ? withOpenings(level, wallId, written.with(seat.index, { ...written[seat.index], ...gap }))
    : withOpenings(turnToFace(closeOpening(level, id), wall), wallId, [...written, gap]);
  return seatFitting(cut, id, wallOf(cut, wallId)!, gap, spot.flipped ?? seat.flipped, !isHome);
}
