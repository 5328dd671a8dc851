import { boundsSize, fittingAround, type Vec3 } from '../../core/authoring.ts';
import { currentLevel } from '../state/document.ts';
import { fromFacets } from '../techniques/list.ts';
import { BADGE_RADIUS, badgeOf } from './badges.ts';
import { centerOf } from './box.ts';
import { rig, type Pixel } from './camera-rig.ts';
import { solidsAlong } from './picking.ts';
import { rayThroughBox } from './ray.ts';
import { currentShapes, fillsItsModel, isSolid, type Shape } from './shapes.ts';

function isPickable({ hidden, locked }: Shape): boolean {
  return !hidden && !locked;
}

/** A window or a door is picked as a whole, before its members. */
function wholeOf({ owner }: Shape): string {
  return fittingAround(currentLevel(), owner)?.id ?? owner;
}

/** The objects that a click could mean, likeliest first. */
export function objectsAt(pixel: Pixel): string[] {
  const ray = rig.rayThrough(pixel);
  const found = solidsAlong(ray).flatMap((hit) => {
    const meant = fromFacets((facet) => facet.meantBy?.(hit));
    return (meant.length ? meant : [hit.shape]).map((shape) => ({ shape, distance: hit.distance }));
  });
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
  return [...new Set(ranked.flatMap(({ shape }) => [wholeOf(shape), shape.owner]))];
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
  return [...new Set(caught.map(wholeOf))];
}
