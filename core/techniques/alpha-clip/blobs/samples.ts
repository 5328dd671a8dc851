import { polygonArea } from '../../../geometry/mesh/flat-polygon.ts';
import { triangleCross, trianglePoints } from '../../../geometry/mesh/mesh.ts';
import { SKY, type MeshSolid } from '../../../geometry/mesh/solid.ts';
import type { Random } from '../../../geometry/random.ts';
import { addScaled, dot, normalize, type Vec3 } from '../../../geometry/vector.ts';

const LOOKS = 3;

export interface Sample {
  readonly point: Vec3;
  readonly triangle: number;
}

/** Points spread evenly over the surface that the sky can see, and the area that each stands for. */
export function sampleVisibleSurface(solid: MeshSolid, count: number, random: Random) {
  const { mesh } = solid;
  const areas = Float64Array.from({ length: mesh.indices.length / 3 }, (_, t) => polygonArea(trianglePoints(mesh, t)));
  const area = areas.reduce((sum, each) => sum + each, 0) / count;
  const all: Sample[] = [];
  let owed = random.next();
  areas.forEach((triangleArea, triangle) => {
    for (owed += triangleArea / area; owed >= 1; owed--) {
      all.push({ point: pointIn(trianglePoints(mesh, triangle), random), triangle });
    }
  });
  const visible = all.filter((sample, index) => seesSky(solid, sample, index));
  return { samples: 8 * visible.length > count ? visible : all, area };
}

function pointIn(p: readonly number[], random: Random): Vec3 {
  const along = Math.sqrt(random.next());
  const across = random.next();
  const blend = (i: number): number => p[i] + along * (p[3 + i] - p[i] + across * (p[6 + i] - p[3 + i]));
  return [blend(0), blend(1), blend(2)];
}

function seesSky({ mesh, tree, tolerance }: MeshSolid, { point, triangle }: Sample, firstRay: number): boolean {
  const normal = normalize(triangleCross(mesh, triangle));
  const origin = addScaled(point, normal, 8 * tolerance);
  for (let ray = 0, looks = 0; ray < SKY.length && looks < LOOKS; ray++) {
    const direction = SKY[(firstRay + ray) % SKY.length];
    if (dot(direction, normal) < 0.2) continue;
    if (!tree.blocks(origin, direction)) return true;
    looks++;
  }
  return false;
}
