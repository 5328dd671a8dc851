import {
  applyAffine,
  applyMatrix,
  composeAffines,
  diagonal,
  IDENTITY_MATRIX,
  invertAffine,
  matrixFromRotation,
  multiplyMatrices,
  transpose,
  type Affine,
  type Mat3,
} from '../../geometry/affine.ts';
import { rotationAbout } from '../../geometry/pose.ts';
import { normalize, subtract, type Vec3 } from '../../geometry/vector.ts';
import type { Level, LevelObject } from '../level.ts';
import { changed, type Changes } from './fields.ts';
import { rowOfObject, topmost, withRows } from './hierarchy.ts';
import { placeUnder, positionField, worldAffine } from './placement.ts';

export function translation(offset: Vec3): Affine {
  return { linear: IDENTITY_MATRIX, offset };
}

function about(pivot: Vec3, linear: Mat3): Affine {
  return { linear, offset: subtract(pivot, applyMatrix(linear, pivot)) };
}

export function turning(pivot: Vec3, axis: Vec3, degrees: number): Affine {
  return about(pivot, matrixFromRotation(rotationAbout(normalize(axis), degrees)));
}

/** By `factors` along `axes`, which are unit vectors at right angles. */
export function stretching(pivot: Vec3, factors: Vec3, axes: Mat3 = IDENTITY_MATRIX): Affine {
  return about(pivot, multiplyMatrices(multiplyMatrices(axes, diagonal(factors)), transpose(axes)));
}

/** The fields of an object after a motion in world space. A plain move leaves its rotation and scale as typed. */
export function movedFields(level: Level, object: LevelObject, motion: Affine): Changes {
  if (object.kind === 'weld') return {};
  const world = composeAffines(motion, worldAffine(level, object.id));
  if (motion.linear !== IDENTITY_MATRIX) return placeUnder(level, object, object.parent, world);
  return positionField(applyAffine(invertAffine(worldAffine(level, object.parent)), world.offset));
}

/** Applies a motion in world space to the objects, whatever their parents; children follow. */
export function transformObjects(
  level: Level,
  ids: readonly string[],
  motion: Affine | ((object: LevelObject) => Affine),
): Level {
  const rows = new Map<number, LevelObject>();
  for (const object of topmost(level, ids)) {
    const after = changed(object, movedFields(level, object, typeof motion === 'function' ? motion(object) : motion));
    if (after !== object) rows.set(rowOfObject(level, object.id), after);
  }
  return withRows(level, rows);
}

export function moveObjects(level: Level, ids: readonly string[], offset: Vec3): Level {
  return transformObjects(level, ids, translation(offset));
}

export function rotateObjects(level: Level, ids: readonly string[], pivot: Vec3, axis: Vec3, degrees: number): Level {
  return transformObjects(level, ids, turning(pivot, axis, degrees));
}

export function scaleObjects(level: Level, ids: readonly string[], pivot: Vec3, factors: Vec3, axes?: Mat3): Level {
  return transformObjects(level, ids, stretching(pivot, factors, axes));
}

/** In the plane through `pivot` that lies across a world axis: 0, 1 or 2 for x, y or z. */
export function mirrorObjects(level: Level, ids: readonly string[], pivot: Vec3, axis: number): Level {
  return scaleObjects(level, ids, pivot, [axis === 0 ? -1 : 1, axis === 1 ? -1 : 1, axis === 2 ? -1 : 1]);
}
