import { House, Layers2 } from 'lucide-react';
import {
  addStorey,
  applyAffine,
  composeAffines,
  nextFloor,
  putRoof,
  roofLayouts,
  roomOf,
  type Addition,
  type Level,
  type RoofLayout,
  type RoofStyle,
  type Room,
  type Vec3,
} from '../../../core/authoring.ts';
import { currentLevel, edit } from '../../state/document.ts';
import { notify } from '../../state/notices.ts';
import { COLORS } from '../../viewport/colors.ts';
import { solidsAlong } from '../../viewport/picking.ts';
import type { Sketch } from '../../viewport/sketch.ts';
import type { Pointer, Tool } from '../tool.ts';
import { RoofOptions, useRoomSettings } from './room-settings.tsx';

const PEN = { color: COLORS.hot, fill: 0.15 };

function roomUnder({ ray }: Pointer): Room | undefined {
  return roomOf(currentLevel(), solidsAlong(ray)[0]?.shape.owner);
}

/** A tool that adds to the room that is clicked, and shows beforehand what it will add. With `repeats`, quick clicks all count. */
function addingToRoom(
  label: string,
  change: (level: Level, id: string) => Addition,
  preview: (sketch: Sketch, room: Room) => void,
  { repeats = false } = {},
): Pick<Tool, 'press' | 'draw'> {
  return {
    press(pointer) {
      const room = roomUnder(pointer);
      if (!room) notify('info', 'Click a room. To make one, use Draw room.');
      else if (!pointer.doubled || repeats) edit(label, (level) => change(level, room.id));
      return undefined;
    },
    draw(sketch, pointer) {
      const room = pointer && roomUnder(pointer);
      if (room?.storeys.length) preview(sketch, room);
    },
  };
}

function ringAt({ plan, world }: Room, height: number): Vec3[] {
  return plan.map(([x, , z]) => applyAffine(world, [x, height, z]));
}

function drawStorey(sketch: Sketch, room: Room): void {
  const { base, top } = room.storeys.at(-1)!;
  const [low, high] = [ringAt(room, top), ringAt(room, 2 * top - base + nextFloor(room).thickness)];
  low.forEach((corner, index) => sketch.path([low.at(index - 1)!, corner, high[index], high.at(index - 1)!], PEN));
}

function drawSlopes(sketch: Sketch, { world }: Room, { place, size }: RoofLayout, style: RoofStyle): void {
  const [x, z] = [size[0] / 2, size[2] / 2];
  const [reach, across] = [style === 'hip' ? Math.max(x - z, 0) : x, style === 'shed' ? -z : 0];
  for (const eave of [-z, z]) {
    const slope: Vec3[] = [
      [-x, 0, eave],
      [x, 0, eave],
      [reach, size[1], across],
      [-reach, size[1], across],
    ];
    sketch.path(
      slope.map((corner) => applyAffine(composeAffines(world, place), corner)),
      PEN,
    );
  }
}

export const storeyTool: Tool = {
  id: 'storey',
  title: 'Add storey',
  icon: Layers2,
  shortcut: 'Alt+B',
  section: 'rooms',
  hints: [['Click a room', 'add a storey, under its roof']],
  ...addingToRoom('Add storey', addStorey, drawStorey, { repeats: true }),
};

export const roofTool: Tool = {
  id: 'roof',
  title: 'Put on a roof',
  icon: House,
  shortcut: 'Alt+N',
  section: 'rooms',
  hints: [['Click a room', 'fit a roof to it, in place of the one that it has']],
  Options: RoofOptions,
  ...addingToRoom(
    'Put on a roof',
    (level, id) => putRoof(level, id, useRoomSettings.getState().roofStyle, useRoomSettings.getState().roofPitch),
    (sketch, room) => {
      const { roofStyle, roofPitch } = useRoomSettings.getState();
      sketch.path(ringAt(room, room.storeys.at(-1)!.top), PEN);
      for (const layout of roofLayouts(room, roofStyle, roofPitch)) drawSlopes(sketch, room, layout, roofStyle);
    },
  ),
};
