import { NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import { validateBytes } from 'gltf-validator';

/** The Khronos validator's errors and warnings. */
export async function validatorFindings(bytes) {
  const ignoredIssues = ['UNUSED_OBJECT', 'NODE_EMPTY'];
  const { issues } = await validateBytes(new Uint8Array(bytes), { maxIssues: 0, ignoredIssues });
  return issues.messages.filter(({ severity }) => severity <= 1).map(({ code, pointer }) => `${code} ${pointer}`);
}

/** As a viewer that knows nothing of Spall reads it. */
export async function readGltf(bytes) {
  const silent = { debug() {}, info() {}, warn() {}, error() {} };
  return (await new NodeIO().setLogger(silent).registerExtensions(ALL_EXTENSIONS).readBinary(bytes)).getRoot();
}

export function gltfJson(bytes) {
  const length = new DataView(bytes.buffer, bytes.byteOffset).getUint32(12, true);
  return JSON.parse(new TextDecoder().decode(bytes.subarray(20, 20 + length)));
}

/** The area of a mesh's triangles, and the volume that they enclose. */
export function measureMesh(mesh) {
  let [area, volume] = [0, 0];
  for (const primitive of mesh.listPrimitives()) {
    const indices = primitive.getIndices().getArray();
    const corner = (at) => primitive.getAttribute('POSITION').getElement(indices[at], []);
    for (let at = 0; at < indices.length; at += 3) {
      const [a, b, c] = [corner(at), corner(at + 1), corner(at + 2)];
      const [u, v] = [b, c].map((point) => point.map((value, axis) => value - a[axis]));
      const normal = [0, 1, 2].map((i) => u[(i + 1) % 3] * v[(i + 2) % 3] - u[(i + 2) % 3] * v[(i + 1) % 3]);
      area += Math.hypot(...normal) / 2;
      volume += normal.reduce((sum, value, axis) => sum + value * a[axis], 0) / 6;
    }
  }
  return { area, volume };
}
