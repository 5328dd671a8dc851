import type { LevelObject } from '../../../core/authoring.ts';
import { kit } from './prop-items.ts';

const WIDTH = 4;
/** Of an arch's outer side. Neighbours are one span apart, and meet on a pier. */
const RADIUS = 2.4;
const SPAN = 5.2;
const PIER_HEIGHT = 0.9;
const DECK = PIER_HEIGHT + RADIUS + 0.3;
const RAMP = 9;
const PARAPET = { height: 0.9, thickness: 0.3 };

function stone(id: string, position: number[], size: number[], fields = {}): LevelObject {
  return { id, kind: 'block', position, size, material: 'stone', ...fields };
}

const spans = [-SPAN, 0, SPAN].flatMap((x, span) => [
  stone(`arch-${span + 1}`, [x, PIER_HEIGHT, 0], [2 * RADIUS, RADIUS, WIDTH], { shape: 'arch', wall: 0.4, pieces: 45 }),
  // It lies on the arch, and so is cut a little smaller than that.
  stone(`spandrel-${span + 1}`, [x, PIER_HEIGHT, 0], [SPAN, DECK - PIER_HEIGHT, WIDTH - 0.1], {
    openings: [{ x: 0, y: 0, width: 2 * RADIUS - 0.02, height: RADIUS - 0.01, arched: true }],
    pattern: 'brick',
    pieces: 60,
  }),
]);

const piers = [-1.5, -0.5, 0.5, 1.5].map((place, pier) => {
  const isEnd = Math.abs(place) > 1;
  const x = place * SPAN - (isEnd ? 0.35 * Math.sign(place) : 0);
  return stone(`pier-${pier + 1}`, [x, 0, 0], [isEnd ? 0.7 : 1.4, PIER_HEIGHT, WIDTH + 0.4], {
    pieces: isEnd ? 8 : 14,
  });
});

const ramps = [-1, 1].map((side, ramp) =>
  stone(`ramp-${ramp + 1}`, [side * (1.5 * SPAN + RAMP / 2), 0, 0], [RAMP, DECK, WIDTH - 0.1], {
    shape: 'wedge',
    rotation: [0, side > 0 ? 180 : 0, 0],
    pieces: 50,
  }),
);

const parapets = [-1, 1].map((side, parapet) =>
  stone(
    `parapet-${parapet + 1}`,
    [0, DECK, (side * (WIDTH - 0.1 - PARAPET.thickness)) / 2],
    [3 * SPAN, PARAPET.height, PARAPET.thickness],
    { pattern: 'brick', pieces: 48 },
  ),
);

export const STONE_BRIDGE = kit('Stone bridge', 'Three arches on piers, with a ramp at each end.', [
  ...piers,
  ...spans,
  ...ramps,
  ...parapets,
]);
