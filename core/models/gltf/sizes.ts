import { Accessor, Primitive, type GLTF } from '@gltf-transform/core';
import { damaged, refusePastByteLimit, refusePastTriangleLimit } from '../refusals.ts';

const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;

export function triangleCount(mode: number, corners: number): number {
  if (mode === TRIANGLES) return Math.floor(corners / 3);
  return mode === TRIANGLE_STRIP || mode === TRIANGLE_FAN ? Math.max(corners - 2, 0) : 0;
}

/** Judges the file by what it declares, before any geometry is read or decompressed. */
export function checkDeclaredSizes(json: GLTF.IGLTF, shownNodes: readonly number[]): void {
  const { accessors = [], bufferViews = [], buffers = [], meshes = [], nodes = [] } = json;
  const countOf = (accessor: number | undefined): number => (accessor === undefined ? 0 : accessors[accessor].count);
  const meshTriangles = meshes.map(({ primitives }) =>
    primitives.reduce((sum, { mode = TRIANGLES, indices, attributes }) => {
      return sum + triangleCount(mode, countOf(indices ?? attributes.POSITION));
    }, 0),
  );
  let triangles = 0;
  for (const { mesh, extensions } of shownNodes.map((index) => nodes[index])) {
    const instancing = extensions?.EXT_mesh_gpu_instancing as { attributes: Record<string, number> } | undefined;
    triangles += meshTriangles[mesh!] * Math.max(1, ...Object.values(instancing?.attributes ?? {}).map(countOf));
  }
  if (Number.isNaN(triangles)) throw damaged('an accessor has no count');
  refusePastTriangleLimit(triangles);

  let unpacked = 0;
  for (const [index, { buffer, byteOffset = 0, byteLength, extensions }] of bufferViews.entries()) {
    if (!(byteOffset + byteLength <= buffers[buffer]?.byteLength))
      throw damaged(`buffer view ${index} runs past its buffer`);
    const packed = extensions?.EXT_meshopt_compression as { count: number; byteStride: number } | undefined;
    if (packed) refusePastByteLimit((unpacked += Math.abs(packed.count * packed.byteStride)));
  }
  let copied = 0;
  for (const [index, { bufferView, byteOffset = 0, count, type, componentType }] of accessors.entries()) {
    const size = Accessor.getElementSize(type) * Accessor.getComponentSize(componentType);
    if (!(count >= 0)) throw damaged(`accessor ${index} has no count`);
    refusePastByteLimit((copied += count * size));
    if (bufferView === undefined) continue;
    const view = bufferViews[bufferView];
    const end = byteOffset + (count - 1) * (view?.byteStride || size) + size;
    if (!(end <= view?.byteLength)) throw damaged(`accessor ${index} runs past its buffer view`);
  }
}
