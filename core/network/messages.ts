import { decode, encode } from '@msgpack/msgpack';
import { z } from 'zod';
import { InputError } from '../input-error.ts';
import { actionSchema } from '../runtime/actions.ts';

// Messages are MessagePack arrays whose first item is their type.

export const PROTOCOL_VERSION = 3;
export const MessageType = { hello: 0, action: 1, welcome: 2, update: 3 } as const;

/** These are sent by index. */
export const BLOW_CAUSES = ['shot', 'blast', 'impact', 'collapse', 'demolish'] as const;
export const OBJECT_EVENTS = ['count', 'stress', 'unsupported', 'repair', 'remove', 'demolish'] as const;

/** Rows of 32-bit floats: a ball; an impact's cause, point, direction, radius and energy; a landing. */
const BALL_ROW = 4;
export const IMPACT_ROW = 9;
export const LANDING_ROW = 5;

const index = z.int().min(0);
const bytes = z.custom<Uint8Array>((value) => value instanceof Uint8Array);

function floats(row: number) {
  return bytes
    .refine((packed) => packed.length % (4 * row) === 0)
    .transform((packed) => new Float32Array(new Uint8Array(packed).buffer))
    .refine((values) => values.every(Number.isFinite));
}

function oneRow(row: number) {
  return floats(row).refine(({ length }) => length === row);
}

export function packFloats(values: ArrayLike<number>): Uint8Array {
  return new Uint8Array(new Float32Array(values).buffer);
}

const clientMessage = z.union([
  z.tuple([z.literal(MessageType.hello), index, bytes]),
  z.tuple([z.literal(MessageType.action), actionSchema]),
]);

/** What has changed since the update before. Parts that are left out are empty. */
const update = z.object({
  /** Runs of breaks with one cause: the cause, then each part as a step from the one before. */
  b: z.array(z.array(z.int())).default([]),
  /** Parts that changed holder other than by breaking: the holder, then pairs of a gap and the length of a run. */
  h: z.array(z.array(z.int())).default([]),
  /** Pairs of a part and its damage. */
  d: z.array(z.tuple([index, z.number()])).default([]),
  /** Bonds that have cracked or healed between parts that still share a holder. */
  c: z.array(index).default([]),
  /** Islands that have come to rest, exactly as the damage record has them; and the id and pivot of new ones that move. */
  i: z.array(z.array(z.number())).default([]),
  /** Corrections to the tracks of islands in motion, as `tracks.ts` writes them. */
  m: bytes.optional(),
  /** The ticks since the update before. It is there for as long as any island moves. */
  t: index.optional(),
  /** Entries of the damage record that belong to techniques. */
  r: z.array(z.tuple([index, floats(1).nullable()])).default([]),
  /** All the bars across cracks, whenever they change. One that the client has already is its index in the list before. */
  j: z.array(z.union([index, z.array(z.number())])).optional(),
  /** Cells of heaps, exactly as the damage record has them, but with 0 for an object's volume that is as it was. */
  p: z.array(z.array(z.number())).default([]),
  /** The charges and triggers that are spent, whenever that changes. */
  s: z.array(index).optional(),
  /** Events: their type, their object, and its bounds; or a signal. */
  e: z.array(z.union([z.tuple([index.max(OBJECT_EVENTS.length - 1), index, floats(6)]), z.string()])).default([]),
  /** Impacts, and thrown balls whenever they have moved. */
  x: floats(IMPACT_ROW).optional(),
  o: floats(BALL_ROW).optional(),
  /** Runs of landings, and strains: the material, then the point, and the mass and speed or the share. */
  l: z.array(z.tuple([z.string(), floats(LANDING_ROW)])).default([]),
  n: z.array(z.tuple([z.string(), oneRow(4)])).default([]),
});

const serverMessage = z.union([
  z.tuple([z.literal(MessageType.welcome), index, bytes]),
  z.tuple([z.literal(MessageType.update), index, update]),
]);

export type Update = z.output<typeof update>;
export type UpdateDraft = z.input<typeof update>;

export function writeMessage(
  message: z.input<typeof clientMessage> | z.input<typeof serverMessage>,
): Uint8Array<ArrayBuffer> {
  return encode(message, { ignoreUndefined: true });
}

export function malformedMessage(): InputError {
  return new InputError('the message is malformed.');
}

function reader<Schema extends z.ZodType>(schema: Schema): (message: Uint8Array) => z.output<Schema> {
  return (message) => {
    try {
      // An array cannot have more items than the message has bytes, so none is made larger.
      return schema.parse(decode(message, { maxArrayLength: message.length }));
    } catch {
      throw malformedMessage();
    }
  };
}

export const readClientMessage = reader(clientMessage);
export const readServerMessage = reader(serverMessage);
