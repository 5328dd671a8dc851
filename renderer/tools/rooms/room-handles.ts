import {
  addCorner,
  addScaled,
  applyAffine,
  clamp,
  dot,
  invertAffine,
  levelPlotAt,
  metresAlong,
  moveCorner,
  pointOn,
  pushSide,
  removeCorner,
  roomOf,
  sidesOf,
  subtract,
  type Level,
  type Room,
  type Vec3,
} from '../../../core/authoring.ts';
import { useBake } from '../../state/bake.ts';
import { currentLevel, edit } from '../../state/document.ts';
import { axesOf } from '../../viewport/box.ts';
import { rig } from '../../viewport/camera-rig.ts';
import { COLORS } from '../../viewport/colors.ts';
import { rayMeetsPlane } from '../../viewport/ray.ts';
import type { Handle } from '../handles.ts';
import { pullAt, snapLength } from '../snapping.ts';
import type { Drag, Pointer } from '../tool.ts';
import { drawMeasured } from './measured-path.ts';
import { Trial } from './trial.ts';

/** A side's handle stops this many pixels short of its corners, so that those can be caught. */
const CORNER_PIXELS = 14;

/** In the room's own space. */
function pointedAt({ world }: Room, { ray }: Pointer): Vec3 | undefined {
  const point = rayMeetsPlane(ray, world.offset, axesOf(world)[1]);
  return point && applyAffine(invertAffine(world), point);
}

/** A move of a point along a direction: into line with a corner if one is near, or else by whole grid steps. */
function snapStep(room: Room, from: Vec3, direction: Vec3, metres: number, pointer: Pointer): number {
  const reach = pullAt(applyAffine(room.world, from), pointer);
  const near = room.plan
    .map((corner) => dot(subtract(corner, from), direction))
    .filter((step) => Math.abs(step - metres) < reach);
  return near.sort((a, b) => Math.abs(a - metres) - Math.abs(b - metres))[0] ?? snapLength(metres, pointer);
}

export function onLevelPlot({ id, world, plan }: Room, level: Level): Level {
  return levelPlotAt(level, id, applyAffine(world, plan[0]), useBake.getState().scene);
}

function reshaping(
  label: string,
  room: Room,
  start: Pointer,
  change: (level: Level, offset: Vec3, pointer: Pointer) => Level,
): Drag {
  const from = pointedAt(room, start);
  const trial = new Trial();
  return {
    label,
    move(pointer) {
      const to = pointedAt(room, pointer);
      if (from && to) trial.update((level) => onLevelPlot(room, change(level, subtract(to, from), pointer)));
    },
    finish: trial.finish,
    draw(sketch) {
      const { plan, world } = roomOf(currentLevel(), room.id) ?? room;
      drawMeasured(
        sketch,
        [...plan, plan[0]].map((corner) => applyAffine(world, corner)),
      );
      trial.draw(sketch);
    },
  };
}

function cornerHandle(room: Room, index: number, click: (pointer: Pointer) => void): Handle {
  const corner = room.plan[index];
  const grab = (start: Pointer): Drag => ({
    ...reshaping('Move corner', room, start, (level, [x, , z], pointer) => {
      const [across, deep] = [
        snapStep(room, corner, [1, 0, 0], x, pointer),
        snapStep(room, corner, [0, 0, 1], z, pointer),
      ];
      return moveCorner(level, room.id, index, [corner[0] + across, 0, corner[2] + deep], pointer.shift);
    }),
    click: () =>
      start.shift
        ? edit('Remove corner', (level) => onLevelPlot(room, removeCorner(level, room.id, index)))
        : click(start),
  });
  const points = [applyAffine(room.world, corner)];
  return { name: `corner ${index + 1}`, color: COLORS.plain, form: 'square', points, grab };
}

function sideHandle(room: Room, index: number, click: (pointer: Pointer) => void): Handle {
  const side = sidesOf(room.plan)[index];
  const margin = Math.min(CORNER_PIXELS * rig.metresPerPixel(applyAffine(room.world, side.start)), side.length / 3);
  const split = (at: Pointer): void => {
    const metres = clamp(snapLength(metresAlong(side, pointedAt(room, at) ?? side.start), at), 0, side.length);
    edit('Add corner', (level) => addCorner(level, room.id, index, pointOn(side, metres)));
  };
  const grab = (start: Pointer): Drag => ({
    ...reshaping('Move wall', room, start, (level, offset, pointer) =>
      pushSide(level, room.id, index, snapStep(room, side.start, side.out, dot(offset, side.out), pointer)),
    ),
    click: () => (start.shift ? split : click)(start),
  });
  const ends = [addScaled(side.start, side.along, margin), addScaled(side.end, side.along, -margin)];
  const points = ends.map((end) => applyAffine(room.world, end));
  return { name: `side ${index + 1}`, color: COLORS.selected, form: 'arc', points, grab };
}

/** On its outline, at its foot. `click` gets a plain click on one. */
export function roomHandles(room: Room, click: (pointer: Pointer) => void): Handle[] {
  return [sideHandle, cornerHandle].flatMap((handle) => room.plan.map((_, index) => handle(room, index, click)));
}
