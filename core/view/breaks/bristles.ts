import { Color } from 'three';
import { mixSeed, Random } from '../../geometry/random.ts';
import { addScaled, cross, dot, normalize, perpendicular, scale, type Vec3 } from '../../geometry/vector.ts';
import { BAR_RADIUS, bentBar, type BarExit } from '../../looks/reinforcement.ts';
import type { Finish } from '../../looks/surface-writer.ts';
import { barScar, NO_SCAR, type BreakMesh, type Scar } from './break-mesh.ts';

// What sticks out of a break: bars and splinters.

/** A factor on the concrete's texture, which then mottles the bar. */
const RUST = new Color(0.3, 0.15, 0.09);
/** For each ring of a bar, how much of it follows the part across the crack. */
const FOLLOWING = [0, 0, 0.75, 1, 1];
/** Round a rod of three sides. */
const SIDES = [0, 1, 2].map((side) => [Math.cos((side * 2 * Math.PI) / 3), Math.sin((side * 2 * Math.PI) / 3)]);
/** The two triangles of a side, as steps along the rod and round it. */
const QUAD = [0, 0, 0, 1, 1, 1, 0, 0, 1, 1, 1, 0];

interface Ring {
  readonly center: Vec3;
  readonly heading: Vec3;
  readonly radius: number;
  readonly scar: Scar;
}

/** `side` is never along the rod. */
function writeRod(mesh: BreakMesh, finish: Finish, rings: readonly Ring[], side: Vec3, shade: number): void {
  const normals = rings.map(({ heading }) => {
    const u = normalize(addScaled(side, heading, -dot(side, heading)));
    const v = cross(heading, u);
    return SIDES.map(([cos, sin]) => addScaled(scale(u, cos), v, sin));
  });
  for (let ring = 0; ring + 1 < rings.length; ring++) {
    const corners = rings[ring + 1].radius > 0 ? QUAD.length : QUAD.length / 2;
    for (let face = 0; face < SIDES.length; face++) {
      for (let at = 0; at < corners; at += 2) {
        const [along, round] = [ring + QUAD[at], face + QUAD[at + 1]];
        const { center, radius, scar } = rings[along];
        const normal = normals[along][round % SIDES.length];
        mesh.vertex(finish, addScaled(center, normal, radius), normal, 0.03 * round, 0.2 * along, shade, scar);
      }
    }
  }
}

/** A bent bar, rooted `sunk` metres into the face. It reaches for the part `across` while that is near. */
export function writeBar(mesh: BreakMesh, concrete: Finish, exit: BarExit, sunk: number, across?: number): void {
  const bar = bentBar(exit, sunk, across !== undefined);
  if (!bar) return;
  const rings = bar.knots.map(({ center, heading }, i): Ring => {
    const scar = across === undefined ? NO_SCAR : barScar(exit.point, across, FOLLOWING[i]);
    return { center, heading, radius: BAR_RADIUS, scar };
  });
  writeRod(mesh, { ...concrete, tint: RUST, gloss: 0.25 }, rings, bar.side, bar.shade);
}

/** A sliver that runs out of the face along the grain. `size` is in metres. */
export function writeSplinter(mesh: BreakMesh, wood: Finish, root: Vec3, along: Vec3, size: number): void {
  const random = new Random(mixSeed(...root.map((metres) => Math.round(1000 * metres))));
  if (random.next() < 0.65) return;
  const heading = normalize(addScaled(along, random.direction(), 0.2));
  const rings = [
    { center: addScaled(root, heading, -0.4 * size), radius: size * random.between(0.1, 0.2) },
    { center: addScaled(root, heading, size * (0.8 + 2.6 * random.next() ** 2)), radius: 0 },
  ].map((ring) => ({ ...ring, heading, scar: NO_SCAR }));
  writeRod(mesh, wood, rings, perpendicular(heading), random.between(0.75, 1.15));
}
