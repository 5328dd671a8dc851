import { DoorOpen } from 'lucide-react';
import {
  applyAffine,
  clamp,
  dot,
  invertAffine,
  setOpening,
  tidy,
  type Opening,
  type Vec3,
} from '../../core/authoring.ts';
import { updateGesture } from '../state/document.ts';
import { selectedIds } from '../state/selection.ts';
import { axesOf, centerOf } from '../viewport/box.ts';
import { rig } from '../viewport/camera-rig.ts';
import { COLORS } from '../viewport/colors.ts';
import { solidsAlong } from '../viewport/picking.ts';
import { rayMeetsPlane } from '../viewport/ray.ts';
import type { Shape } from '../viewport/shapes.ts';
import type { Sketch } from '../viewport/sketch.ts';
import type { Handle } from './handles.ts';
import { snapLength } from './snapping.ts';
import type { Drag, Pointer, Tool } from './tool.ts';

const SMALLEST = 0.05;

type Spot = readonly [x: number, y: number];

/** The side of a wall or block that faces the camera, in the x and y that its openings use. */
class Face {
  readonly shape: Shape;
  readonly #z: number;

  constructor(shape: Shape) {
    this.shape = shape;
    this.#z = shape.bounds[dot(axesOf(shape.world)[2], rig.sightTo(centerOf(shape))) < 0 ? 'max' : 'min'][2];
  }

  pointAt([x, y]: Spot): Vec3 {
    return applyAffine(this.shape.world, [x, y, this.#z]);
  }

  spotUnder({ ray }: Pointer): Spot | undefined {
    const point = rayMeetsPlane(ray, this.pointAt([0, 0]), axesOf(this.shape.world)[2]);
    const local = point && applyAffine(invertAffine(this.shape.world), point);
    return local && [local[0], local[1]];
  }

  snap([x, y]: Spot, pointer: Pointer): Spot {
    const { min, max } = this.shape.bounds;
    return [clamp(snapLength(x, pointer), min[0], max[0]), clamp(snapLength(y, pointer), min[1], max[1])];
  }

  outline(opening: Opening): Vec3[] {
    return cornersOfOpening(opening).map((spot) => this.pointAt(spot));
  }
}

function cornersOfOpening({ x, y, width, height }: Opening): Spot[] {
  const [left, right] = [x - width / 2, x + width / 2];
  // prettier-ignore
  return [[left, y], [right, y], [right, y + height], [left, y + height]];
}

function openingBetween(a: Spot, b: Spot): Opening | undefined {
  const [width, height] = [Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1])];
  return Math.min(width, height) < SMALLEST
    ? undefined
    : { x: (a[0] + b[0]) / 2, y: Math.min(a[1], b[1]), width, height };
}

function openingsOf({ fields }: Shape): Opening[] | undefined {
  return Array.isArray(fields.openings) ? fields.openings : undefined;
}

function shaping(
  label: string,
  face: Face,
  index: number,
  find: (spot: Spot, pointer: Pointer) => Opening | undefined,
): Drag {
  let last: Opening | undefined;
  return {
    label,
    move(pointer) {
      const spot = face.spotUnder(pointer);
      const opening = (last = (spot && find(spot, pointer)) ?? last);
      const { id } = face.shape;
      const ids = index < openingsOf(face.shape)!.length ? selectedIds() : [id];
      if (opening) updateGesture((level) => ({ level: setOpening(level, id, index, opening), ids }));
    },
    draw(sketch, pointer) {
      if (!last) return;
      sketch.path(face.outline(last), { color: COLORS.hot, fill: 0.25 });
      sketch.label(pointer, `${tidy(last.width)} × ${tidy(last.height)} m, ${tidy(last.y)} m up`);
    },
  };
}

export function openingHandles(shape: Shape): Handle[] {
  const face = new Face(shape);
  return (openingsOf(shape) ?? []).flatMap((opening, index): Handle[] => {
    const { x, y, width, height } = opening;
    const { min, max } = shape.bounds;
    const slide = (start: Pointer): Drag => {
      const from = face.spotUnder(start) ?? [x, y];
      return shaping('Move opening', face, index, (to, pointer) => ({
        ...opening,
        x: clamp(snapLength(x + to[0] - from[0], pointer), min[0] + width / 2, max[0] - width / 2),
        y: clamp(snapLength(y + to[1] - from[1], pointer), 0, Math.max(max[1] - height, 0)),
      }));
    };
    const corners = cornersOfOpening(opening).map((spot, corner, all): Handle => ({
      name: `opening ${index} corner ${corner}`,
      color: COLORS.plain,
      form: 'square',
      points: [face.pointAt(spot)],
      grab: () =>
        shaping('Resize opening', face, index, (to, pointer) =>
          openingBetween(all[(corner + 2) % 4], face.snap(to, pointer)),
        ),
    }));
    const middle = face.pointAt([x, y + height / 2]);
    return [{ name: `opening ${index}`, color: COLORS.plain, form: 'dot', points: [middle], grab: slide }, ...corners];
  });
}

function faceUnder(pointer: Pointer): Face | undefined {
  const [hit] = solidsAlong(pointer.ray);
  const isOpenable = hit && openingsOf(hit.shape) && !hit.shape.locked && hit.shape.owner === hit.shape.id;
  return isOpenable && Math.abs(dot(hit.normal, axesOf(hit.shape.world)[2])) > 0.9 ? new Face(hit.shape) : undefined;
}

export const openingTool: Tool = {
  id: 'opening',
  title: 'Cut opening',
  icon: DoorOpen,
  shortcut: 'O',
  section: 'draw',
  hints: [
    ['Drag on a wall', 'cut a door or a window'],
    ['T', 'move and resize openings'],
  ],
  press(start) {
    const face = faceUnder(start);
    const spot = face?.spotUnder(start);
    if (!face || !spot) return undefined;
    const from = face.snap(spot, start);
    return shaping('Cut opening', face, openingsOf(face.shape)!.length, (to, pointer) =>
      openingBetween(from, face.snap(to, pointer)),
    );
  },
  draw(sketch: Sketch, pointer) {
    const face = pointer && faceUnder(pointer);
    const spot = pointer && face?.spotUnder(pointer);
    if (face && spot) sketch.dot(face.pointAt(face.snap(spot, pointer)), COLORS.hot);
  },
};
