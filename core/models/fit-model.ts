import {
  applyMatrix,
  diagonal,
  IDENTITY_MATRIX,
  multiplyMatrices,
  type Affine,
  type Mat3,
} from '../geometry/affine.ts';
import { boundsSize, type Bounds } from '../geometry/bounds.ts';
import { length, scale, ZERO, type Vec3 } from '../geometry/vector.ts';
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

/** In metres. Outside these, the file's unit is probably another. */
const SMALLEST_USUAL = 0.05;
const LARGEST_USUAL = 300;
/** In the model's own sizes. There, 32-bit numbers are good to a ten-thousandth of it. */
const FARTHEST_PIVOT = 1000;

const Z_UP_TO_Y_UP: Mat3 = [
  [1, 0, 0],
  [0, 0, -1],
  [0, 1, 0],
];

/**
 * Turns a model upright, scales it, and puts the centre of its box's base on the origin. Guides do not count towards
 * that box. `origin` is where in its file the model's positions are counted from.
 */
export function fitModel(model: Model, fit: ModelFit, origin = ZERO): Model {
  return transformModel(model, fittingTransform(drawnBounds(model), fit, origin));
}

export function drawnBounds({ meshes }: Model): Bounds {
  return modelBounds({ meshes: meshes.filter((mesh) => !mesh.guide) });
}

/** What is doubtful about a fit, given the model's box as it was imported. */
export function fitDoubts(box: Bounds, origin: Vec3, { height, unit, pivot }: ModelFit): string[] {
  const size = Math.max(...boundsSize(box));
  const doubts: string[] = [];
  if (height === undefined && unit === undefined && (size > LARGEST_USUAL || size < SMALLEST_USUAL)) {
    doubts.push(`it is taken to be ${Number(size.toPrecision(3))} m across, which is unusual. Set "unit" or "height".`);
  }
  if (pivot === 'file' && length(origin) > FARTHEST_PIVOT * size) {
    doubts.push('it lies so far from its origin that it loses detail. Set "pivot" to "base".');
  }
  return doubts;
}

function fittingTransform(box: Bounds, { height, pivot, unit = 1, up }: ModelFit, origin: Vec3): Affine {
  const min: Vec3 = up === 'z' ? [box.min[0], box.min[2], -box.max[1]] : box.min;
  const max: Vec3 = up === 'z' ? [box.max[0], box.max[2], -box.min[1]] : box.max;
  if (height !== undefined && !(max[1] - min[1] > FLAT * Math.max(max[0] - min[0], max[2] - min[2]))) {
    throw new InputError('the model is flat, so it cannot be scaled to a height. Clear "height", or change "up".');
  }
  const factor = height === undefined ? unit : height / (max[1] - min[1]);
  const base: Vec3 = [(min[0] + max[0]) / 2, min[1], (min[2] + max[2]) / 2];
  const linear = multiplyMatrices(diagonal([factor, factor, factor]), up === 'z' ? Z_UP_TO_Y_UP : IDENTITY_MATRIX);
  return { linear, offset: pivot === 'base' ? scale(base, -factor) : applyMatrix(linear, origin) };
}
