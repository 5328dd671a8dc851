import type { AlphaClipData } from './data.ts';

// The atlas as the shaders of the view and of the Godot add-on both read it.

/** A building is seen from afar, so its broken faces repeat no more often than this across it. */
export const MOST_REPEATS = 3;

/** Two numbers a texel: its chunk's id, and its first candidate. */
export function atlasTexels({ atlas: { ids, rims } }: AlphaClipData): Uint16Array {
  const texels = new Uint16Array(2 * ids.length);
  for (let texel = 0; texel < ids.length; texel++) {
    texels[2 * texel] = ids[texel];
    texels[2 * texel + 1] = rims[texel];
  }
  return texels;
}

/** Four floats a row: each candidate's id, the next one, and the rows where its planes start and end; then the planes. */
export function blobRows({ atlas: { candidates }, planes, planeStarts }: AlphaClipData): Float32Array {
  const entries = candidates.length / 2;
  const rows = new Float32Array(4 * entries + planes.length);
  for (let entry = 1; entry < entries; entry++) {
    const id = candidates[2 * entry];
    rows.set([id, candidates[2 * entry + 1], entries + planeStarts[id - 1], entries + planeStarts[id]], 4 * entry);
  }
  rows.set(planes, 4 * entries);
  return rows;
}
