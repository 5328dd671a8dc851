import { tidy, type LevelObject, type Vec3 } from '../../../core/authoring.ts';
import { kit } from './prop-items.ts';

/** In metres. A storey is its wall and the floor on it. */
const WIDTH = 6.6;
const WALL = 0.6;
const WALL_HEIGHT = 3;
const FLOOR = 0.15;
const STOREY = WALL_HEIGHT + FLOOR;
const STOREYS = 3;
/** How far a floor lies in on the wall, and how far the stone band round it stands out. */
const LEDGE = 0.25;
const OVERHANG = 0.08;
const PARAPET = { wall: 0.4, height: 0.9 };
const MERLONS = 12;
const FLIGHT = { length: 3.3, width: 1, z: -0.75 };

/** They part a floor into planks, which fall one by one. Two lie on the edges of the stairwell. */
const PLANK_GAPS = Array.from({ length: 10 }, (_, gap) => ({
  through: 'y',
  x: 0,
  z: gap / 2 - 2.25,
  width: WIDTH,
  depth: 0.01,
}));

const WINDOW = { x: 0, y: 1.05, width: 0.7, height: 1.3, arched: true };
const FRONT = { z: WIDTH / 4, depth: WIDTH / 2 };
const GROUND_OPENINGS = [
  { x: 0, y: 0, width: 1.3, height: 2.35, arched: true, ...FRONT },
  { ...WINDOW, ...FRONT, z: -FRONT.z },
];

function round(id: string, y: number, width: number, height: number, fields: object): LevelObject {
  const size = [width, height, width].map(tidy);
  return { id, kind: 'block', position: [0, tidy(y), 0], size, shape: 'cylinder', ...fields };
}

function masonry(wall: number, pieces: number): object {
  return { wall: tidy(wall), material: 'stone', pattern: 'brick', pieces };
}

/** Each flight runs back over the far side of the floor from the one below it. */
function storey(index: number): LevelObject[] {
  const [base, number, side] = [index * STOREY, index + 1, index % 2 ? -1 : 1];
  const rotation: Vec3 = [0, index % 2 ? 180 : 0, 0];
  const well = { through: 'y', x: 0.15, z: FLIGHT.z, width: tidy(FLIGHT.length - 0.3), depth: FLIGHT.width };
  return [
    round(`wall-${number}`, base, WIDTH, WALL_HEIGHT, {
      ...masonry(WALL, 90),
      openings: index === 0 ? GROUND_OPENINGS : [WINDOW],
      ...(index % 2 && { rotation: [0, 90, 0] }),
    }),
    round(
      `band-${number}`,
      base + WALL_HEIGHT,
      WIDTH + 2 * OVERHANG,
      FLOOR,
      masonry(WALL - LEDGE + OVERHANG - 0.02, 14),
    ),
    round(`floor-${number}`, base + WALL_HEIGHT, WIDTH - 2 * (WALL - LEDGE), FLOOR, {
      rotation,
      material: 'wood',
      pieces: 48,
      openings: [well, ...PLANK_GAPS],
    }),
    {
      id: `stairs-${number}`,
      kind: 'block',
      position: [0, tidy(base), side * FLIGHT.z],
      rotation,
      size: [FLIGHT.length, STOREY, FLIGHT.width],
      shape: 'stairs',
      steps: 15,
      material: 'wood',
      pattern: 'slice',
      pieces: 12,
    },
  ];
}

function merlon(index: number): LevelObject {
  const [degrees, radius] = [(360 * index) / MERLONS, (WIDTH - PARAPET.wall) / 2];
  const angle = (degrees * Math.PI) / 180;
  return {
    id: `merlon-${index + 1}`,
    kind: 'block',
    position: [radius * Math.sin(angle), STOREYS * STOREY + PARAPET.height, radius * Math.cos(angle)].map(tidy),
    rotation: [0, degrees, 0],
    size: [0.9, 0.6, PARAPET.wall],
    material: 'stone',
    pieces: 2,
  };
}

export const ROUND_TOWER = kit(
  'Round tower',
  'Three storeys of stone, with timber floors and stairs, and battlements.',
  [
    ...Array.from({ length: STOREYS }, (_, index) => storey(index)).flat(),
    round('parapet', STOREYS * STOREY, WIDTH, PARAPET.height, masonry(PARAPET.wall, 42)),
    ...Array.from({ length: MERLONS }, (_, index) => merlon(index)),
  ],
);
