import { InputError } from '../input-error.ts';

/** As Rapier packs them: the groups that a collider is in take the high 16 bits, and those that it meets the low 16. */
export interface CollisionGroups {
  /** Parts that stand. */
  readonly standing: number;
  /** Wreckage, props, doors and thrown balls. */
  readonly wreckage: number;
  /** The ground plane, terrain and static models. */
  readonly ground: number;
  readonly heaps: number;
}

/** @internal */
const DEFAULT_GROUPS: CollisionGroups = {
  standing: 0x0001_ffff,
  wreckage: 0x0001_ffff,
  ground: 0x0004_ffff,
  heaps: 0x0004_ffff,
};

/** @internal */
export function groupsMeet(a: number, b: number): boolean {
  return ((a >>> 16) & b) !== 0 && ((b >>> 16) & a) !== 0;
}

/** @internal Throws `InputError` for groups in which the level would fall through itself. */
export function chooseGroups(chosen: Partial<CollisionGroups> = {}): CollisionGroups {
  const groups = { ...DEFAULT_GROUPS };
  const names = Object.keys(groups) as (keyof CollisionGroups)[];
  const shape = `Give an object with any of ${names.join(', ')}.`;
  if (!chosen || typeof chosen !== 'object')
    throw new InputError(`collisionGroups: ${chosen} is not an object. ${shape}`);
  for (const [name, value] of Object.entries(chosen) as [keyof CollisionGroups, number | undefined][]) {
    if (!names.includes(name)) throw new InputError(`collisionGroups: "${name}" is not known. ${shape}`);
    if (value === undefined) continue;
    // A shift into the top bit gives a negative number.
    if (value !== value >>> 0 && value !== (value | 0))
      throw new InputError(`collisionGroups.${name}: ${value} is not a whole number of 32 bits, such as 0x0001ffff.`);
    groups[name] = value >>> 0;
  }
  const missed = names.find((name) => !groupsMeet(groups.wreckage, groups[name]));
  if (missed)
    throw new InputError(
      `collisionGroups: wreckage would pass through ${missed}. Each must meet a group that the other is in.`,
    );
  return groups;
}
