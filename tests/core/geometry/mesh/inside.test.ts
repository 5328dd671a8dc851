import { SphereGeometry } from 'three';
import { expect, test } from 'vitest';
import { joinMeshes, trianglePoints } from '../../../../core/geometry/mesh/mesh.ts';
import { lidsOf } from '../../../../core/geometry/mesh/lids.ts';
import { MeshSolid } from '../../../../core/geometry/mesh/solid.ts';
import { Topology } from '../../../../core/geometry/mesh/topology.ts';
import { Random } from '../../../../core/geometry/random.ts';
import { cross, dot, length, subtract, vectorAt } from '../../../../core/geometry/vector.ts';
import { box, meshOf } from './shapes.ts';

/** Van Oosterom and Strackee's solid angle, summed over every triangle. */
function winding(mesh, point) {
  let angle = 0;
  for (let triangle = 0; 3 * triangle < mesh.indices.length; triangle++) {
    const [a, b, c] = [0, 1, 2].map((corner) => subtract(vectorAt(trianglePoints(mesh, triangle), corner), point));
    const [p, q, r] = [a, b, c].map(length);
    angle += 2 * Math.atan2(dot(a, cross(b, c)), p * q * r + dot(a, b) * r + dot(b, c) * p + dot(c, a) * q);
  }
  return angle / (4 * Math.PI);
}

test.each([1, 2, 3, 4])('overlapping shells with holes hold what they wrap round (seed %i)', (seed) => {
  const random = new Random(seed);
  const ball = meshOf(new SphereGeometry(1, 12, 8));
  const kept = Array.from({ length: ball.indices.length / 3 }, () => random.next() > 0.1);
  const holed = { ...ball, indices: ball.indices.filter((_, corner) => kept[Math.floor(corner / 3)]) };
  const solid = new MeshSolid([holed, box([0, 0, 0], [2, 1, 1]), box([-2, -1, -1], [-0.5, 0, 0], { without: ['+y'] })]);
  expect(new Topology(joinMeshes([solid.mesh, lidsOf(solid.mesh, solid.topology)])).unpaired).toEqual([]);

  const verdicts = { inside: 0, outside: 0 };
  for (let sample = 0; sample < 400; sample++) {
    // Every other point lies on a grid, where rays along the axes graze edges.
    const place = (reach) => (sample % 2 ? random.between(-reach, reach) : random.integer(-4, 3) / 4 + 0.125);
    const point = [place(2), place(1), place(1)] as const;
    const wraps = winding(solid.mesh, point);
    if (wraps > 0.15 && wraps < 0.55) continue;
    expect([point, solid.contains(point)]).toEqual([point, wraps > 0.5]);
    verdicts[wraps > 0.5 ? 'inside' : 'outside']++;
  }
  expect(Math.min(verdicts.inside, verdicts.outside)).toBeGreaterThan(50);
});
