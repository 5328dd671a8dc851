import type { Mat3 } from '../../geometry/affine.ts';
import { boxConvex, FaceTag, transformConvex } from '../../geometry/convex.ts';
import { mixSeed, Random } from '../../geometry/random.ts';
import {
  add,
  addScaled,
  cross,
  lerp,
  normalize,
  scale,
  subtract,
  UP,
  vectorAt,
  type Vec3,
} from '../../geometry/vector.ts';
import { groupBy } from '../../group-by.ts';
import { typicalPart } from '../../looks/looks.ts';
import type { SurfaceWriter } from '../../looks/surface-writer.ts';
import type { Model } from '../../models/model.ts';
import type { HeapSurface } from '../../structure/heap-field.ts';
import type { Structure } from '../../structure/structure.ts';
import { innerSurface } from '../part-surfaces.ts';
import type { GivenCell } from './heap-stages.ts';

const CUBE = boxConvex({ min: [-0.5, -0.5, -0.5], max: [0.5, 0.5, 0.5] });
const STUD = { ...CUBE, tags: CUBE.tags.map(() => FaceTag.inner) };

/** One tile of a heap about its origin, in the broken looks of what fell, with so many lumps to a triangle. */
export function heapSurfaces(
  structure: Structure,
  { positions, indices, cells }: HeapSurface<GivenCell>,
  studs: number,
): Model[] {
  const triangles = Array.from({ length: indices.length / 3 }, (_, triangle) => 3 * triangle);
  const byAsset = groupBy(triangles, (at) => structure.assetOfObject(cells[indices[at]].object));
  return [...byAsset].flatMap(([asset, own]) => {
    const part = typicalPart(asset);
    return innerSurface(asset, part, (writer) => {
      const finish = writer.finishOf(part, true);
      for (const at of own) {
        const [a, b, c] = [0, 1, 2].map((corner) => vectorAt(positions, indices[at + corner]));
        const normal = normalize(cross(subtract(b, a), subtract(c, a)));
        for (const point of [a, b, c])
          writer.indices.push(
            writer.vertex(part, finish, point, normal, point[0] / finish.size, point[2] / finish.size),
          );
        const random = new Random(mixSeed(...[...a, ...b].map((value, i) => (i % 3 === 1 ? 0 : 2 * value))));
        for (let left = Math.floor(studs + random.next()); left > 0; left--)
          writeStud(writer, part, lerp(a, lerp(b, c, random.next()), Math.sqrt(random.next())), random);
      }
    });
  });
}

function writeStud(writer: SurfaceWriter, part: number, point: Vec3, random: Random): void {
  const up = normalize(addScaled(UP, random.direction(), 0.7));
  const along = normalize(cross(up, random.direction()));
  const size = 0.2 + 0.25 * random.next() * random.next();
  const linear: Mat3 = [scale(along, size), scale(up, 0.35 * size), scale(cross(along, up), 0.55 * size)];
  writer.hull(part, transformConvex(STUD, { linear, offset: add(point, [0, 0.1 * size, 0]) }), () => true);
}
