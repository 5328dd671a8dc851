import {
  boundsCenter,
  grow,
  IDENTITY_AFFINE,
  lerp,
  resolveLevel,
  type Bounds,
  type Vec3,
} from '../../core/authoring.ts';
import { currentLevel } from '../state/document.ts';
import { axesOf } from '../viewport/box.ts';
import { solidsAlong } from '../viewport/picking.ts';
import { areLoose, baseOnTerrain } from './on-terrain.ts';
import { neighbours } from './snapping.ts';

/** Faces that merely touch, to within this many metres, are not under each other. */
const CLEARANCE = 0.002;
const SLOPED = new Set<unknown>(['wedge', 'gable', 'stairs', 'arch', 'sphere']);
const SHARES = [0, 0.5, 1];

/** The height of the highest thing under a box, or that the lower half of it has sunk into. */
export function floorUnder(bounds: Bounds, ignored: ReadonlySet<string>): number | undefined {
  const { min, max } = grow(bounds, -Math.min(CLEARANCE, (bounds.max[0] - bounds.min[0]) / 2));
  const ceiling = boundsCenter(bounds)[1];
  const heights = resolveLevel(currentLevel()).settings.groundPlane ? [0] : [];
  const onTerrain = baseOnTerrain({ world: IDENTITY_AFFINE, bounds }, areLoose(ignored), ignored);
  if (onTerrain !== undefined) heights.push(onTerrain);
  // Rays find models, but would miss a thin column under a wide slab.
  for (const { kind, fields, world, worldBounds: other } of neighbours(ignored)) {
    const isUnder =
      other.max[1] <= ceiling && [0, 2].every((axis) => min[axis] < other.max[axis] && other.min[axis] < max[axis]);
    const isSquare = axesOf(world).every((axis) => axis.some((part) => Math.abs(part) > 1 - 1e-9));
    if (fields.size && kind !== 'terrain' && isSquare && isUnder && !SLOPED.has(fields.shape))
      heights.push(other.max[1]);
  }
  for (const across of SHARES) {
    for (const along of SHARES) {
      const origin: Vec3 = [lerp(min, max, across)[0], ceiling, lerp(min, max, along)[2]];
      const hit = solidsAlong({ origin, direction: [0, -1, 0] }).find(
        ({ shape }) => shape.kind !== 'terrain' && !ignored.has(shape.owner),
      );
      if (hit) heights.push(hit.point[1]);
    }
  }
  return heights.length ? Math.max(...heights) : undefined;
}
