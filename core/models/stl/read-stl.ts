import { vectorAt, type Vec3 } from '../../geometry/vector.ts';
import { ModelBuilder, type ReadModel } from '../model-builder.ts';
import type { ModelFiles } from '../model-files.ts';
import { cutOff, damaged, refusePastTriangleLimit } from '../refusals.ts';
import { flatNormals, originNear, surfaceFromCorners } from '../surface.ts';
import { forEachLine, splitKeyword } from '../text.ts';

const HEADER_BYTES = 84;
const FACET_BYTES = 50;

interface Corners {
  readonly positions: Float32Array;
  readonly origin?: Vec3;
}

export function readStl(bytes: Uint8Array, files: ModelFiles): ReadModel {
  const { positions, origin } = isText(bytes) ? readTextCorners(bytes) : readBinaryCorners(bytes, files);
  // The file's own normals are often zero or stale.
  const surface = surfaceFromCorners({ positions, normals: flatNormals(positions), uvs: [] });
  const builder = new ModelBuilder(files);
  builder.add({ path: [], properties: {} }, { ...surface, origin });
  return builder.finish();
}

/** Binary headers may start with "solid" too, but their triangle count holds a zero byte. */
function isText(bytes: Uint8Array): boolean {
  const head = bytes.subarray(0, HEADER_BYTES);
  return !head.includes(0) && /^\s*solid/i.test(new TextDecoder().decode(head));
}

function readBinaryCorners(bytes: Uint8Array, files: ModelFiles): Corners {
  if (bytes.length < HEADER_BYTES) throw cutOff('it ends within its header');
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const count = view.getUint32(HEADER_BYTES - 4, true);
  refusePastTriangleLimit(count);
  const present = Math.floor((bytes.length - HEADER_BYTES) / FACET_BYTES);
  if (present < count) throw cutOff(`it holds ${present} of its ${count} triangles`);
  const corners = new Float32Array(9 * count);
  let painted = false;
  for (let facet = 0; facet < count; facet++) {
    const first = HEADER_BYTES + FACET_BYTES * facet + 12;
    for (let i = 0; i < 9; i++) corners[9 * facet + i] = view.getFloat32(first + 4 * i, true);
    painted ||= view.getUint16(first + 36, true) >= 0x8000;
  }
  if (painted) files.note('its colours are left out. Export it as glTF to keep them.');
  return { positions: corners };
}

function readTextCorners(bytes: Uint8Array): Corners {
  const corners: number[] = [];
  let ended = false;
  forEachLine(bytes, (line, number) => {
    const [keyword, rest] = splitKeyword(line);
    if (keyword === 'endsolid' || keyword === 'end') ended = true;
    if (keyword !== 'vertex') return;
    ended = false;
    const [x, y, z] = rest.split(/\s+/).map(Number);
    corners.push(x, y, z);
    refusePastTriangleLimit(corners.length / 9);
    if (z !== undefined && !Number.isFinite(x + y + z)) {
      throw damaged(`line ${number} has a coordinate that is not a finite number`);
    }
  });
  if (!ended) throw cutOff('it has no "endsolid" line');
  if (corners.length % 9) throw damaged('a facet does not have three vertices');
  const origin = originNear(vectorAt(corners, 0));
  return { positions: Float32Array.from(corners, (value, at) => value - origin[at % 3]), origin };
}
