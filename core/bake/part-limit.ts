import { splitAffine } from '../geometry/affine.ts';
import { InputError } from '../input-error.ts';
import type { Problem, ResolvedLevel, ResolvedObject } from '../level/level.ts';
import { LIMITS } from '../limits.ts';
import type { PartCounter, Technique } from '../techniques/contract.ts';
import { techniqueOf } from './bake-object.ts';

/** The object with which the parts that the level asks for pass the limit. The bake counts again, exactly. */
export async function firstPastPartLimit({ objects, materials }: ResolvedLevel): Promise<ResolvedObject | undefined> {
  const counters = new Map<Technique | undefined, PartCounter | undefined>();
  const material = (id: string) => materials.get(id)!;
  let total = 0;
  for (const object of objects) {
    const technique = techniqueOf(object);
    if (!counters.has(technique)) counters.set(technique, await technique?.loadPartCounter?.());
    const { kind, fields, world } = object;
    try {
      total += counters.get(technique)?.({ kind, fields, stretch: splitAffine(world).stretch, material }) ?? 0;
    } catch (error) {
      // The bake reports it, and leaves the object out.
      if (!(error instanceof InputError)) throw error;
    }
    if (total > LIMITS.parts) return object;
  }
  return undefined;
}

export function tooManyParts({ id }: ResolvedObject): Problem {
  const limit = LIMITS.parts.toLocaleString('en');
  const message = `with it the level passes the limit of ${limit} parts. Remove objects, or give them fewer pieces.`;
  return { severity: 'error', code: 'over-limit', message, object: id };
}
