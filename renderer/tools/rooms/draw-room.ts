import { Scan } from 'lucide-react';
import {
  addRoom,
  addScaled,
  distance,
  dot,
  levelPlotAt,
  lockOf,
  rectangle,
  roomOf,
  subtract,
  UP,
  type Addition,
  type Level,
  type Vec3,
} from '../../../core/authoring.ts';
import type { EditorAction } from '../../actions/action.ts';
import { useBake } from '../../state/bake.ts';
import { currentLevel, edit } from '../../state/document.ts';
import { select, selectedIds } from '../../state/selection.ts';
import { editorStore } from '../../state/store.ts';
import { useTool, type Hint } from '../../state/tool.ts';
import { onAxis } from '../../viewport/box.ts';
import { rig } from '../../viewport/camera-rig.ts';
import { COLORS } from '../../viewport/colors.ts';
import { surfaceAlong } from '../../viewport/picking.ts';
import { rayMeetsPlane } from '../../viewport/ray.ts';
import type { Sketch } from '../../viewport/sketch.ts';
import { floorAt, headingOf } from '../draw-wall.ts';
import { withHandles, type Handle } from '../handles.ts';
import { neighbours, pointBox, pullAt, pullOnFaces, snapLength, snapPoint } from '../snapping.ts';
import type { Drag, Pointer, Tool } from '../tool.ts';
import { drawMeasured } from './measured-path.ts';
import { roomHandles } from './room-handles.ts';
import { RoomOptions, roomSettingsFor } from './room-settings.tsx';
import { drawRefusal, refusalOf, Trial } from './trial.ts';

/** A click this many pixels from the first corner closes the outline. */
const CLOSING_PIXELS = 12;
const LEVEL = [onAxis(0), onAxis(2)];

const HINTS: readonly Hint[] = [
  ['Drag', 'a rectangle, or a handle'],
  ['Click', 'corner by corner'],
  ['Shift+Click', 'add or remove a corner'],
  ['Shift+Drag', 'move a corner alone'],
];
const OUTLINE_HINTS: readonly Hint[] = [
  ['Click', 'the next corner, or the first to close'],
  ['Enter', 'close'],
  ['Shift+Backspace', 'take one back'],
  ['Mod', 'no snapping'],
];

/** The corners clicked so far. */
const useOutline = editorStore<{ corners: readonly Vec3[] }>({ corners: [] });

const cornersSoFar = (): readonly Vec3[] => useOutline.getState().corners;

function setCorners(corners: readonly Vec3[]): void {
  useOutline.setState({ corners });
  useTool.setState({ hints: corners.length ? OUTLINE_HINTS : HINTS });
}

/** `foot` is where the pointer first met the ground. */
function build(level: Level, corners: readonly Vec3[], foot = corners[0]): Addition {
  const { level: built, ids } = addRoom(level, corners, roomSettingsFor(level));
  return { level: levelPlotAt(built, ids[0], foot, useBake.getState().scene), ids };
}

function firstCorner(pointer: Pointer): Vec3 | undefined {
  const surface = surfaceAlong(pointer.ray);
  if (!surface) return undefined;
  const [x, y, z] = surface.point;
  const height = surface.shape?.kind === 'terrain' ? Math.round(100 * y) / 100 : floorAt(surface, pointer);
  return snapPoint([x, height, z], LEVEL, neighbours(), pointer);
}

/** At a round angle from the last, and abreast of an earlier corner or at a round distance. */
function nextCorner(pointer: Pointer): Vec3 | undefined {
  const corners = cornersSoFar();
  if (!corners.length) return firstCorner(pointer);
  const first = rig.project(corners[0]);
  if (corners.length > 2 && Math.hypot(first.x - pointer.x, first.y - pointer.y) < CLOSING_PIXELS) return corners[0];
  const last = corners.at(-1)!;
  const point = rayMeetsPlane(pointer.ray, last, UP);
  if (!point) return undefined;
  const direction = headingOf(subtract(point, last), pointer);
  const metres = dot(subtract(point, last), direction);
  const reach = pullAt(point, pointer);
  const abreast = corners
    .map((corner) => dot(subtract(corner, last), direction))
    .find((each) => Math.abs(each - metres) < reach);
  const face = pullOnFaces(pointBox(addScaled(last, direction, metres)), direction, neighbours(), reach);
  return addScaled(last, direction, abreast ?? (face ? metres + face.metres : snapLength(metres, pointer)));
}

/** A refusal leaves the corners as they are, to be put right. */
export function closeOutline(): void {
  edit('Draw room', (level) => build(level, cornersSoFar()));
  setCorners([]);
}

function clickCorner(pointer: Pointer): void {
  const [corners, corner] = [cornersSoFar(), nextCorner(pointer)];
  if (!corner) return;
  if (corners.length > 2 && (pointer.doubled || corner === corners[0])) return closeOutline();
  // The second click of the double click that closed a room starts no new one.
  if (pointer.doubled || (corners.length > 0 && distance(corner, corners.at(-1)!) < 1e-6)) return;
  select([]);
  setCorners([...corners, corner]);
}

function dragRectangle(start: Pointer): Drag | undefined {
  const [from, others, trial] = [firstCorner(start), neighbours(), new Trial()];
  if (!from) return undefined;
  let corners: Vec3[] = [from];
  return {
    label: 'Draw room',
    click: () => clickCorner(start),
    move(pointer) {
      const to = rayMeetsPlane(pointer.ray, from, UP);
      if (!to) return;
      corners = rectangle(from, snapPoint(to, LEVEL, others, pointer)).map(([x, , z]) => [x, from[1], z]);
      trial.update((level) => build(level, corners, from));
    },
    finish: trial.finish,
    draw(sketch) {
      drawMeasured(sketch, [...corners, corners[0]]);
      trial.draw(sketch);
    },
  };
}

function drawOutline(sketch: Sketch, pointer: Pointer | undefined): void {
  const corners = cornersSoFar();
  const next = pointer && nextCorner(pointer);
  const path = next ? [...corners, next] : corners;
  if (path.length > 2) sketch.path(path, { color: COLORS.hot, dashed: true, width: 1, fill: 0.15 });
  drawMeasured(sketch, path);
  if (corners.length < 3 || next !== corners[0]) return;
  sketch.dot(next, COLORS.snap, 6);
  drawRefusal(
    sketch,
    refusalOf(() => addRoom({ spall: 1, objects: [] }, corners, roomSettingsFor(currentLevel()))),
  );
}

function handlesOfSelection(): Handle[] {
  const room = cornersSoFar().length ? undefined : roomOf(currentLevel(), selectedIds().at(-1));
  return room && !lockOf(currentLevel(), room.id) ? roomHandles(room, clickCorner) : [];
}

const handles = withHandles(handlesOfSelection, (pointer) =>
  cornersSoFar().length ? void clickCorner(pointer) : dragRectangle(pointer),
);

export const roomTool: Tool = {
  id: 'room',
  title: 'Draw room',
  icon: Scan,
  shortcut: 'Shift+B',
  section: 'rooms',
  hints: HINTS,
  Options: RoomOptions,
  ...handles,
  draw(sketch, pointer) {
    drawOutline(sketch, pointer);
    handles.draw(sketch, pointer);
  },
  cancel() {
    if (!cornersSoFar().length) return false;
    setCorners([]);
    return true;
  },
};

export function canCloseOutline(): boolean {
  return cornersSoFar().length > 2;
}

export const TAKE_BACK_CORNER: EditorAction = {
  id: 'tool.take-back-corner',
  title: 'Take back a corner',
  menu: 'Tools',
  section: 'finishing',
  mode: 'edit',
  shortcut: 'Shift+Backspace',
  enabled: () => cornersSoFar().length > 0,
  run: () => setCorners(cornersSoFar().slice(0, -1)),
};
