import {
  applyAffine,
  applyMatrix,
  composeAffines,
  determinant,
  diagonal,
  IDENTITY_MATRIX,
  matrixFromRotation,
  multiplyMatrices,
  splitAffine,
  transpose,
  type Affine,
  type Mat3,
} from '../../geometry/affine.ts';
import { rotationAbout } from '../../geometry/pose.ts';
import { add, cross, dot, scale, subtract, ZERO, type Vec3 } from '../../geometry/vector.ts';
import type { ModelFiles } from '../model-files.ts';
import type { FbxProperties } from './record.ts';

const ONE: Vec3 = [1, 1, 1];
/** For each RotationOrder, the axes in the order that they turn. */
const AXIS_ORDERS = [
  [0, 1, 2],
  [0, 2, 1],
  [1, 2, 0],
  [1, 0, 2],
  [2, 0, 1],
  [2, 1, 0],
];
const Inherit = { scaleUnturned: 0, whole: 1, noParentScale: 2 } as const;

export interface NodeFrame {
  readonly affine: Affine;
  /** The node's own scale, which a child may choose not to inherit. */
  readonly ownScale: Vec3;
}

/**
 * From the file's units and axes to metres, with Y up and Z from back to front. Other units are counted in centimetres.
 * Programs disagree on which end is the front, so signs alone neither turn nor mirror a model, and placed ones stay put.
 */
export function sceneTransform(settings: FbxProperties, files: ModelFiles): Affine {
  const metres = (settings.number('UnitScaleFactor') || 1) / 100;
  const axisOf = (name: string, usual: number): Vec3 =>
    scale(IDENTITY_MATRIX[settings.number(name) ?? usual] ?? ZERO, settings.number(`${name}Sign`) === -1 ? -1 : 1);
  const up = axisOf('UpAxis', 1);
  const stated: Mat3 = [axisOf('CoordAxis', NaN), up, axisOf('FrontAxis', NaN)];
  // A file that names no other axis is stood up by the shortest turn.
  const right: Vec3 = up[0] ? [0, -up[0], 0] : [1, 0, 0];
  const shortest: Mat3 = [right, up, cross(right, up)];
  // With X up there is no usual front to disagree about, so the stated axes hold.
  const facing = up[0] ? 0 : dot(stated[2], shortest[2]);
  if (facing < 0)
    files.note('its axes say that it faces backwards. It is not turned round, so turn it if you need to.');
  const rows = (facing === 0 ? [stated, shortest] : [shortest]).find(determinant) ?? IDENTITY_MATRIX;
  return { linear: multiplyMatrices(transpose(rows), diagonal(scale(ONE, metres))), offset: ZERO };
}

/** Scales about the scaling pivot, turns about the rotation pivot, and moves, as the FBX SDK does. */
export function nodeFrame(node: FbxProperties, parent: NodeFrame): NodeFrame {
  const vector = (name: string): Vec3 => node.vector(name) ?? ZERO;
  const ownScale = node.vector('Lcl Scaling') ?? ONE;
  // The order of the axes, and the turns before and after, count only where this switch is on.
  const isActive = node.number('RotationActive') && !node.number('RotationSpaceForLimitOnly');
  const turn = isActive
    ? [
        turnBy(vector('PreRotation')),
        turnBy(vector('Lcl Rotation'), node.number('RotationOrder')),
        transpose(turnBy(vector('PostRotation'))),
      ].reduce(multiplyMatrices)
    : turnBy(vector('Lcl Rotation'));
  const scaling = about(vector('ScalingPivot'), diagonal(ownScale), vector('ScalingOffset'));
  const turning = about(vector('RotationPivot'), turn, add(vector('Lcl Translation'), vector('RotationOffset')));
  const local = composeAffines(turning, scaling);

  const inherit = node.number('InheritType') ?? Inherit.scaleUnturned;
  if (inherit === Inherit.whole) return { affine: composeAffines(parent.affine, local), ownScale };
  const { pose, stretch } = splitAffine(parent.affine);
  const [x, y, z] = inherit === Inherit.noParentScale ? parent.ownScale : ONE;
  const inherited = multiplyMatrices(stretch, diagonal([1 / x, 1 / y, 1 / z]));
  const linear = [matrixFromRotation(pose.rotation), turn, inherited, diagonal(ownScale)].reduce(multiplyMatrices);
  return { affine: { linear, offset: applyAffine(parent.affine, local.offset) }, ownScale };
}

/** Moves a node's mesh, and not its children. */
export function geometricTransform(node: FbxProperties): Affine {
  const turn = turnBy(node.vector('GeometricRotation') ?? ZERO);
  const linear = multiplyMatrices(turn, diagonal(node.vector('GeometricScaling') ?? ONE));
  return { linear, offset: node.vector('GeometricTranslation') ?? ZERO };
}

function about(pivot: Vec3, linear: Mat3, shift: Vec3): Affine {
  return { linear, offset: add(shift, subtract(pivot, applyMatrix(linear, pivot))) };
}

function turnBy(degrees: Vec3, order = 0): Mat3 {
  return (AXIS_ORDERS[order] ?? AXIS_ORDERS[0]).reduce(
    (sofar, axis) => multiplyMatrices(matrixFromRotation(rotationAbout(IDENTITY_MATRIX[axis], degrees[axis])), sofar),
    IDENTITY_MATRIX,
  );
}
