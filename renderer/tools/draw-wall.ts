import { BrickWall } from 'lucide-react';
import {
  addObjects,
  addScaled,
  affineFrom,
  applyAffine,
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
import { formatMetres } from '../viewport/badges.ts';
import { axesOf } from '../viewport/box.ts';
import { COLORS } from '../viewport/colors.ts';
import { surfaceAlong } from '../viewport/picking.ts';
import { rayMeetsPlane } from '../viewport/ray.ts';
import type { Shape } from '../viewport/shapes.ts';
import { directionsIn, isFloor } from './resting.ts';
import { neighbours, pointBox, pullAt, pullOnFaces, snapAngle, snapLength, snapPoint } from './snapping.ts';
import { WallOptions } from './tool-options.tsx';
import { useToolSettings } from './tool-settings.ts';
import type { Pointer, Tool } from './tool.ts';

const SHORTEST = 0.1;
const DEGREES = 180 / Math.PI;

/** Where a wall starts or stops: the middle of the bottom of its end. */
interface End {
  readonly point: Vec3;
  /** The wall that already ends there. */
  readonly joint?: { readonly shape: Shape; readonly side: 1 | -1; readonly thickness: number };
}

function jointNear(point: Vec3, others: readonly Shape[], pointer: Pointer): End | undefined {
  const reach = pullAt(point, pointer);
  const ends = others.flatMap((shape) => {
    const { fields, bounds, world, id, owner, locked } = shape;
    const isWall = fields.size && bounds.max[0] > bounds.max[2] && bounds.max[1] > 2 * bounds.max[2];
    if (!reach || !isWall || locked || id !== owner || axesOf(world)[1][1] < 1 - 1e-9) return [];
    const thickness = 2 * bounds.max[2] * length(world.linear[2]);
    return ([-1, 1] as const).map((side) => ({
      point: applyAffine(world, [side * bounds.max[0], 0, 0]),
      joint: { shape, side, thickness },
    }));
  });
  return ends.find((end) => distance(end.point, point) < reach + end.joint.thickness / 2);
}

function startAt(pointer: Pointer, others: readonly Shape[]): End | undefined {
  const surface = surfaceAlong(pointer.ray);
  if (!surface) return undefined;
  const [x, y, z] = surface.point;
  // From the side of something, the wall starts at its foot.
  const foot: Vec3 = [x, isFloor(surface) || !surface.shape ? y : surface.shape.worldBounds.min[1], z];
  const directions = directionsIn(surface).filter((direction) => !tidy(direction[1]));
  return jointNear(foot, others, pointer) ?? { point: snapPoint(foot, directions, others, pointer) };
}

function endAt(pointer: Pointer, start: Vec3, others: readonly Shape[]): End | undefined {
  const point = rayMeetsPlane(pointer.ray, start, UP);
  if (!point) return undefined;
  const joint = jointNear(point, others, pointer);
  if (joint && Math.abs(joint.point[1] - start[1]) < 1e-6) return joint;
  const run = subtract(point, start);
  const radians = snapAngle(Math.atan2(run[2], run[0]) * DEGREES, pointer) / DEGREES;
  const direction: Vec3 = [Math.cos(radians), 0, Math.sin(radians)];
  const metres = dot(run, direction);
  const pull = pullOnFaces(pointBox(addScaled(start, direction, metres)), direction, others, pullAt(point, pointer));
  return { point: addScaled(start, direction, pull ? metres + pull.metres : snapLength(metres, pointer)) };
}

/** At a square corner the wall that was there runs on to the outside, and the new one butts against it. */
function addWall(level: Level, ends: readonly [End, End]): Addition {
  const { wallType, wallHeight, wallThickness } = useToolSettings.getState();
  const direction = normalize(subtract(ends[1].point, ends[0].point));
  const [from, to] = ends.map(({ point, joint }, index) => {
    if (!joint || Math.abs(dot(direction, axesOf(joint.shape.world)[0])) > 1e-6) return point;
    level = pushFace(level, joint.shape.id, 0, joint.side, wallThickness / 2 / length(joint.shape.world.linear[0]));
    return addScaled(point, scale(direction, index ? -1 : 1), joint.thickness / 2);
  });
  // A wall is the same from both ends, so it takes the smaller turn.
  const yaw = direction[0] > 1e-9 || direction[0] < -1e-9 ? Math.atan(-direction[2] / direction[0]) * DEGREES : 90;
  const type = ['wall', 'sandbags'].includes(wallType)
    ? { kind: wallType }
    : { id: 'wall', kind: 'block', material: wallType };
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
