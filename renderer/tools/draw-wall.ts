import { BrickWall } from 'lucide-react';
import {
  addObjects,
  addScaled,
  affineFrom,
  applyAffine,
  boundsSize,
  distance,
  dot,
  length,
  lerp,
  normalize,
  placementFields,
  pushFace,
  scale,
  subtract,
  tidy,
  UP,
  type Addition,
  type Level,
  type Vec3,
} from '../../core/authoring.ts';
import { updateGesture } from '../state/document.ts';
import { formatMetres } from '../ui/number-text.ts';
import { axesOf } from '../viewport/box.ts';
import { COLORS } from '../viewport/colors.ts';
import { surfaceAlong, type Surface } from '../viewport/picking.ts';
import { rayMeetsPlane } from '../viewport/ray.ts';
import type { Shape } from '../viewport/shapes.ts';
import { directionsIn, isFloor } from './resting.ts';
import { neighbours, pointBox, pullAt, pullOnFaces, snapAngle, snapLength, snapPoint } from './snapping.ts';
import { WallOptions } from './tool-options.tsx';
import { settingsFor, useToolSettings, WALL_KINDS } from './tool-settings.ts';
import type { Pointer, Tool } from './tool.ts';

const SHORTEST = 0.1;
/** Of what counts as a wall or a column, in metres. */
const THICKEST = 1;
/** The sine of the flattest angle at which two walls make a corner, and not one run. */
const LEAST_CORNER = 0.25;
const DEGREES = 180 / Math.PI;

/** A ray that falls more steeply than this sees a plan, where the top of a wall hides its foot. */
const FROM_ABOVE = -0.9;

/** Where a wall starts or stops: the middle of the bottom of its end. */
interface End {
  readonly point: Vec3;
  /** The wall that already ends there, and the metres by which it must grow to reach the point. */
  readonly joint?: { readonly shape: Shape; readonly side: 1 | -1; readonly thickness: number; readonly gap: number };
}

function reachOf({ point, joint }: Required<End>, pointer: Pointer): number {
  return pullAt(point, pointer) + joint.thickness / 2;
}

/** The nearest end of a wall that stands on the point's own floor. */
function jointNear(point: Vec3, others: readonly Shape[], pointer: Pointer): Required<End> | undefined {
  if (!pullAt(point, pointer)) return undefined;
  const ends = others.flatMap((shape) => {
    const { fields, bounds, world, id, owner, locked } = shape;
    const isWall =
      fields.size &&
      (fields.shape ?? 'box') === 'box' &&
      bounds.max[0] > bounds.max[2] &&
      bounds.max[1] > 2 * bounds.max[2];
    if (!isWall || locked || id !== owner || axesOf(world)[1][1] < 1 - 1e-9) return [];
    const thickness = 2 * bounds.max[2] * length(world.linear[2]);
    return ([-1, 1] as const).map((side) => ({
      point: applyAffine(world, [side * bounds.max[0], 0, 0]),
      joint: { shape, side, thickness, gap: 0 },
    }));
  });
  return ends
    .filter((end) => distance(end.point, point) < reachOf(end, pointer))
    .sort((a, b) => distance(a.point, point) - distance(b.point, point))[0];
}

/** From the side of something, a wall starts at its foot. So it does from above a wall or a column, unless Ctrl is held. */
export function floorAt(surface: Surface, { ray, free }: Pointer): number {
  const { shape, point } = surface;
  if (!shape) return point[1];
  const [width, height, depth] = boundsSize(shape.bounds).map((side, axis) => side * length(shape.world.linear[axis]));
  const hidesFoot = ray.direction[1] < FROM_ABOVE && !free && height > Math.min(width, depth);
  // A building is as tall as a wall, but its roof is somewhere to build.
  return !isFloor(surface) || (hidesFoot && Math.min(width, depth) <= THICKEST) ? shape.worldBounds.min[1] : point[1];
}

function startAt(pointer: Pointer, others: readonly Shape[]): End | undefined {
  const surface = surfaceAlong(pointer.ray);
  if (!surface) return undefined;
  const foot: Vec3 = [surface.point[0], floorAt(surface, pointer), surface.point[2]];
  const directions = directionsIn(surface).filter((direction) => !tidy(direction[1]));
  return jointNear(foot, others, pointer) ?? { point: snapPoint(foot, directions, others, pointer) };
}

export function headingOf(run: Vec3, pointer: Pointer): Vec3 {
  const radians = snapAngle(Math.atan2(run[2], run[0]) * DEGREES, pointer) / DEGREES;
  return [Math.cos(radians), 0, Math.sin(radians)];
}

/** A wall that all but meets an end at a round angle keeps that angle, and the other grows or shrinks to meet it. */
function closeOn(end: Required<End>, start: Vec3, pointer: Pointer): End {
  const run = subtract(end.point, start);
  const direction = headingOf(run, pointer);
  const beside = addScaled(start, direction, dot(run, direction));
  if (distance(beside, end.point) > reachOf(end, pointer)) return end;
  const [along, , across] = axesOf(end.joint.shape.world);
  if (Math.abs(dot(direction, across)) < LEAST_CORNER) return { point: beside };
  const point = addScaled(start, direction, dot(run, across) / dot(direction, across));
  return { point, joint: { ...end.joint, gap: end.joint.side * dot(subtract(point, end.point), along) } };
}

function endAt(pointer: Pointer, start: Vec3, others: readonly Shape[]): End | undefined {
  const point = rayMeetsPlane(pointer.ray, start, UP);
  if (!point) return undefined;
  const end = jointNear(point, others, pointer);
  if (end && Math.abs(end.point[1] - start[1]) < 1e-6) return closeOn(end, start, pointer);
  const run = subtract(point, start);
  const direction = headingOf(run, pointer);
  const metres = dot(run, direction);
  const pull = pullOnFaces(pointBox(addScaled(start, direction, metres)), direction, others, pullAt(point, pointer));
  return { point: addScaled(start, direction, pull ? metres + pull.metres : snapLength(metres, pointer)) };
}

/** At a square corner the wall that was there runs on to the outside, and the new one butts against it. */
function addWall(level: Level, ends: readonly [End, End]): Addition {
  const { wallType, wallHeight, wallThickness } = settingsFor(level);
  const direction = normalize(subtract(ends[1].point, ends[0].point));
  const [from, to] = ends.map(({ point, joint }, index) => {
    if (!joint) return point;
    const { shape, side, gap, thickness } = joint;
    const isSquare = Math.abs(dot(direction, axesOf(shape.world)[0])) < 1e-5;
    const growth = gap + (isSquare ? wallThickness / 2 : 0);
    level = pushFace(level, shape.id, 0, side, growth / length(shape.world.linear[0]));
    return isSquare ? addScaled(point, scale(direction, index ? -1 : 1), thickness / 2) : point;
  });
  // A wall is the same from both ends, so it takes the smaller turn.
  const yaw = direction[0] > 1e-9 || direction[0] < -1e-9 ? Math.atan(-direction[2] / direction[0]) * DEGREES : 90;
  const type = WALL_KINDS.includes(wallType) ? { kind: wallType } : { id: 'wall', kind: 'block', material: wallType };
  const size = [Math.max(tidy(distance(from, to)), SHORTEST), wallHeight, wallThickness];
  return addObjects(level, [
    { ...type, ...placementFields(affineFrom(lerp(from, to, 0.5), [0, yaw, 0], [1, 1, 1])), size },
  ]);
}

export const wallTool: Tool = {
  id: 'wall',
  title: 'Draw wall',
  icon: BrickWall,
  shortcut: 'B',
  section: 'draw',
  hints: [
    ['Drag', 'draw a wall'],
    ["Drag from a wall's end", 'carry the run on'],
    ['Mod', 'no snapping'],
  ],
  Options: WallOptions,
  press(pressed) {
    const others = neighbours();
    const start = startAt(pressed, others);
    if (!start) return undefined;
    let end = start;
    return {
      label: 'Draw wall',
      move(pointer) {
        end = endAt(pointer, start.point, others) ?? end;
        updateGesture((level) => (distance(start.point, end.point) < SHORTEST ? level : addWall(level, [start, end])));
      },
      draw(sketch, pointer) {
        sketch.path([start.point, end.point], { color: COLORS.hot });
        for (const { point, joint } of [start, end]) sketch.dot(point, joint ? COLORS.snap : COLORS.hot);
        sketch.label(pointer, formatMetres(distance(start.point, end.point)));
      },
    };
  },
  draw(sketch, pointer) {
    const start = pointer && startAt(pointer, neighbours());
    if (!start) return;
    const color = start.joint ? COLORS.snap : COLORS.hot;
    sketch.path([start.point, addScaled(start.point, UP, useToolSettings.getState().wallHeight)], {
      color,
      dashed: true,
    });
    sketch.dot(start.point, color);
  },
};
