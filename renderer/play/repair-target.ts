import { distance, normalize, pickScene, subtract, type Bounds, type Vec3 } from '../../core/authoring.ts';
import type { World } from '../../core/index.ts';

/** A click on a floor is at the very edge of the box of what stood on it. In metres. */
const LEEWAY = 0.05;

function holds({ min, max }: Bounds, point: Vec3): boolean {
  return point.every((value, axis) => value > min[axis] - LEEWAY && value < max[axis] + LEEWAY);
}

/** The id of the object under the cursor, or else of the one that stood there. */
export function repairTarget(world: World, from: Vec3, toward: Vec3): string | undefined {
  const isDamaged = (id: string): boolean => {
    const { standing, parts, dent } = world.report(id);
    return standing < parts || dent > 0;
  };
  const hit = world.raycast(from, toward);
  if (hit?.object && isDamaged(hit.object)) return hit.object;
  const [smallest] = world.scene.objects
    .filter(({ id, bounds }) => hit && holds(bounds, hit.point) && isDamaged(id))
    .sort((a, b) => distance(a.bounds.min, a.bounds.max) - distance(b.bounds.min, b.bounds.max));
  if (smallest || hit?.object) return smallest?.id ?? hit?.object;
  const [intact] = pickScene(world.scene, from, normalize(subtract(toward, from)));
  return intact && (!hit || intact.distance <= distance(from, hit.point)) ? intact.object : undefined;
}
