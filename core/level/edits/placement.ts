import {
  affineFrom,
  composeAffines,
  determinant,
  IDENTITY_AFFINE,
  invertAffine,
  type Affine,
  type Mat3,
} from '../../geometry/affine.ts';
import { addScaled, cross, dot, length, normalize, scale, ZERO, type Vec3 } from '../../geometry/vector.ts';
import type { Level, LevelObject } from '../level.ts';
import { tidy, type Changes } from './fields.ts';
import { ancestorsOf, findObject } from './hierarchy.ts';

const ONES: Vec3 = [1, 1, 1];
const DEGREES = 180 / Math.PI;

function vectorOr(value: unknown, otherwise: Vec3): Vec3 {
  return Array.isArray(value) && value.length === 3 && value.every(Number.isFinite)
    ? [value[0], value[1], value[2]]
    : otherwise;
}

function scaleOf(object: LevelObject): Vec3 {
  const factors = vectorOr(object.scale, ONES);
  return factors.includes(0) ? ONES : factors;
}

function localAffine(object: LevelObject): Affine {
  return affineFrom(vectorOr(object.position, ZERO), vectorOr(object.rotation, ZERO), scaleOf(object));
}

/** From the object's own space to the world. No object, no change. */
export function worldAffine(level: Level, id: string | undefined): Affine {
  const object = findObject(level, id);
  if (!object) return IDENTITY_AFFINE;
  return ancestorsOf(level, object.id).reduce(
    (inner, ancestor) => composeAffines(localAffine(ancestor), inner),
    localAffine(object),
  );
}

/** Lower for angles that are easier to read: a plain turn about y beats any tilt. */
function awkwardness([x, y, z]: Vec3): number {
  return 4 * (Math.abs(x) + Math.abs(z)) + Math.abs(y);
}

function eulerAngles([x, y, z]: Mat3): Vec3 {
  const level = Math.sqrt(x[0] * x[0] + y[0] * y[0]);
  const yaw = Math.atan2(z[0], level) * DEGREES;
  const wrap = (angle: number): number => tidy(angle - 360 * Math.ceil((tidy(angle) - 180) / 360));
  // A quarter turn about y puts the x and z axes of rotation in line, and only their sum is known.
  if (level < 1e-7) return [wrap(Math.atan2(y[2], y[1]) * DEGREES), wrap(yaw), 0];
  const pitch = Math.atan2(-z[1], z[2]) * DEGREES;
  const roll = Math.atan2(-y[0], x[0]) * DEGREES;
  const near: Vec3 = [wrap(pitch), wrap(yaw), wrap(roll)];
  const far: Vec3 = [wrap(pitch + 180), wrap(180 - yaw), wrap(roll + 180)];
  return awkwardness(far) < awkwardness(near) ? far : near;
}

function split(linear: Mat3, signs: Vec3): { rotation: Vec3; factors: Vec3 } {
  const y = normalize(scale(linear[1], signs[1]));
  const x = normalize(scale(addScaled(linear[0], y, -dot(linear[0], y)), signs[0]));
  const factor = (axis: number): number => signs[axis] * Number(length(linear[axis]).toPrecision(7));
  return { rotation: eulerAngles([x, y, cross(x, y)]), factors: [factor(0), factor(1), factor(2)] };
}

function unlessDefault(value: Vec3, standard: Vec3): Vec3 | undefined {
  return value.every((each, axis) => each === standard[axis]) ? undefined : value;
}

export function positionField([x, y, z]: Vec3): Changes {
  return { position: unlessDefault([tidy(x), tidy(y), tidy(z)], ZERO) };
}

/** The position, rotation and scale that give `local`. A shear, which they cannot hold, is left out. */
export function placementFields(local: Affine, object?: LevelObject): Changes {
  const [x, y, z] = (object ? scaleOf(object) : ONES).map(Math.sign);
  const choices: Vec3[] =
    determinant(local.linear) * x * y * z > 0
      ? [[x, y, z]]
      : [
          [-x, y, z],
          [x, y, -z],
          [x, -y, z],
        ];
  const mirrors = (factors: Vec3): number => factors.filter((factor) => factor < 0).length;
  const { rotation, factors } = choices
    .map((signs) => split(local.linear, signs))
    .sort((a, b) => awkwardness(a.rotation) - awkwardness(b.rotation) || mirrors(a.factors) - mirrors(b.factors))[0];
  return {
    ...positionField(local.offset),
    rotation: unlessDefault(rotation, ZERO),
    scale: unlessDefault(factors, ONES),
  };
}

/** The fields that put an object at `world` while it is under `parent`. */
export function placeUnder(level: Level, object: LevelObject, parent: string | undefined, world: Affine): Changes {
  // A weld is wherever its two objects are.
  if (object.kind === 'weld') return { parent };
  return { parent, ...placementFields(composeAffines(invertAffine(worldAffine(level, parent)), world), object) };
}
