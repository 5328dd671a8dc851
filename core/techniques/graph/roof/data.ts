import { z } from 'zod';
import type { Asset } from '../../../structure/asset.ts';

const row = z.int().min(0);

/** A length of wall plate, with the timbers that come down when it does. */
const bay = z.object({
  plate: row,
  length: z.number().positive(),
  carried: z.array(row),
  /** Parts of ties, which would prop it against the far side. They splinter. */
  struts: z.array(row),
});

/** A side that the roof's weight rests on: its bays in order, and the metres of wall that it can lose in one place. */
const eave = z.object({ bays: z.array(bay), bridges: z.number().min(0) });

export const roofData = z.object({ eaves: z.array(eave).optional() });

export type Bay = z.output<typeof bay>;
export type Eave = z.output<typeof eave>;
export type RoofData = z.output<typeof roofData>;

export function isRoof({ technique, data }: Asset): boolean {
  return technique === 'graph' && (data as RoofData).eaves !== undefined;
}

export function eavesFit({ parts, data: { eaves = [] } }: Asset<RoofData>): boolean {
  return eaves.every(({ bays }) =>
    bays.every(({ plate, carried, struts }) => [plate, ...carried, ...struts].every((part) => part < parts.count)),
  );
}
