import { BufferGeometry, InterleavedBuffer, InterleavedBufferAttribute } from 'three';
import { SURFACE_STRIDE, type SurfaceWriter } from '../../looks/surface-writer.ts';
import { markParts } from '../model-geometry.ts';

/** The floats in each attribute of a vertex, in order. */
export type VertexLayout = Readonly<Record<string, number>>;

/** As a `SurfaceWriter` writes them. */
export const SURFACE_LAYOUT: VertexLayout = { position: 3, normal: 3, uv: 2, color: 3, look: 2 };

export function setInterleaved(geometry: BufferGeometry, buffer: InterleavedBuffer, layout: VertexLayout): void {
  let offset = 0;
  for (const [name, size] of Object.entries(layout)) {
    geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, size, offset));
    offset += size;
  }
}

export function surfaceGeometry({ vertices, indices, asset, owners }: SurfaceWriter): BufferGeometry {
  const geometry = new BufferGeometry().setIndex(indices);
  setInterleaved(geometry, new InterleavedBuffer(new Float32Array(vertices), SURFACE_STRIDE), SURFACE_LAYOUT);
  return markParts(geometry, asset.parts, owners);
}
