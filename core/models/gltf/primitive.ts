import { Primitive, type Accessor } from '@gltf-transform/core';
import { damaged, refusePastTriangleLimit } from '../refusals.ts';
import {
  flatNormals,
  MAX_UV_SETS,
  pickVertices,
  surfaceFromCorners,
  surfaceFromIndices,
  type Surface,
} from '../surface.ts';
import { triangleCount } from './sizes.ts';

/** Undefined for points and lines. `weights` are those of its morph targets. */
export function readPrimitive(primitive: Primitive, weights: readonly number[]): Surface | undefined {
  const position = primitive.getAttribute('POSITION');
  if (!position) return undefined;
  const count = position.getCount();
  const indices = triangleIndices(primitive.getMode(), primitive.getIndices()?.getArray() ?? undefined, count);
  if (indices.length === 0) return undefined;

  const normal = primitive.getAttribute('NORMAL');
  const color = primitive.getAttribute('COLOR_0');
  const uvs: Float32Array[] = [];
  while (uvs.length < MAX_UV_SETS) {
    const set = primitive.getAttribute(`TEXCOORD_${uvs.length}`);
    if (!set) break;
    uvs.push(floatsOf(set, count, 2));
  }
  const vertices = {
    positions: floatsOf(position, count, 3),
    normals: normal ? floatsOf(normal, count, 3) : new Float32Array(3 * count),
    uvs,
    ...(color && { colors: floatsOf(color, count, 4) }),
  };
  for (const [index, target] of primitive.listTargets().entries()) {
    for (const [name, values] of [
      ['POSITION', vertices.positions],
      ['NORMAL', vertices.normals],
    ] as const) {
      const shift = weights[index] && target.getAttribute(name);
      if (shift) floatsOf(shift, count, 3).forEach((value, at) => (values[at] += weights[index] * value));
    }
  }
  if (normal) return surfaceFromIndices(vertices, indices);
  const corners = pickVertices(vertices, indices);
  return surfaceFromCorners({ ...corners, normals: flatNormals(corners.positions) });
}

/** Undoes quantisation. A missing component, which is a colour's alpha, is 1. */
function floatsOf(accessor: Accessor, count: number, width: number): Float32Array {
  if (accessor.getCount() < count) throw damaged('a mesh has attributes of different lengths');
  const array = accessor.getArray();
  if (array instanceof Float32Array && accessor.getElementSize() === width) return array.slice(0, width * count);
  const floats = new Float32Array(width * count);
  const element = [1, 1, 1, 1];
  for (let row = 0; row < count; row++) {
    accessor.getElement(row, element);
    for (let k = 0; k < width; k++) floats[width * row + k] = element[k];
  }
  return floats;
}

function triangleIndices(mode: number, listed: ArrayLike<number> | undefined, vertexCount: number): Uint32Array {
  const count = triangleCount(mode, listed?.length ?? vertexCount);
  refusePastTriangleLimit(count);
  const indices = new Uint32Array(3 * count);
  for (let corner = 0; corner < indices.length; corner++) {
    const triangle = Math.floor(corner / 3);
    const k = corner % 3;
    let place = corner;
    if (mode === Primitive.Mode.TRIANGLE_STRIP) place = triangle + (triangle % 2 && k ? 3 - k : k);
    else if (mode === Primitive.Mode.TRIANGLE_FAN) place = k && triangle + k;
    indices[corner] = listed ? listed[place] : place;
    if (indices[corner] >= vertexCount) throw damaged(`a triangle uses vertex ${indices[corner]} of ${vertexCount}`);
  }
  return indices;
}
