import {
  addFitting,
  applyAffine,
  composeAffines,
  affineFrom,
  emptyGapAt,
  facingWall,
  fillGap,
  fittingAround,
  fittingOf,
  gapFor,
  invertAffine,
  moveFitting,
  seatOf,
  SILL_HEIGHT,
  addScaled,
  dot,
  type Fitting,
  type Gap,
  type Level,
  type Vec3,
  type Wall,
} from '../../core/authoring.ts';
import { currentLevel, edit, updateGesture } from '../state/document.ts';
import { notify } from '../state/notices.ts';
import { selectedIds } from '../state/selection.ts';
import { axesOf } from '../viewport/box.ts';
import { COLORS } from '../viewport/colors.ts';
import { useGhost } from '../viewport/ghost-state.ts';
import { solidsAlong, surfaceAlong } from '../viewport/picking.ts';
import { rayThroughBox } from '../viewport/ray.ts';
import { currentShapes, isSolid, type Shape } from '../viewport/shapes.ts';
import type { Sketch } from '../viewport/sketch.ts';
import type { Handle } from './handles.ts';
import { openingHandles } from './openings.ts';
import { snapLength } from './snapping.ts';
import type { Drag, Pointer } from './tool.ts';

/** From how far a sill draws a window to its height, in metres: one that is placed, and one that is dragged. */
const PULL = { placed: 1.3, dragged: 0.25 };
/** How far from a wall its floor is looked for, in metres. */
const BESIDE = 0.15;
const NO_ROOM = 'No room in this wall';

/** A point on the face of a wall, in the wall's own space. */
export interface WallAim {
  readonly wall: Wall;
  readonly point: Vec3;
}

/** By its box, so that the pointer stays on a wall while it crosses an opening. */
export function wallUnder({ ray }: Pointer, level: Level = currentLevel()): WallAim | undefined {
  const isFitted = ({ owner }: Shape): boolean => fittingAround(level, owner) !== undefined;
  let reach = (solidsAlong(ray).find(({ shape }) => !isFitted(shape))?.distance ?? Infinity) + 1e-3;
  let nearest: WallAim | undefined;
  for (const shape of currentShapes().values()) {
    const through = shape.fields.openings && isSolid(shape) && !shape.hidden ? rayThroughBox(ray, shape) : undefined;
    if (!through || through.enters < 0 || through.enters > reach || isFitted(shape)) continue;
    const wall = facingWall(level, shape.id);
    if (!wall || Math.abs(dot(through.normal, axesOf(wall.world)[2])) < 0.9) continue;
    reach = through.enters;
    nearest = { wall, point: applyAffine(invertAffine(wall.world), addScaled(ray.origin, ray.direction, reach)) };
  }
  return nearest;
}

/** Away from walls a window or a door stands by itself, but only on the ground or on what is level. */
export function misfitUnder({ ray }: Pointer, { type }: Fitting): string | undefined {
  const { shape, normal } = surfaceAlong(ray) ?? {};
  if (!shape || shape.kind === 'terrain' || (shape.kind !== 'roof' && normal![1] > 0.99)) return undefined;
  return `A ${type} goes in a flat, upright wall${shape.kind === 'roof' ? ', not in a roof' : ''}`;
}

/** The higher of the floors on the wall's two sides, as a wall may reach below one or pass several. */
function floorAt({ wall, point: [x, y] }: WallAim): number {
  const { world, size, stretch } = wall;
  const heights = [-1, 1].map((side) => {
    const origin = applyAffine(world, [x, y, side * (size[2] / 2 + BESIDE / stretch[2])]);
    const floor = surfaceAlong({ origin, direction: [0, -1, 0] });
    return floor ? applyAffine(invertAffine(world), floor.point)[1] : 0;
  });
  return Math.max(0, ...heights);
}

/** The lower edge of a fitting that the pointer would have at `wanted`. A window lines up with the wall's others. */
function heightFor(aim: WallAim, { type }: Fitting, wanted: number, pull: number, pointer: Pointer, own = -1): number {
  const [up, floor] = [aim.wall.stretch[1], floorAt(aim)];
  if (pointer.free) return wanted;
  if (type === 'door') return floor;
  const sills = aim.wall.openings
    .filter(({ through, y }, index) => index !== own && through !== 'y' && (y - floor) * up > BESIDE)
    .map(({ y }) => y)
    .sort((a, b) => Math.abs(a - wanted) - Math.abs(b - wanted));
  const sill = [...sills, floor + SILL_HEIGHT / up].find((y) => Math.abs(y - wanted) * up < pull);
  return sill ?? snapLength(wanted * up, pointer) / up;
}

function alongWall({ stretch }: Wall, x: number, pointer: Pointer): number {
  return snapLength(x * stretch[0], pointer) / stretch[0];
}

/** A door takes only an opening that reaches the floor. */
function gapToFill(aim: WallAim, { type }: Fitting): Gap | undefined {
  const gap = emptyGapAt(currentLevel(), aim.wall, aim.point[0], aim.point[1]);
  return gap && (type === 'window' || (gap.y - floorAt(aim)) * aim.wall.stretch[1] < BESIDE) ? gap : undefined;
}

function gapAimedAt(aim: WallAim, fitting: Fitting, pointer: Pointer): Gap | undefined {
  const { wall, point } = aim;
  const y = heightFor(aim, fitting, point[1] - fitting.height / 2 / wall.stretch[1], PULL.placed, pointer);
  return gapFor(wall, fitting, { x: alongWall(wall, point[0], pointer), y });
}

/** With its distances from the wall's ends and foot. */
function drawGap(sketch: Sketch, { wall, point: [, , z] }: WallAim, { x, y, width, height, arched }: Gap): void {
  const at = (across: number, up: number): Vec3 => applyAffine(wall.world, [across, up, z]);
  const [half, end] = [width / 2, wall.size[0] / 2];
  const head = arched
    ? Array.from({ length: 13 }, (_, step) => (Math.PI * step) / 12).map((angle) =>
        at(x + half * Math.cos(angle), y + height - half + half * Math.sin(angle)),
      )
    : [at(x + half, y + height), at(x - half, y + height)];
  sketch.path([at(x - half, y), at(x + half, y), ...head], { color: COLORS.hot, fill: 0.2 });
  const measure = (from: [number, number], to: [number, number], metres: number): void => {
    if (metres < 0.005) return;
    sketch.path([at(...from), at(...to)], { color: COLORS.plain, dashed: true });
    sketch.label(at((from[0] + to[0]) / 2, (from[1] + to[1]) / 2), `${Number(metres.toFixed(2))} m`);
  };
  const middle = y + height / 2;
  measure([-end, middle], [x - half, middle], (x - half + end) * wall.stretch[0]);
  measure([x + half, middle], [end, middle], (end - x - half) * wall.stretch[0]);
  measure([x, 0], [x, y], y * wall.stretch[1]);
}

export function drawFitting(sketch: Sketch, aim: WallAim, fitting: Fitting, flipped: boolean, pointer: Pointer): void {
  const { wall, point } = aim;
  const gap = gapToFill(aim, fitting) ?? gapAimedAt(aim, fitting, pointer);
  // On the face, as the wall would hide it in its true place.
  const local =
    gap &&
    affineFrom(
      [gap.x, gap.y, point[2] * 1.05],
      [0, flipped ? 180 : 0, 0],
      [gap.width / fitting.width, gap.height / fitting.height, 1 / wall.stretch[2]],
    );
  useGhost.getState().show(local && composeAffines(wall.world, local));
  if (!gap) return sketch.label(pointer, NO_ROOM);
  drawGap(sketch, aim, gap);
  if (fitting.type !== 'door') return;
  const hinge = gap.x + ((flipped ? 1 : -1) * gap.width) / 2;
  for (const share of [0.15, 0.7])
    sketch.dot(applyAffine(wall.world, [hinge, gap.y + share * gap.height, point[2]]), COLORS.joint, 4);
}

export function placeFitting(label: string, aim: WallAim, fitting: Fitting, flipped: boolean, pointer: Pointer): void {
  const empty = gapToFill(aim, fitting);
  if (empty) return edit(label, (level) => fillGap(level, aim.wall, empty, fitting.type, flipped));
  const gap = gapAimedAt(aim, fitting, pointer);
  if (gap) edit(label, (level) => addFitting(level, aim.wall.id, fitting, { x: gap.x, y: gap.y, flipped }));
  else notify('info', `${NO_ROOM} for a ${fitting.type}. Make the wall larger, or take an opening out.`);
}

/** Slides the selected window or door over whichever wall is under the pointer. Undefined for any other selection. */
export function slideFitting(start: Pointer): Drag | undefined {
  const [level, [id, ...others]] = [currentLevel(), selectedIds()];
  const seat = others.length === 0 ? seatOf(level, id) : undefined;
  if (!seat?.wall) return undefined;
  const fitting = fittingOf(level, id)!;
  const held = wallUnder(start, level);
  const [across, up] = seat.wall.stretch;
  // In metres, from the pointer to the middle of its lower edge.
  const grip =
    held?.wall.id === seat.wall.id
      ? [(seat.gap.x - held.point[0]) * across, (seat.gap.y - held.point[1]) * up]
      : [0, 0];
  let last: WallAim | undefined;
  return {
    label: 'Move',
    move(pointer) {
      const aim = wallUnder(pointer, level);
      if (!aim) return;
      const { wall, point } = aim;
      const isHome = wall.id === seat.wall!.id;
      const own = isHome ? seat.index : -1;
      const x = alongWall(wall, point[0] + (isHome ? grip[0] / across : 0), pointer);
      const y = heightFor(aim, fitting, point[1] + grip[1] / wall.stretch[1], PULL.dragged, pointer, own);
      if (!gapFor(wall, fitting, { x, y }, own)) return;
      last = aim;
      updateGesture((before) => moveFitting(before, id, wall.id, { x, y }));
    },
    draw(sketch) {
      const now = seatOf(currentLevel(), id);
      if (last && now) drawGap(sketch, last, now.gap);
    },
  };
}

/** A window or a door is resized by the handles of its opening. */
export function fittingHandles({ id }: Shape): Handle[] {
  const seat = seatOf(currentLevel(), id);
  const wall = seat?.wall && currentShapes().get(seat.wall.id);
  if (!wall || selectedIds().includes(wall.id)) return [];
  return openingHandles(wall).filter(({ name }) => name.split(' ')[1] === String(seat.index));
}
