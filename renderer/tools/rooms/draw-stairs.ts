import { ChartNoAxesColumnIncreasing } from 'lucide-react';
import {
  addScaled,
  addStairs,
  applyMatrix,
  climbAt,
  cross,
  dot,
  footprintOfFlight,
  IDENTITY_AFFINE,
  InputError,
  invertAffine,
  lerp,
  normalize,
  roomOf,
  runOf,
  stepsOf,
  subtract,
  UP,
  type Climb,
  type Flight,
  type Level,
  type Vec3,
} from '../../../core/authoring.ts';
import { currentLevel, edit } from '../../state/document.ts';
import { formatMetres } from '../../ui/number-text.ts';
import { axesOf, type Box } from '../../viewport/box.ts';
import { COLORS } from '../../viewport/colors.ts';
import { solidsAlong, surfaceAlong } from '../../viewport/picking.ts';
import { rayMeetsPlane } from '../../viewport/ray.ts';
import type { Shape } from '../../viewport/shapes.ts';
import type { Sketch } from '../../viewport/sketch.ts';
import { headingOf } from '../draw-wall.ts';
import { isFloor } from '../resting.ts';
import { neighbours, pullOnFaces, snapLength, snapPoint } from '../snapping.ts';
import type { Pointer, Tool } from '../tool.ts';
import { roomSettingsFor, StairsOptions, useRoomSettings } from './room-settings.tsx';
import { refusalOf, Trial } from './trial.ts';

interface Start {
  /** On the floor that is pointed at, which may be the upper one. */
  readonly point: Vec3;
  readonly climb: Climb;
}

/** The pointer sees through the roof and the walls of a room, to its floors. */
function floorUnder({ ray }: Pointer): Vec3 | undefined {
  const hit = solidsAlong(ray).find(({ shape }) => {
    const room = roomOf(currentLevel(), shape.owner);
    return !room || room.floors.some(({ object }) => object.id === shape.id);
  });
  const surface = hit ?? surfaceAlong(ray);
  return surface && isFloor(surface) ? surface.point : undefined;
}

function startAt(pointer: Pointer): Start {
  const point = floorUnder(pointer);
  if (!point) throw new InputError('Start the stairs on a floor.');
  const climb = climbAt(currentLevel(), point);
  const [x, , z] = axesOf(climb.room?.world ?? IDENTITY_AFFINE);
  return { point: snapPoint(point, [x, z], [], pointer), climb };
}

/** A flight whose side is in a wall, or near one, goes flush against it. */
function againstWalls(flight: Flight, { bottom, top }: Climb, others: readonly Shape[]): Flight {
  const { foot, heading, run, width } = flight;
  const across = cross(heading, UP);
  const box: Box = {
    world: { linear: [heading, UP, across], offset: foot },
    bounds: { min: [0, 0, -width / 2], max: [run, top - bottom, width / 2] },
  };
  const walls = others.filter(({ worldBounds: { min, max }, world }) => {
    const isBeside = Math.abs(dot(axesOf(world)[0], heading)) > 0.99;
    return isBeside && min[1] < bottom + 1 && max[1] > bottom + 1;
  });
  const pull = pullOnFaces(box, across, walls, width / 2, { linesUp: false });
  return { ...flight, foot: addScaled(foot, across, pull?.metres ?? 0) };
}

/** Without a drag, it runs along the room, towards its middle. Angles are snapped in the room's own space. */
function flightFrom({ point, climb }: Start, pointer: Pointer, isDragged: boolean): Flight {
  const { linear, offset } = climb.room?.world ?? IDENTITY_AFFINE;
  const inward: Vec3 = [dot(subtract(point, offset), linear[0]) > 0 ? -1 : 1, 0, 0];
  const to = isDragged ? rayMeetsPlane(pointer.ray, point, UP) : undefined;
  const wanted = to && applyMatrix(invertAffine({ linear, offset: point }).linear, subtract(to, point));
  const heading = normalize(applyMatrix(linear, wanted ? headingOf(wanted, pointer) : inward));
  const run = runOf(climb, to && snapLength(dot(subtract(to, point), heading), pointer));
  const foot: Vec3 = [point[0], climb.bottom, point[2]];
  const flight = { foot, heading, run, width: useRoomSettings.getState().stairsWidth };
  return pointer.free ? flight : againstWalls(flight, climb, neighbours());
}

function drawFlight(sketch: Sketch, flight: Flight, climb: Climb): void {
  const footprint = footprintOfFlight(flight);
  const [right, farRight, farLeft, left] = footprint;
  const [topRight, topLeft] = [farRight, farLeft].map((corner) => addScaled(corner, UP, climb.top - climb.bottom));
  const steps = stepsOf(climb);
  sketch.path([right, topRight, topLeft, left], { color: COLORS.hot, fill: 0.15 });
  sketch.path([right, farRight, topRight, farRight, farLeft, topLeft, farLeft, left], {
    color: COLORS.hot,
    dashed: true,
  });
  for (let step = 1; step < steps; step++)
    sketch.path([lerp(right, topRight, step / steps), lerp(left, topLeft, step / steps)], {
      color: COLORS.hot,
      width: 1,
    });
  sketch.label(topRight, `${steps} steps in ${formatMetres(flight.run)}`);
}

export const stairsTool: Tool = {
  id: 'stairs',
  title: 'Draw stairs',
  icon: ChartNoAxesColumnIncreasing,
  shortcut: 'Shift+N',
  section: 'rooms',
  hints: [
    ['Drag on either floor', 'from the foot of the stairs towards their top'],
    ['Mod', 'no snapping'],
  ],
  Options: StairsOptions,
  press(pressed) {
    if (pressed.doubled) return undefined;
    const [start, trial] = [startAt(pressed), new Trial()];
    let flight = flightFrom(start, pressed, false);
    const build = (level: Level) => addStairs(level, start.climb, flight, roomSettingsFor(level).stairsMaterial);
    return {
      label: 'Draw stairs',
      click: () => edit('Draw stairs', build),
      move(pointer) {
        flight = flightFrom(start, pointer, true);
        trial.update(build);
      },
      finish: trial.finish,
      draw(sketch) {
        drawFlight(sketch, flight, start.climb);
        trial.draw(sketch);
      },
    };
  },
  draw(sketch, pointer) {
    if (!pointer) return;
    refusalOf(() => {
      const start = startAt(pointer);
      drawFlight(sketch, flightFrom(start, pointer, false), start.climb);
    });
  },
};
