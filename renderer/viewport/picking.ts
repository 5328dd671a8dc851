import {
  addScaled,
  boundsSize,
  dot,
  pickScene,
  resolveLevel,
  scale,
  subtract,
  UP,
  ZERO,
  type Vec3,
} from '../../core/authoring.ts';
import { findBuilding, selectedBuilding } from '../blobs/buildings.ts';
import { useBake } from '../state/bake.ts';
import { currentLevel } from '../state/document.ts';
import { selectedIds } from '../state/selection.ts';
import { BADGE_RADIUS, badgeOf } from './badges.ts';
import { centerOf, mainAxis, onAxis } from './box.ts';
import { rig, type Pixel } from './camera-rig.ts';
import { rayMeetsPlane, rayThroughBox, type Ray } from './ray.ts';
import { currentShapes, fillsItsModel, isSolid, type Shape } from './shapes.ts';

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
    if (shape?.state === 'baked' && !shape.motion) hits.push({ shape, part, point, normal, distance });
  }
  for (const shape of shapes.values()) {
    // Until the bake catches up, its box has to do.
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

function isPickable({ hidden, locked }: Shape): boolean {
  return !hidden && !locked;
}

/** The placed blob that marks the chunk. */
export function blobOfHit({ shape, part }: Hit): string | undefined {
  const building = findBuilding(shape.id);
  return building && part !== undefined ? building.blobs[part - building.firstPart] : undefined;
}

/** A chunk's blob lies just behind its building, but comes first while another of that building's blobs is selected. */
function withBlob(hit: Hit): { shape: Shape; distance: number }[] {
  const shape = currentShapes().get(blobOfHit(hit) ?? '');
  if (!shape) return [hit];
  const isAmongBlobs =
    selectedBuilding()?.id === hit.shape.id && ![hit.shape.id, shape.id].includes(selectedIds().at(-1)!);
  const blob = { shape, distance: hit.distance };
  return isAmongBlobs ? [blob, hit] : [hit, blob];
}

/** The objects that a click could mean, likeliest first. */
export function objectsAt(pixel: Pixel): string[] {
  const ray = rig.rayThrough(pixel);
  const found = solidsAlong(ray).flatMap(withBlob);
  for (const shape of currentShapes().values()) {
    if (isSolid(shape) || fillsItsModel(shape)) continue;
    const badge = badgeOf(shape);
    const at = badge && rig.clearance(badge.point) > 0 && rig.project(badge.point);
    const miss = at ? Math.hypot(at.x - pixel.x, at.y - pixel.y) - BADGE_RADIUS : Infinity;
    const through = boundsSize(shape.bounds)[0] > 0 && rayThroughBox(ray, shape);
    if (miss < 0) found.push({ shape, distance: miss });
    // A volume counts from its far side, so that what stands inside it is picked first.
    else if (through) found.push({ shape, distance: shape.state === 'entity' ? through.leaves : through.enters });
  }
  const ranked = found.filter(({ shape }) => isPickable(shape)).sort((a, b) => a.distance - b.distance);
  return [...new Set(ranked.map(({ shape }) => shape.owner))];
}

/** The objects whose middles lie in a rectangle of the screen. */
export function objectsWithin(a: Pixel, b: Pixel): string[] {
  const isInside = (point: Vec3): boolean => {
    const { x, y } = rig.project(point);
    return rig.clearance(point) > 0 && (x - a.x) * (x - b.x) <= 0 && (y - a.y) * (y - b.y) <= 0;
  };
  const caught = [...currentShapes().values()].filter(
    (shape) =>
      isPickable(shape) &&
      // A group's origin in the rectangle would bring along members that lie outside it.
      shape.kind !== 'group' &&
      isInside(centerOf(shape)),
  );
  return [...new Set(caught.map(({ owner }) => owner))];
}
