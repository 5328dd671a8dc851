import { Matrix4, Quaternion, Vector3 } from 'three';
import type { Vec3 } from '../../geometry/vector.ts';

const UP = new Vector3(0, 1, 0);
const [start, span, size] = [new Vector3(), new Vector3(), new Vector3()];
const rotation = new Quaternion();
const matrix = new Matrix4();

/** Lays a unit cylinder between two points, a little longer, to close the bends of a curve. The matrix is used again. */
export function rodMatrix(from: Vec3, to: Vec3, radius: number): Matrix4 {
  span.fromArray(to).sub(start.fromArray(from));
  size.set(radius, span.length() + radius, radius);
  start.addScaledVector(span, 0.5);
  return matrix.compose(start, rotation.setFromUnitVectors(UP, span.normalize()), size);
}
