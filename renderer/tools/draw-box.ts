import { Anchor, RectangleHorizontal } from 'lucide-react';
import {
  addObjects,
  addScaled,
  boundsCenter,
  boundsOfPoints,
  boundsSize,
  positionField,
  tidy,
  type ObjectDraft,
  type Vec3,
} from '../../core/authoring.ts';
import { currentLevel, updateGesture } from '../state/document.ts';
import { AXES, mainAxis, onAxis } from '../viewport/box.ts';
import { COLORS } from '../viewport/colors.ts';
import { surfaceAlong, type Surface } from '../viewport/picking.ts';
import { rayMeetsPlane } from '../viewport/ray.ts';
import type { Sketch } from '../viewport/sketch.ts';
import { withHandles } from './handles.ts';
import { editableShapes, faceHandles } from './resize.ts';
import { isFloor } from './resting.ts';
import { neighbours, snapPoint } from './snapping.ts';
import { AnchorOptions, SlabOptions } from './tool-options.tsx';
import { settingsFor, useToolSettings } from './tool-settings.ts';
import type { Drag, Pointer, Tool } from './tool.ts';

const NARROWEST = 0.02;

/** A plane to drag a rectangle out on, and how far the box reaches on either side of it. */
interface Sheet {
  readonly point: Vec3;
  readonly axis: number;
  readonly depths: readonly [number, number];
}

function cornerOn({ axis }: Sheet, point: Vec3, pointer: Pointer, others = neighbours()): Vec3 {
  const directions = AXES.filter((each) => each !== axis).map((each) => onAxis(each));
  return snapPoint(point, directions, others, pointer);
}

function dragOutBox(label: string, sheet: Sheet, draft: ObjectDraft, start: Pointer): Drag {
  const others = neighbours();
  const normal = onAxis(sheet.axis);
  const from = cornerOn(sheet, sheet.point, start, others);
  let [to, size] = [from, [0, 0, 0]];
  return {
    label,
    move(pointer) {
      to = cornerOn(sheet, rayMeetsPlane(pointer.ray, from, normal) ?? to, pointer, others);
      const bounds = boundsOfPoints([
        ...addScaled(from, normal, sheet.depths[0]),
        ...addScaled(to, normal, sheet.depths[1]),
      ]);
      const [x, , z] = boundsCenter(bounds);
      size = boundsSize(bounds).map(tidy);
      const isFlat = size.some((side, axis) => axis !== sheet.axis && side < NARROWEST);
      updateGesture((level) =>
        isFlat ? level : addObjects(level, [{ ...draft, ...positionField([x, bounds.min[1], z]), size }]),
      );
    },
    draw(sketch, pointer) {
      for (const point of [from, to]) sketch.dot(point, COLORS.hot);
      sketch.label(pointer, `${size.filter((_, axis) => axis !== sheet.axis).join(' × ')} m`);
    },
  };
}

function drawStart(sketch: Sketch, sheet: Sheet | undefined, pointer: Pointer): void {
  if (sheet) sketch.dot(cornerOn(sheet, sheet.point, pointer), COLORS.hot);
}

function slabSheet({ ray }: Pointer): Sheet | undefined {
  const surface = surfaceAlong(ray);
  if (!surface) return undefined;
  const [x, y, z] = surface.point;
  // From the side of a wall or a column, the slab goes on top of it.
  const height = isFloor(surface) || !surface.shape ? y : surface.shape.worldBounds.max[1];
  return { point: [x, height, z], axis: 1, depths: [0, useToolSettings.getState().slabThickness] };
}

export const slabTool: Tool = {
  id: 'slab',
  title: 'Draw slab',
  icon: RectangleHorizontal,
  shortcut: 'N',
  section: 'draw',
  hints: [
    ['Drag', 'draw a slab'],
    ['Drag from a wall or a column', 'lay it on top'],
    ['Mod', 'no snapping'],
  ],
  Options: SlabOptions,
  press(pointer) {
    const sheet = slabSheet(pointer);
    const draft = { id: 'slab', kind: 'block', material: settingsFor(currentLevel()).slabMaterial };
    return sheet && dragOutBox('Draw slab', sheet, draft, pointer);
  },
  draw: (sketch, pointer) => pointer && drawStart(sketch, slabSheet(pointer), pointer),
};

/** An anchor must enclose what it holds: it rises from the ground, but straddles the face of an object. */
function anchorSheet({ ray }: Pointer): Sheet | undefined {
  const surface: Surface | undefined = surfaceAlong(ray);
  const depth = useToolSettings.getState().anchorDepth;
  return (
    surface && {
      point: surface.point,
      axis: mainAxis(surface.normal),
      depths: surface.shape ? [-depth / 2, depth / 2] : [0, depth],
    }
  );
}

const anchorHandles = withHandles(
  () => editableShapes().flatMap((shape) => (shape.kind === 'anchor' ? faceHandles(shape) : [])),
  (pointer) => {
    const sheet = anchorSheet(pointer);
    return sheet && dragOutBox('Draw anchor', sheet, { kind: 'anchor' }, pointer);
  },
);

export const anchorTool: Tool = {
  id: 'anchor',
  title: 'Draw anchor',
  icon: Anchor,
  shortcut: 'K',
  section: 'structure',
  hints: [
    ['Drag', 'draw a volume: the parts in it never move or break'],
    ['Drag a handle', 'resize it'],
  ],
  Options: AnchorOptions,
  ...anchorHandles,
  draw(sketch, pointer) {
    if (pointer) drawStart(sketch, anchorSheet(pointer), pointer);
    anchorHandles.draw(sketch, pointer);
  },
};
