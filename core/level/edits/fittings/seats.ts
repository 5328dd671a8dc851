import { applyAffine, composeAffines, IDENTITY_AFFINE, invertAffine, type Affine } from '../../../geometry/affine.ts';
import { length, type Vec3 } from '../../../geometry/vector.ts';
import { checkObject } from '../../check-object.ts';
import { isRecord } from '../../json-text.ts';
import type { Level, LevelObject } from '../../level.ts';
import { ancestorsOf, childrenOf, findObject } from '../hierarchy.ts';
import type { ObjectDraft } from '../objects.ts';
import { worldAffine } from '../placement.ts';
import type { Fitting } from './members.ts';
import { isSameGap, wallOf, type Gap, type Wall } from './walls.ts';

/**
 * A fitting as the level has it. Nothing stores its size or which opening is its own: it is as large as its frame, and
 * its opening is the one that the frame fills. So equal walls still share a bake, and a file cannot contradict itself.
 */
export interface Seat {
  readonly id: string;
  readonly type: Fitting['type'];
  /** Absent where it stands free. */
  readonly wall?: Wall;
  /** What its frame fills, in the wall's space. */
  readonly gap: Gap;
  /** Among the wall's openings, or -1. */
  readonly index: number;
  /** It is turned round, which puts a door's hinge on the other side. */
  readonly flipped: boolean;
}

export function fittingType({ kind, properties }: ObjectDraft): Fitting['type'] | undefined {
  const type = kind === 'group' && isRecord(properties) ? properties.fitting : undefined;
  return type === 'window' || type === 'door' ? type : undefined;
}

/** Copies keep the stem of an id. */
export function memberOf(level: Level, id: string, stem: string): LevelObject | undefined {
  return childrenOf(level, id).find((child) => child.id.replace(/-\d+$/, '') === stem);
}

/** The window or door that the object is, or is a member of. */
export function fittingAround(level: Level, id: string): LevelObject | undefined {
  const object = findObject(level, id);
  return [object, findObject(level, object?.parent)].find((each) => each && fittingType(each));
}

/** The nearest object above it that is no group. */
export function holderOf(level: Level, id: string): string | undefined {
  return ancestorsOf(level, id).find(({ kind }) => kind !== 'group')?.id;
}

/** The windows and doors under a wall. */
export function fittingsIn(level: Level, wall: string): LevelObject[] {
  const groups = new Set(childrenOf(level, wall).filter(({ kind }) => kind === 'group'));
  for (const group of groups)
    for (const child of childrenOf(level, group.id)) if (child.kind === 'group') groups.add(child);
  return [...groups].filter(fittingType);
}

/** The middle of a fitting's frame, and what the frame fills, in the space that `world` places. */
export function measureFrame(
  level: Level,
  id: string,
  world: Affine = IDENTITY_AFFINE,
): { center: Vec3; gap: Gap; flipped: boolean } | undefined {
  const frame = memberOf(level, id, 'frame');
  const fields = frame?.kind === 'block' ? checkObject(frame).fields : undefined;
  if (!frame || !fields) return undefined;
  const size = fields.size as Vec3;
  const arched = fields.shape === 'prism';
  const up = arched ? 2 : 1;
  const local = composeAffines(invertAffine(world), worldAffine(level, frame.id));
  const [width, height] = [0, up].map((axis) => size[axis] * length(local.linear[axis]));
  const center = applyAffine(local, [0, size[1] / 2, 0]);
  const gap = { x: center[0], y: center[1] - height / 2, width, height, arched };
  return { center, gap, flipped: local.linear[0][0] < 0 };
}

export function seatOf(level: Level, id: string): Seat | undefined {
  const object = findObject(level, id);
  const type = object && fittingType(object);
  if (!type) return undefined;
  const wall = wallOf(level, holderOf(level, id));
  const frame = measureFrame(level, id, wall?.world);
  if (!frame) return undefined;
  const { gap, flipped } = frame;
  return { id, type, wall, gap, flipped, index: wall?.openings.findIndex((each) => isSameGap(gap, each)) ?? -1 };
}
