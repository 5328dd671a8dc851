import {
  applyAffine,
  applyMatrix,
  composeAffines,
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
import { add, scale, subtract, ZERO, type Vec3 } from '../../geometry/vector.ts';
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

/** From the file's units and up axis to metres and Y up. Other units are counted in centimetres. */
export function sceneTransform(settings: FbxProperties): Affine {
  const metres = (settings.number('UnitScaleFactor') || 1) / 100;
  const sign = settings.number('UpAxisSign') === -1 ? -1 : 1;
  const turns: Vec3[] = [
    [0, 0, 90 * sign],
    [90 - 90 * sign, 0, 0],
    [-90 * sign, 0, 0],
  ];
  const upright = turnBy(turns[settings.number('UpAxis') ?? 1]);
  return { linear: multiplyMatrices(upright, diagonal(scale(ONE, metres))), offset: ZERO };
}

/** Scales about the scaling pivot, turns about the rotation pivot, and moves, as the FBX SDK does. */
export function nodeFrame(node: FbxProperties, parent: NodeFrame): NodeFrame {
  const vector = (name: string): Vec3 => node.vector(name) ?? ZERO;
  const ownScale = node.vector('Lcl Scaling') ?? ONE;
  const turn = [
    turnBy(vector('PreRotation')),
    turnBy(vector('Lcl Rotation'), node.number('RotationOrder')),
    transpose(turnBy(vector('PostRotation'))),
  ].reduce(multiplyMatrices);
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
