import { z } from 'zod';
import { LIMITS } from '../../limits.ts';
import type { Kind } from '../contract.ts';
import { field, materialField, metres, sizeField } from '../fields.ts';

export const DEFAULT_PIECES = 150;

const namesField = (title: string, fate: string) =>
  field(z.array(z.string()).max(1000).default([]), {
    title,
    description: `Names of the model's materials or nodes that ${fate}. A * stands for any letters.`,
  });

export const modelFields = z.object({
  pieces: field(z.number().int().min(0).max(LIMITS.piecesInObject).optional(), {
    title: 'Pieces',
    description: `The number of automatic blobs; 0 leaves only placed ones. By default ${DEFAULT_PIECES}, or 0 where blobs are placed.`,
  }),
  material: materialField('concrete', 'Gives the chunks their weight, and broken faces their look.'),
  wall: field(metres.default(0.2), {
    title: 'Wall',
    description: 'It weighs as a hollow shell of this thickness. Make it half the width of the model to weigh a solid.',
    unit: 'm',
  }),
  demolition: field(z.enum(['burnable', 'static']).default('burnable'), {
    title: 'Demolition',
    description: 'What is not marked otherwise: burnable parts char and slide down, static ones dissolve.',
  }),
  burnable: namesField('Burnable', 'char and slide down'),
  static: namesField('Static', 'dissolve'),
  atlasSize: field(z.number().int().min(32).max(LIMITS.atlasSide).default(512), {
    title: 'Atlas size',
    description: 'The side of the texture that holds the chunk ids.',
    unit: 'px',
    advanced: true,
  }),
});
export type ModelFields = z.output<typeof modelFields>;

const coordinate = z.number().min(-1e6).max(1e6);

export const blobFields = z.object({
  shape: field(z.enum(['box', 'sphere', 'hull']).default('box'), {
    title: 'Shape',
    description: 'A box or a sphere fills its size; a hull wraps its points.',
  }),
  size: sizeField([1, 1, 1], 'Of a box or a sphere.'),
  priority: field(z.number().min(-1e6).max(1e6).default(0), {
    title: 'Priority',
    description: 'Where blobs overlap, the higher priority wins, and then the one listed first.',
  }),
  demolition: field(z.enum(['model', 'burnable', 'static']).default('model'), {
    title: 'Demolition',
    description: 'Whether its chunk chars and slides down, dissolves, or does as the model says.',
  }),
  points: field(
    z
      .array(z.tuple([coordinate, coordinate, coordinate]))
      .max(4096)
      .default([]),
    {
      title: 'Points',
      description: "Of a hull, from the blob's position.",
      unit: 'm',
      advanced: true,
    },
  ),
});
export type BlobFields = z.output<typeof blobFields>;
export type AlphaClipFields = { model: ModelFields; blob: BlobFields };

export const BLOB_KIND: Kind<'blob', BlobFields> = {
  name: 'blob',
  title: 'Blob',
  description: 'A convex volume that marks one chunk of the alpha-clip model that is its parent.',
  fields: blobFields,
  attached: true,
  presets: [],
};
