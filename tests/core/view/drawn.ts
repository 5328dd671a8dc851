import { Matrix4, Triangle, Vector3 } from 'three';
import { bakeLevel } from '../../../core/bake/bake-level.ts';
import { parseLevel } from '../../../core/level/level-file.ts';
import { resolveLevel } from '../../../core/level/resolve-level.ts';

const files = { stat: async () => undefined, read: async () => new Uint8Array(), list: async () => [] };

export async function bake(objects) {
  const level = parseLevel(JSON.stringify({ spall: 1, objects }), 'test.spall');
  return (await bakeLevel(resolveLevel(level), { files })).scene;
}

/** `holders` maps parts to holders. */
export function frame({ holders = {}, wear = 0, islandPoses = [], rubblePoses = [], balls = [], ...rest } = {}) {
  return {
    tick: 0,
    seconds: 0,
    reset: false,
    parts: Uint32Array.from(Object.keys(holders), Number),
    holders: Int32Array.from(Object.values(holders)),
    wear: Float32Array.from(Object.keys(holders), () => wear),
    islandPoses: Float64Array.from(islandPoses),
    rubblePoses: Float64Array.from(rubblePoses),
    balls: Float64Array.from(balls),
    removedRubble: [],
    addedRubble: [],
    puffs: [],
    records: [],
    events: [],
    impacts: [],
    ...rest,
  };
}

export function drawCalls(root) {
  const meshes = [];
  root.traverseVisible((child) => (child.isMesh || child.isLine) && meshes.push(child));
  return meshes;
}

/** The triangles of parts and rubble in world space: what the vertex shader works out from the same buffers. */
export function drawnTriangles(view) {
  const { table, placements, uniforms } = view.state;
  const triangles = [];
  for (const { geometry, customDepthMaterial } of drawCalls(view)) {
    if (!customDepthMaterial) continue;
    const { position, part, copy, spread, sag } = geometry.attributes;
    for (let instance = 0; instance < (geometry.instanceCount ?? 1); instance++) {
      const place = (corner) => {
        const vertex = geometry.index?.getX(corner) ?? corner;
        const mark = part?.getX(vertex) ?? 0;
        const row = mark > 0 ? 4 * (copy.getX(instance) + mark - 1) : undefined;
        const [slot, wear, holder] = row === undefined ? [0, 0, 0] : table.values.subarray(row, row + 3);
        if (holder < 0 && slot === 0) return new Vector3();
        const point = new Vector3().fromBufferAttribute(position, vertex);
        if (sag) point.addScaledVector(new Vector3().fromBufferAttribute(sag, vertex), wear);
        if (spread) point.addScaledVector(new Vector3().fromBufferAttribute(spread, vertex), uniforms.explode.value);
        const used = mark < 0 ? -mark - 1 : slot > 0 ? slot - 1 : (copy?.getY(instance) ?? 0);
        return point.applyMatrix4(placements.matrix(used, new Matrix4())).add(placements.origin);
      };
      for (let corner = 0; corner < (geometry.index?.count ?? geometry.drawRange.count); corner += 3) {
        const triangle = new Triangle(place(corner), place(corner + 1), place(corner + 2));
        if (triangle.getArea() > 0) triangles.push(triangle);
      }
    }
  }
  return triangles;
}

/** The volume is positive only where faces are closed and wound outward. */
export function measureDrawn(view) {
  const triangles = drawnTriangles(view);
  const min = new Vector3().setScalar(Infinity);
  const max = new Vector3().setScalar(-Infinity);
  let [area, volume] = [0, 0];
  for (const triangle of triangles) {
    const corners = [triangle.a, triangle.b, triangle.c];
    const [a, b, c] = corners.map((corner) => corner.clone().sub(triangles[0].a));
    area += triangle.getArea();
    volume += a.dot(b.cross(c)) / 6;
    for (const corner of corners) {
      min.min(corner);
      max.max(corner);
    }
  }
  return { area, volume, min: min.toArray(), max: max.toArray() };
}
