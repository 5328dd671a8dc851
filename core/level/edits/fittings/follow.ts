import { applyAffine, invertAffine } from '../../../geometry/affine.ts';
import { distance } from '../../../geometry/vector.ts';
import type { Opening } from '../../../techniques/fields.ts';
import { missingFrom } from '../../changed-rows.ts';
import type { Level, LevelObject } from '../../level.ts';
import { changeObjects, type Changes } from '../fields.ts';
import { childrenOf, findObject } from '../hierarchy.ts';
import { deleteObjects } from '../objects.ts';
import { placeUnder, worldAffine } from '../placement.ts';
import { noRoom, openingsAsWritten, seatFitting, withOpenings } from './place.ts';
import {
  fittingAround,
  fittingsIn,
  fittingType,
  holderOf,
  measureFrame,
  memberOf,
  seatOf,
  type Seat,
} from './seats.ts';
import { facingWall, isSameGap, roomFor, turnToFace, wallOf, withinSizes, type Gap, type Wall } from './walls.ts';

/** A fitting, the opening that is its own or -1, and where the edit wants the two. */
interface Claim {
  readonly seat: Seat;
  readonly was?: Seat;
  readonly index: number;
  readonly wanted: Gap;
}

/** What is in one level and not in the other, of both. */
function touchedObjects(before: Level, after: Level): [Level, LevelObject][] {
  const only = (level: Level, other: Level): [Level, LevelObject][] =>
    missingFrom(level.objects, other.objects).map((object) => [level, object]);
  return [...only(before, after), ...only(after, before)];
}

/** One that was pasted, or taken from under its wall, goes to the wall that it lies in. */
function adopt(level: Level, id: string, isNew: boolean): Level {
  const [group, frame] = [findObject(level, id), measureFrame(level, id)];
  if (!group || !frame || wallOf(level, holderOf(level, id))) return level;
  for (const object of level.objects) {
    const wall = fittingAround(level, object.id) ? undefined : facingWall(level, object.id);
    if (!wall) continue;
    const [x, y, z] = applyAffine(invertAffine(wall.world), frame.center);
    if (2 * Math.abs(x) > wall.size[0] || y < 0 || y > wall.size[1] || 2 * Math.abs(z) > wall.size[2]) continue;
    const { gap } = measureFrame(level, id, wall.world)!;
    // One that is only dragged through a full wall stays free, but a pasted one is refused there.
    if (!roomFor(wall, gap, isNew ? [] : wall.openings.filter((each) => !isSameGap(gap, each)))) continue;
    const turned = turnToFace(level, wall);
    const fields = placeUnder(turned, group, wall.id, worldAffine(level, id));
    return changeObjects(turned, (each) => (each.id === id ? fields : undefined));
  }
  return level;
}

/** Pairs the wall's fittings with its openings. `lost` are those whose openings the edit took out. */
function claimOpenings(wall: Wall, seats: readonly Seat[], former: ReadonlyMap<string, Seat>) {
  const taken = new Set<number>();
  const freeLike = (gap: Gap): number => wall.openings.findIndex((each, at) => !taken.has(at) && isSameGap(gap, each));
  const hasStayed = ({ id, gap }: Seat): boolean => former.has(id) && isSameGap(former.get(id)!.gap, gap);
  const claims: Claim[] = [];
  const parted: Seat[] = [];
  // A copy lies in the opening of its original, which keeps it.
  for (const seat of seats.toSorted((a, b) => Number(hasStayed(b)) - Number(hasStayed(a)))) {
    const index = freeLike(seat.gap);
    taken.add(index);
    if (index < 0) parted.push(seat);
    else claims.push({ seat, was: former.get(seat.id), index, wanted: wall.openings[index] });
  }
  const lost: string[] = [];
  for (const seat of parted) {
    const was = former.get(seat.id);
    const kept = was ? freeLike(was.gap) : -1;
    const isEdited =
      was?.wall?.openings.length === wall.openings.length &&
      !taken.has(was.index) &&
      wall.openings[was.index].through !== 'y';
    const index = kept < 0 && isEdited ? was.index : kept;
    taken.add(index);
    if (index < 0 && hasStayed(seat)) lost.push(seat.id);
    else claims.push({ seat, was, index, wanted: index === kept ? seat.gap : wall.openings[index] });
  }
  return { claims, lost, freeLike };
}

/** Ungrouping a fitting, or making a prefab of it, leaves its contents in the opening. */
function isStillFilled(before: Level, after: Level, { id, wall }: Seat): boolean {
  const frame = memberOf(before, id, 'frame')!.id;
  const isNewInstance = (object: LevelObject): boolean => object.kind === 'instance' && !findObject(before, object.id);
  return (findObject(after, frame) && !fittingAround(after, frame)) || childrenOf(after, wall!.id).some(isNewInstance);
}

function followInWall(before: Level, after: Level, wall: Wall): Level {
  const seatsIn = (level: Level): Seat[] => fittingsIn(level, wall.id).flatMap(({ id }) => seatOf(level, id) ?? []);
  const former = new Map(seatsIn(before).flatMap((seat) => (seat.index < 0 ? [] : [[seat.id, seat]])));
  const old = wallOf(before, wall.id);
  const { claims, lost, freeLike } = claimOpenings(wall, seatsIn(after), former);
  const written: (Changes | undefined)[] = [...openingsAsWritten(after, wall.id)];
  const obstacles: (Opening | undefined)[] = [...wall.openings];
  const close = (index: number): void => void (index >= 0 && (written[index] = obstacles[index] = undefined));
  for (const was of former.values()) if (!isStillFilled(before, after, was)) close(freeLike(was.gap));

  const isResized = !old || distance(old.size, wall.size) > 0 || old.shape !== wall.shape;
  const fits = (gap: Gap): boolean => isSameGap(roomFor(wall, gap, []) ?? { ...gap, x: Infinity }, gap);
  const staysPut = ({ seat, was, index, wanted }: Claim): boolean =>
    index >= 0 &&
    isSameGap(seat.gap, wall.openings[index]) &&
    (was && isSameGap(was.gap, wanted) && !isResized ? true : fits(wanted));
  const moving = new Set(claims.filter((claim) => !staysPut(claim)));
  for (const { index } of moving) close(index);

  let level = after;
  for (const claim of claims) {
    const { seat, was, index, wanted } = claim;
    const others = moving.has(claim) ? obstacles.filter((each) => each !== undefined) : [];
    const gap = !moving.has(claim)
      ? wanted
      : (roomFor(wall, was && !hasSizeOf(was.gap, wanted) ? withinSizes(wall, wanted) : wanted, others) ??
        (was && roomFor(wall, was.gap, others)));
    if (!gap && !was && old && !isResized) throw noRoom(seat.type, wall.id);
    if (!gap) {
      lost.push(seat.id);
      continue;
    }
    if (moving.has(claim)) {
      const row = index < 0 ? written.length : index;
      written[row] = { ...openingsAsWritten(after, wall.id)[index], ...gap };
      obstacles[row] = gap;
    }
    const isCopy = !findObject(before, seat.id) && (!old || !moving.has(claim));
    const keepsMembers =
      hasSizeOf(seat.gap, gap) &&
      (isCopy ||
        (was !== undefined &&
          hasSizeOf(was.gap, gap) &&
          old?.size[2] === wall.size[2] &&
          memberOf(before, seat.id, 'frame') === memberOf(after, seat.id, 'frame')));
    level = seatFitting(level, seat.id, wall, gap, seat.flipped, !keepsMembers);
  }
  if (claims.length === 0 && former.size === 0) return level;
  return deleteObjects(
    withOpenings(
      level,
      wall.id,
      written.filter((each) => each !== undefined),
    ),
    lost,
  );
}

function hasSizeOf(a: Gap, b: Gap): boolean {
  return isSameGap({ ...a, x: b.x, y: b.y }, b);
}

/**
 * Completes any edit, from `before` to `after`, so that each window and door is in its opening: whichever of the two
 * was moved, resized, copied or deleted, the other follows. One that its wall has become too small for is deleted, and
 * a copy that has no room throws. Gives `after` itself where there is nothing to do.
 */
export function keepFittings(before: Level, after: Level): Level {
  if (before.objects === after.objects || ![before, after].some(({ objects }) => objects.some(fittingType)))
    return after;
  const walls = new Set<string | undefined>();
  const fittings = new Set<string>();
  for (const [level, { id, kind }] of touchedObjects(before, after)) {
    const fitting = fittingAround(level, id)?.id;
    if (fitting) fittings.add(fitting);
    walls.add(fitting || kind === 'group' ? holderOf(level, fitting ?? id) : id);
  }
  let level = after;
  for (const id of fittings) {
    const group = findObject(level, id);
    if (!group || !fittingType(group)) continue;
    const hasLostFrame = memberOf(before, id, 'frame') && !memberOf(level, id, 'frame');
    level = hasLostFrame ? deleteObjects(level, [id]) : adopt(level, id, !findObject(before, id));
    walls.add(holderOf(level, id));
  }
  for (const id of walls) {
    const hasFittings = id !== undefined && [before, level].some((each) => fittingsIn(each, id).length > 0);
    const wall = hasFittings && wallOf(level, id);
    if (wall) level = followInWall(before, level, wall);
  }
  return level;
}
