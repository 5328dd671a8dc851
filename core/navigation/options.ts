import { z } from 'zod';
import type { Bounds } from '../geometry/bounds.ts';
import { InputError } from '../input-error.ts';

export interface NavigationOptions {
  /** Where agents may go. By default, the level and 10 m all round it. */
  readonly bounds?: Bounds;
  /** Of the agents, in metres. By default those of a `Walker`: 0.3, 1.8, and steps of 0.4. */
  readonly radius?: number;
  readonly height?: number;
  readonly climb?: number;
  /** The steepest ground that they walk on, in degrees. 45 by default. */
  readonly slope?: number;
  /** The finest detail, in metres. By default a third of `radius`, which finds the way through a door. */
  readonly cellSize?: number;
  /** The most steps of work in one `update`. A tile of open ground takes 8. By default 2. */
  readonly budget?: number;
  /** The game's own ground and obstacles that reach into a box, as triangles that are anticlockwise from outside. */
  readonly geometry?: (bounds: Bounds) => { positions: ArrayLike<number>; indices: ArrayLike<number> } | undefined;
}

const settingsSchema = z
  .object({
    radius: z.number().min(0.03).max(100).default(0.3),
    height: z.number().positive().default(1.8),
    climb: z.number().min(0).default(0.4),
    slope: z.number().positive().lt(90).default(45),
    cellSize: z.number().min(0.01).optional(),
    budget: z.union([z.int().positive(), z.literal(Infinity)]).default(2),
  })
  .refine(({ radius, cellSize = radius }) => radius <= 32 * cellSize, 'cellSize must be at least 1/32 of radius')
  .transform(({ cellSize, ...rest }) => ({ ...rest, cellSize: cellSize ?? rest.radius / 3 }));

/** @internal */
export type Settings = z.output<typeof settingsSchema>;

/** @internal */
export function settingsOf(options: NavigationOptions): Settings {
  const { data, error } = settingsSchema.safeParse(options);
  if (error) throw new InputError(`createNavigation: ${z.prettifyError(error)}`);
  return data;
}
