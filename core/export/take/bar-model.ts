import { Color } from 'three';
import {
  add,
  addScaled,
  cross,
  dot,
  normalize,
  perpendicular,
  scale,
  subtract,
  type Vec3,
} from '../../geometry/vector.ts';
import { BAR_STEEL } from '../../looks/exposed-bars.ts';
import { PLAIN_MATERIAL } from '../../models/model-builder.ts';
import type { Model } from '../../models/model.ts';

/** Round a bar of four sides. */
const SIDES = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

const { r, g, b } = new Color(BAR_STEEL.color);

/** A steel tube along each line of points, about `origin`. */
export function barModel(lines: readonly (readonly Vec3[])[], radius: number, origin: Vec3): Model {
  const [positions, normals, indices]: number[][] = [[], [], []];
  for (const points of lines) {
    let side: Vec3 | undefined;
    points.forEach((point, knot) => {
      const span = subtract(points[knot + 1] ?? point, points[knot - 1] ?? point);
      const heading: Vec3 = dot(span, span) > 1e-18 ? normalize(span) : [0, 1, 0];
      const carried = side && addScaled(side, heading, -dot(side, heading));
      side = carried && dot(carried, carried) > 1e-6 ? normalize(carried) : perpendicular(heading);
      const ring = positions.length / 3;
      for (const [round, [cos, sin]] of SIDES.entries()) {
        const normal = add(scale(side, cos), scale(cross(heading, side), sin));
        positions.push(...subtract(addScaled(point, normal, radius), origin));
        normals.push(...normal);
        const [here, next] = [ring + round, ring + ((round + 1) % SIDES.length)];
        if (knot > 0) indices.push(here - SIDES.length, next - SIDES.length, next, here - SIDES.length, next, here);
      }
    });
  }
  const arrays = {
    positions: new Float32Array(positions),
    normals: new Float32Array(normals),
    indices: new Uint32Array(indices),
  };
  const { metalness: metallic, roughness } = BAR_STEEL;
  return {
    meshes: [{ path: [], properties: {}, material: 0, uvs: [], ...arrays }],
    materials: [{ ...PLAIN_MATERIAL, name: 'rebar', color: [r, g, b, 1], metallic, roughness }],
    images: [],
  };
}
