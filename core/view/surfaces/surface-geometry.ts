import { BufferGeometry, InterleavedBuffer, InterleavedBufferAttribute } from 'three';
import { SURFACE_STRIDE, type SurfaceWriter } from '../../looks/surface-writer.ts';
import { markParts } from '../model-geometry.ts';

const ATTRIBUTES = { position: 3, normal: 3, uv: 2, color: 3, look: 2 };

/** Points a geometry at vertices laid out as a `SurfaceWriter` writes them. */
export function setSurfaceAttributes(geometry: BufferGeometry, buffer: InterleavedBuffer): void {
  let offset = 0;
  for (const [name, size] of Object.entries(ATTRIBUTES)) {
    geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, size, offset));
    offset += size;
  }
}

export function surfaceGeometry({ vertices, indices, asset, owners }: SurfaceWriter): BufferGeometry {
  const geometry = new BufferGeometry().setIndex(indices);
  setSurfaceAttributes(geometry, new InterleavedBuffer(new Float32Array(vertices), SURFACE_STRIDE));
  return markParts(geometry, asset.parts, owners);
}
