import { addScaled, dot, pickScene, resolveLevel, scale, subtract, UP, ZERO, type Vec3 } from '../../core/authoring.ts';
import { useBake } from '../state/bake.ts';
import { currentLevel } from '../state/document.ts';
import { mainAxis, onAxis } from './box.ts';
import { rig, type Pixel } from './camera-rig.ts';
import { rayMeetsPlane, rayThroughBox, type Ray } from './ray.ts';
import { currentShapes, type Shape } from './shapes.ts';

/** A place on the level. Without a shape it is on the ground. */
export interface Surface {
  readonly point: Vec3;
  readonly normal: Vec3;
  readonly shape?: Shape;
}

export interface Hit extends Surface {
  readonly shape: Shape;
  readonly distance: number;
  /** Absent while the bake is behind. */
  readonly part?: number;
}

/** Nearest first, one for each visible solid. */
export function solidsAlong(ray: Ray): Hit[] {
  const shapes = currentShapes();
  const { scene } = useBake.getState();
  const hits: Hit[] = [];
  for (const { object, part, point, normal, distance } of scene ? pickScene(scene, ray.origin, ray.direction) : []) {
    const shape = shapes.get(object);
    if (shape?.state === 'baked' && (!shape.motion || shape.kind === 'terrain'))
      hits.push({ shape, part, point, normal, distance });
  }
  for (const shape of shapes.values()) {
    // Until the bake catches up, its box has to do. A terrain's is mostly air, so its last bake is nearer the truth.
    if (shape.kind === 'terrain') continue;
    const through =
      (shape.state === 'pending' || (shape.state === 'baked' && shape.motion)) && rayThroughBox(ray, shape);
    if (!through || through.enters < 0) continue;
    const { enters: distance, normal } = through;
    hits.push({ shape, distance, normal, point: addScaled(ray.origin, ray.direction, distance) });
  }
  return hits.filter(({ shape }) => !shape.hidden).sort((a, b) => a.distance - b.distance);
}

/** What a ray lands on, leaving out the objects in `ignored`. Undefined in the sky. */
export function surfaceAlong(ray: Ray, ignored?: ReadonlySet<string>): Surface | undefined {
  const hit = solidsAlong(ray).find(({ shape }) => !ignored?.has(shape.owner));
  const point = rayMeetsPlane(ray, ZERO, UP);
  const isBuried = hit && point && hit.point[1] < -1e-6 && ray.direction[1] < 0;
  if (hit && !(isBuried && resolveLevel(currentLevel()).settings.groundPlane)) return hit;
  if (point) return { point: [point[0], 0, point[2]], normal: UP };
  if (!rig.outlook.orthographic) return undefined;
  // A side view sees the ground edge on, so things go on the upright plane through the origin.
  const upright = rayMeetsPlane(ray, ZERO, onAxis(mainAxis(ray.direction)));
  return upright && { point: [upright[0], Math.max(upright[1], 0), upright[2]], normal: UP };
}

/** The point that the camera turns round or closes in on, for a cursor at `pixel`. */
export function focusAt(pixel: Pixel): Vec3 {
  const ray = rig.rayThrough(pixel);
  const { target, distance } = rig.outlook;
  const surface = surfaceAlong(ray);
  const isNear =
    surface && (surface.shape || Math.abs(dot(subtract(surface.point, target), rig.forward)) < 2 * distance);
  return isNear ? surface.point : (rayMeetsPlane(ray, target, scale(rig.forward, -1)) ?? target);
}
