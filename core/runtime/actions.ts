import { z } from 'zod';
import { InputError } from '../input-error.ts';
import { BLAST_RADIUS, SHOT_DAMAGE, SHOT_IMPULSE } from '../techniques/behaviour.ts';
import { metres } from '../techniques/fields.ts';

/** `readonly` freezes it, and V8 gives up on making a function fast once that has read a frozen array. So it is copied. */
const vectorOf = (entry: z.ZodNumber) =>
  z
    .tuple([entry, entry, entry])
    .readonly()
    .overwrite((vector) => [vector[0], vector[1], vector[2]] as const);

const coordinate = z.number().min(-1e8).max(1e8);
const joules = z.number().min(0).max(1e18);
const newtons = z.number().min(-1e12).max(1e12);
const point = vectorOf(coordinate);
const aim = { from: point, toward: point };

/** Everything that can be done to a world. A script adds `at`, in seconds, to each. */
export const actionSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('shot'),
    ...aim,
    impulse: z.number().min(0).max(1e9).default(SHOT_IMPULSE),
    damage: joules.default(SHOT_DAMAGE),
  }),
  z.object({
    type: z.literal('blast'),
    center: point,
    radius: metres.default(BLAST_RADIUS),
    damage: joules.optional(),
  }),
  z.object({
    type: z.literal('throw'),
    ...aim,
    mass: z.number().min(0.01).max(1e7).default(50),
    speed: z.number().min(0).max(1000).default(30),
  }),
  z.object({ type: z.literal('remove'), object: z.string() }),
  z.object({ type: z.literal('repair'), object: z.string(), amount: z.number().min(0).max(1).default(1) }),
  z.object({ type: z.literal('demolish'), object: z.string() }),
  z.object({ type: z.literal('signal'), signal: z.string() }),
  z.object({ type: z.literal('visit'), point }),
  z.object({
    type: z.literal('push'),
    point,
    force: vectorOf(newtons),
    seconds: z.number().min(0).max(1e6).default(1),
  }),
]);

/** As a caller writes it: fields with defaults may be left out. */
export type Action = z.input<typeof actionSchema>;
export type FullAction = z.output<typeof actionSchema>;

/** Fields are read by name, as they may be getters of a game's own class. */
const FIELDS = [...new Set(actionSchema.options.flatMap(({ shape }) => Object.keys(shape)))];

/** Zod is shown copies of the vectors. It may box their numbers, and V8 would then box those of all that are made in the same place. */
export function readAction(action: Action): z.ZodSafeParseResult<FullAction> {
  if (typeof action !== 'object' || action === null)
    throw new InputError(`${String(action)} is not an action. Give an object with a type, such as "shot".`);
  const entries = FIELDS.filter((key) => key in action).map((key) => {
    const value: unknown = Reflect.get(action, key);
    return [key, Array.isArray(value) ? Array.from(value) : value];
  });
  return actionSchema.safeParse(Object.fromEntries(entries));
}

export interface Script {
  readonly seconds: number;
  readonly actions: readonly (Action & { readonly at: number })[];
}
