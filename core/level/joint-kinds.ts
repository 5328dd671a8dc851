import { z } from 'zod';
import type { HingeFields, RopeFields } from '../structure/joint-entities.ts';
import type { Kind } from '../techniques/contract.ts';
import { coordinate, field, metres } from '../techniques/fields.ts';

const degrees = z.number().min(-360).max(360);
const point = z.tuple([coordinate, coordinate, coordinate]);

const strength = field(z.number().min(0).max(1e15).optional(), {
  title: 'Strength',
  description: 'The force that tears it. Without one, it never tears.',
  unit: 'N',
  absent: 'Never tears',
});

const hingeFields = z.object({
  a: field(z.string(), { title: 'Turns', description: 'The object or group that swings.', widget: 'object' }),
  b: field(z.string().optional(), {
    title: 'Held by',
    description: 'The object or group that it swings on. Without one, the ground.',
    absent: 'The ground',
    widget: 'object',
  }),
  limits: field(z.tuple([degrees.meta({ title: 'Least' }), degrees.meta({ title: 'Most' })]).optional(), {
    title: 'Limits',
    description: 'The least and the most that it turns from where it starts. Without them, it turns freely.',
    unit: '°',
    absent: 'Free',
  }),
  strength,
});

const ropeFields = z.object({
  a: field(z.string(), { title: 'Holds', description: 'The object or group that hangs on it.', widget: 'object' }),
  b: field(z.string().optional(), {
    title: 'Held by',
    description: 'The object or group that it hangs from. Without one, a fixed point.',
    absent: 'A fixed point',
    widget: 'object',
  }),
  from: field(point.default([0, 0, 0]), {
    title: 'From',
    description: "Where it is tied to what it holds, in the rope's own space.",
    unit: 'm',
  }),
  to: field(point.default([0, 2, 0]), {
    title: 'To',
    description: "Where it hangs from, in the rope's own space.",
    unit: 'm',
  }),
  length: field(metres.optional(), {
    title: 'Length',
    description: 'By default, the distance between its ends. A longer rope starts slack.',
    unit: 'm',
  }),
  strength,
});

export const JOINT_KINDS: readonly [Kind<'hinge', HingeFields>, Kind<'rope', RopeFields>] = [
  {
    name: 'hinge',
    title: 'Hinge',
    description: "Lets an object turn about the hinge's own y axis, on another object or on the ground.",
    fields: hingeFields,
    presets: [],
  },
  {
    name: 'rope',
    title: 'Rope',
    description: 'Keeps an object within its length of another object, or of a fixed point.',
    fields: ropeFields,
    presets: [],
  },
];

export function isJoint({ kind }: { readonly kind: string }): boolean {
  return kind === 'hinge' || kind === 'rope';
}
