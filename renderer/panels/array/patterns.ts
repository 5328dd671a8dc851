import { z } from 'zod';
import {
  boundsCenter,
  boundsSize,
  field,
  gridArray,
  linearArray,
  radialArray,
  type Addition,
  type Bounds,
  type Level,
} from '../../../core/authoring.ts';
import type { Fields } from '../fields/binding.ts';

export interface ArrayPattern {
  readonly title: string;
  readonly fields: z.ZodObject;
  apply(level: Level, ids: readonly string[], value: Fields): Addition;
}

const count = z.int().min(1).max(10_000);
const coordinate = z.number().min(-1e6).max(1e6);

function metres(value: readonly number[], title: string, description: string) {
  const [x, y, z3] = value.map((entry) => Math.round(entry * 1000) / 1000);
  return field(z.tuple([coordinate, coordinate, coordinate]).default([x, y, z3]), { title, description, unit: 'm' });
}

function total(value: number) {
  return field(count.default(value), { title: 'Count', description: 'The original included.' });
}

function pattern<Schema extends z.ZodObject>(
  title: string,
  fields: Schema,
  make: (level: Level, ids: readonly string[], value: z.output<Schema>) => Addition,
): ArrayPattern {
  return { title, fields, apply: (level, ids, value) => make(level, ids, fields.parse(value)) };
}

/** The defaults suit what is being copied: a row with gaps, and storeys that stack flush. */
export function arrayPatterns(bounds: Bounds): ArrayPattern[] {
  const [width, height, depth] = boundsSize(bounds);
  const [across, deep] = [width, depth].map((side) => Math.ceil(side + 1));
  const [x, , zCenter] = boundsCenter(bounds);
  const linear = z.object({ count: total(4), step: metres([across, 0, 0], 'Step', 'From one copy to the next.') });
  const stack = z.object({
    count: total(3),
    rise: field(
      z
        .number()
        .min(-1e6)
        .max(1e6)
        .default(Math.round(height * 1e6) / 1e6),
      { title: 'Rise', description: 'From one storey to the next. By default they stand flush.', unit: 'm' },
    ),
  });
  const grid = z.object({
    counts: field(z.tuple([count, count, count]).default([3, 1, 3]), {
      title: 'Count',
      description: 'Along each axis, the original included.',
    }),
    steps: metres([across, height, deep], 'Step', 'From one copy to the next, along each axis.'),
  });
  const radial = z.object({
    count: total(8),
    center: metres([x, 0, zCenter - 2 * across], 'Centre', 'Of the circle, which is level.'),
    degrees: field(z.number().min(-360).max(360).default(360), {
      title: 'Sweep',
      description: 'Less than a full turn makes an arc.',
      unit: '°',
    }),
  });
  return [
    pattern('Linear', linear, (level, ids, value) => linearArray(level, ids, value.count, value.step)),
    pattern('Grid', grid, (level, ids, value) => gridArray(level, ids, value.counts, value.steps)),
    pattern('Radial', radial, (level, ids, value) => radialArray(level, ids, value.count, value.center, value.degrees)),
    pattern('Stack', stack, (level, ids, value) => linearArray(level, ids, value.count, [0, value.rise, 0])),
  ];
}
