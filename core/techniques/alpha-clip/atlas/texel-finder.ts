import { boundsOfPoints, grow } from '../../../geometry/bounds.ts';
import type { Convex } from '../../../geometry/convex.ts';
import { TEXEL_FINDER_CODE } from './texel-finder-code.ts';
import type { TexelMap } from './texel-map.ts';

/** More than the depth of any tree of runs. */
const DEEPEST = 64;
const PAGE_BYTES = 0x1_0000;
/** The blob's box comes first in memory. */
const BOX_BYTES = 48;

type Globals = 'balls' | 'runStarts' | 'boxes' | 'links' | 'held' | 'finished' | 'radiusScale' | 'found';

/** What texel-finder.wat exports. */
interface Finder extends Record<Globals, WebAssembly.Global> {
  readonly memory: WebAssembly.Memory;
  descend(node: number, firstPlane: number, endOfPlanes: number): void;
}

let finder: Finder | undefined;

function startFinder(): Finder {
  const code = Uint8Array.from(atob(TEXEL_FINDER_CODE), (letter) => letter.charCodeAt(0));
  return new WebAssembly.Instance(new WebAssembly.Module(code)).exports as unknown as Finder;
}

/**
 * Calls `visit` for each blob in turn, with the texels that it reaches and that no earlier blob holds whole. Each entry
 * is twice the texel's place in the map, plus 1 if this blob holds it whole. Entries last only until `visit` returns.
 */
export function findTexels(
  { balls, runStarts, runs }: TexelMap,
  blobs: readonly Convex[],
  { tolerance, as }: { tolerance: number; as: 'points' | 'balls' },
  visit: (id: number, found: Uint32Array) => void,
): void {
  if (runs.links.length === 0) return;
  const wasm = (finder ??= startFinder());
  let used = BOX_BYTES;
  const reserve = (bytes: number): number => (used += 16 * Math.ceil(bytes / 16)) - 16 * Math.ceil(bytes / 16);
  const inputs = [
    [wasm.balls, balls],
    [wasm.runStarts, runStarts],
    [wasm.boxes, runs.boxes],
    [wasm.links, runs.links],
  ] as const;
  for (const [address, array] of inputs) address.value = reserve(array.byteLength);
  wasm.held.value = reserve(8 * runStarts.length);
  wasm.finished.value = reserve(runs.links.length);
  const foundAt = reserve(balls.length);
  const planesAt = reserve(8 * DEEPEST * blobs.reduce((most, blob) => Math.max(most, blob.planes.length), 0));
  wasm.memory.grow(Math.max(Math.ceil((used - wasm.memory.buffer.byteLength) / PAGE_BYTES), 0));

  const { buffer } = wasm.memory;
  const [bytes, reals] = [new Uint8Array(buffer), new Float64Array(buffer)];
  for (const [address, array] of inputs)
    bytes.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), address.value);
  bytes.fill(0, wasm.held.value, foundAt);
  wasm.radiusScale.value = Number(as === 'balls');

  blobs.forEach(({ vertices, planes }, index) => {
    // The first byte is the root's: every texel is held.
    if (bytes[wasm.finished.value]) return;
    const { min, max } = grow(boundsOfPoints(vertices), tolerance);
    reals.set([...min, ...max]);
    for (let at = 0; at < planes.length; at++) reals[planesAt / 8 + at] = planes[at] + (at % 4 === 3 ? tolerance : 0);
    wasm.found.value = foundAt;
    wasm.descend(0, planesAt, planesAt + 8 * planes.length);
    visit(index + 1, new Uint32Array(buffer, foundAt, (wasm.found.value - foundAt) / 4));
  });
}
