import { applyMatrix, matrixFromRotation, transpose, type Mat3 } from '../geometry/affine.ts';
import { massProperties, type MassProperties } from '../geometry/inertia.ts';
import { addScaled, dot, subtract, ZERO, type Vec3 } from '../geometry/vector.ts';
import type { Structure } from './structure.ts';

const ROWS = [0, 1, 2, 0, 0, 1];
const COLUMNS = [0, 1, 2, 1, 2, 2];

/** Of parts taken as one rigid body, in rest space. */
export function massOfParts(structure: Structure, parts: readonly number[]): MassProperties {
  const origin = structure.centroidOf(parts[0]);
  const second: [number, number, number, number, number, number] = [0, 0, 0, 0, 0, 0];
  let mass = 0;
  let first: Vec3 = ZERO;
  // The parts' own spreads are summed in asset space, and turned once for each object.
  const spreads = new Map<number, number[]>();
  for (const part of parts) {
    const { masses, spreads: own } = structure.assetOf(part).parts;
    const row = structure.rowOf(part);
    const offset = subtract(structure.centroidOf(part), origin);
    const object = structure.objectOf[part];
    if (!spreads.has(object)) spreads.set(object, [0, 0, 0, 0, 0, 0]);
    const spread = spreads.get(object)!;
    mass += masses[row];
    first = addScaled(first, offset, masses[row]);
    for (let i = 0; i < 6; i++) {
      second[i] += masses[row] * offset[ROWS[i]] * offset[COLUMNS[i]];
      spread[i] += masses[row] * own[6 * row + i];
    }
  }
  for (const [object, [xx, yy, zz, xy, xz, yz]] of spreads) {
    const rows = transpose(matrixFromRotation(structure.scene.objects[object].pose.rotation));
    const spread: Mat3 = [
      [xx, xy, xz],
      [xy, yy, yz],
      [xz, yz, zz],
    ];
    for (let i = 0; i < 6; i++) second[i] += dot(rows[ROWS[i]], applyMatrix(spread, rows[COLUMNS[i]]));
  }
  for (let i = 0; i < 6; i++) second[i] -= (first[ROWS[i]] * first[COLUMNS[i]]) / mass;
  return massProperties(mass, addScaled(origin, first, 1 / mass), second);
}
