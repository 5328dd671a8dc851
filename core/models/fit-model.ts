import { diagonal, IDENTITY_MATRIX, multiplyMatrices, type Affine, type Mat3 } from '../geometry/affine.ts';
import type { Bounds } from '../geometry/bounds.ts';
import { scale, ZERO, type Vec3 } from '../geometry/vector.ts';
import { InputError } from '../input-error.ts';
import { modelBounds } from './measure-model.ts';
import type { Model } from './model.ts';
import { transformModel } from './transform-model.ts';

export interface ModelFit {
  /** Metres. Takes the place of `unit`. */
  readonly height?: number;
  readonly pivot: 'base' | 'file';
  /** Metres to each unit of the imported model. */
  readonly unit?: number;
  readonly up: 'y' | 'z';
}

/** A height below this share of the width is only the rounding of a turned plane. */
const FLAT = 1e-6;

const Z_UP_TO_Y_UP: Mat3 = [
  [1, 0, 0],
  [0, 0, -1],
  [0, 1, 0],
];

/** Turns a model upright, scales it, and puts the centre of its box's base on the origin. */
export function fitModel(model: Model, fit: ModelFit, measured = model.meshes): Model {
  return transformModel(model, fittingTransform(modelBounds({ meshes: measured }), fit));
}

function fittingTransform(box: Bounds, { height, pivot, unit = 1, up }: ModelFit): Affine {
  const min: Vec3 = up === 'z' ? [box.min[0], box.min[2], -box.max[1]] : box.min;
  const max: Vec3 = up === 'z' ? [box.max[0], box.max[2], -box.min[1]] : box.max;
  if (height !== undefined && !(max[1] - min[1] > FLAT * Math.max(max[0] - min[0], max[2] - min[2]))) {
    throw new InputError('the model is flat, so it cannot be scaled to a height. Clear "height", or change "up".');
  }
  const factor = height === undefined ? unit : height / (max[1] - min[1]);
  const base: Vec3 = [(min[0] + max[0]) / 2, min[1], (min[2] + max[2]) / 2];
  return {
    linear: multiplyMatrices(diagonal([factor, factor, factor]), up === 'z' ? Z_UP_TO_Y_UP : IDENTITY_MATRIX),
    offset: pivot === 'base' ? scale(base, -factor) : ZERO,
  };
}
