import {
  levelPlotAt,
  ontoTerrain,
  placementFields,
  terrainOf,
  tidy,
  type Level,
  type Vec3,
} from '../../../core/authoring.ts';
import { add, cross, normalize, subtract, UP } from '../../../core/geometry/vector.ts';
import { Random } from '../../../core/geometry/random.ts';
import { sinDegrees } from '../../../core/geometry/portable-math.ts';
import { TERRAIN } from '../../../core/techniques/terrain/kinds.ts';
import { HOUSE } from '../../../renderer/panels/library/house.ts';
import { linkObjects, underWalls, type Charge, type Link } from './chain.ts';
import { Draft } from './draft.ts';
import { HOUSES } from './houses.ts';
import { groundAt, LAND, RIVER_BED, RIVER_X, riverAt, STREET_LEVEL, TOWN_LEVEL } from './land.ts';

const at = (x: number, z: number, y = TOWN_LEVEL): Vec3 => [tidy(x), tidy(y), tidy(z)];
const turned = (yaw: number) => (yaw ? { rotation: [0, yaw, 0] } : {});

/** The ball swings north, into the factory's front. */
const CRANE = at(47, -17);
const POST = at(47, -10.87, TOWN_LEVEL + 1.7);

const box = (y: number, size: Vec3, z = 0) => ({ position: [0, y, z] as const, size });

const LANDMARK_LINKS: readonly Link[] = [
  {
    id: 'factory',
    position: at(50, -23),
    yaw: 0,
    after: ['ball', 1.6],
    charges: underWalls(16, 8, 5, 2.3, 0.35),
    trigger: box(3, [15, 4, 6]),
  },
  {
    id: 'chimney',
    position: at(40.5, -9),
    // It falls along its own z, on to the bridge.
    yaw: -58,
    after: ['factory', 3],
    charges: [
      [-0.75, 0.6, 1.05, 0.9, 0],
      [0.75, 0.6, 1.05, 0.9, 0.1],
    ],
    trigger: box(-3, [16, 9, 16], 16),
  },
  {
    id: 'bridge',
    position: at(RIVER_X, 0, RIVER_BED),
    yaw: 0,
    after: ['chimney', 1.5],
    charges: [2.6, -2.6].flatMap((x, pier) =>
      [1.1, -1.1].map((z, end): Charge => [x, 1, z, 1.4, 0.6 * pier + 0.2 * end]),
    ),
    trigger: box(0.5, [9, 3, 4]),
  },
  {
    id: 'gate-tower',
    position: at(10.5, -8),
    yaw: 0,
    after: ['bridge', 3],
    charges: [
      [2.6, 1.2, 1.2, 1.9, 0],
      [0.4, 1.2, 2.8, 1.9, 0.2],
      [2, 1.2, -2, 1.9, 0.4],
      [-2.4, 1.2, 1.4, 1.9, 0.6],
      [-1.4, 1.2, -2.4, 1.9, 1.6],
    ],
    trigger: box(3, [8, 5, 8]),
  },
  {
    id: 'hall',
    position: at(2, 11),
    yaw: 0,
    after: ['gate-tower', 3],
    charges: [3, -3].flatMap((z, row) =>
      [6, 3, 0, -3, -6].map((x, pillar): Charge => [x, 1.2, z, 0.7, (5 * row + pillar) * 0.2]),
    ),
    trigger: box(1.5, [13, 4, 7]),
  },
  {
    id: 'church-tower',
    position: at(-6.8, -25),
    yaw: 0,
    after: ['hall', 1.5],
    charges: [
      [1.4, 1.6, 1.6, 1.7, 0],
      [1.4, 1.6, -1.6, 1.7, 0.2],
    ],
    trigger: { position: [16, 0, 0], size: [12, 12, 12] },
  },
  {
    id: 'nave',
    position: at(-17, -25),
    yaw: 0,
    after: ['church-tower', 6],
    charges: underWalls(15, 8, 5, 2.2, 0.35),
    trigger: box(3.5, [12, 4, 6]),
  },
];

/** In the order in which they fall. The church tower lands on the first. */
const PLOTS: readonly (readonly [design: keyof typeof HOUSES, x: number, z: number, yaw: number])[] = [
  ['cream-house', 8.5, -25, -90],
  ['ochre-house', 1.9, -7.5, 0],
  ['sage-house', -8.5, 21, -90],
  ['blue-house', -8, 29, -90],
  ['ochre-house', -20.5, 26, 90],
  ['rose-house', -21, 17, 90],
  ['cream-house', -21.5, 7, 180],
  ['blue-house', -30, 7.5, 180],
  ['ochre-house', -38.5, 7, 180],
  ['sage-house', -47.5, 7, 180],
  ['cream-house', -47.5, -7, 0],
  ['blue-house', -39, -7.5, 0],
  ['rose-house', -31, -7.5, 0],
  ['ochre-house', -29.5, -17, 90],
  ['blue-house', 2.5, -16.5, -90],
];

/** Seconds from one house's fall to the next one's charges. It keeps the cost of a frame down. */
const HOUSE_GAP = 1.8;
/** The last houses have no charges, and are left for the player. */
const SPARED = 5;

/** Wreckage from the towers may reach the first two houses at any time, so no other waits for those. */
const FIRST_WAITS: readonly Link['after'][] = [
  ['church-tower', 2.5],
  ['nave', 5],
  ['nave', 7.5],
];

const HOUSE_LINKS = PLOTS.map(([design, x, z, yaw], plot): Link => {
  const { width, depth } = HOUSES[design];
  const after = FIRST_WAITS[plot] ?? [`house-${plot}`, HOUSE_GAP];
  const trigger = box(2.6, [width, 4, depth]);
  return {
    id: `house-${plot + 1}`,
    position: at(x, z),
    yaw,
    after,
    charges: underWalls(width, depth, 2, 2.4, 0.15),
    trigger,
  };
});

function instance(id: string, prefab: string, parent: string, position: readonly number[], yaw = 0) {
  return { id, kind: 'instance', parent, position, ...turned(yaw), source: `prefabs/${prefab}.spall` };
}

/** The library's house, on a plot that is cut into the library's hill. */
function addManor(draft: Draft): void {
  const { fields } = TERRAIN.presets.find(({ title }) => title === 'Hill')!;
  draft.add({ id: 'hill', kind: 'terrain', position: at(-40, -44, TOWN_LEVEL - 0.3), ...fields, size: [32, 5, 32] });
  const [x, y, z] = ontoTerrain(terrainOf(draft.level, 'hill')!, at(-40, -44));
  const position = at(x, z, Math.floor(y - 0.5));
  const id = draft.place(HOUSE, { id: 'manor', position, rotation: [0, 25, 0] });
  draft.level = levelPlotAt(draft.level, id, position);
  draft.set(/^(wall|floor)-/, { pieces: 24 });
  draft.set(/^hill$/, { parent: 'land' });
}

function addProps(draft: Draft): void {
  const parent = 'props';
  const street = (x: number, z: number) => at(x, z, STREET_LEVEL);
  const crates = [street(-20, -12), street(-19, -11.7), street(-9, -9), at(53, -7), at(54, -6.6), at(12, 17)];
  const barrels = [street(-21.2, -11), street(-8, -9.6), at(57.5, -8), at(58.2, -7.6), at(57.6, -7.1), at(11, 18)];
  const car = {
    kind: 'model',
    parent,
    source: 'models/car.glb',
    technique: 'deformable',
    mass: 900,
    maxStretch: 0.06,
    maxImpulse: 6000,
  };
  draft.add(
    ...crates.map((position, index) => instance(`crate-${index + 1}`, 'crate', parent, position, (index * 25) % 90)),
    ...barrels.map((position, index) => ({
      id: `barrel-${index + 1}`,
      kind: 'barrel',
      parent,
      position,
      ...(index % 2 && { color: '#b3261e' }),
    })),
    { id: 'car-1', ...car, position: street(-14, -12), rotation: [0, 30, 0] },
    { id: 'car-2', ...car, position: street(48, 1.6) },
    ...[-1, 1].map((side, index) => ({
      id: `sandbags-${index + 1}`,
      kind: 'sandbags',
      parent,
      position: street(37, 2.3 * side),
      rotation: [0, 90, 0],
    })),
    ...[
      [43, 20, -70],
      [52, 13, 170],
      [60, 10, 190],
    ].map(([x, z, yaw], index) => ({
      id: `cottage-${index + 1}`,
      kind: 'model',
      parent: 'houses',
      position: at(x, z),
      ...turned(yaw),
      source: 'models/cottage.glb',
      technique: 'alpha-clip',
      pieces: 40,
      atlasSize: 512,
    })),
  );
}

/** Poplars follow the river, and oaks stand round the town. */
function addTrees(draft: Draft): void {
  const random = new Random(7);
  const poplars = [-56, -48, -40, -32].flatMap((z) => [
    [riverAt(z) - 12, z],
    [riverAt(z - 8) + 13, z - 8],
  ]);
  const oaks = [
    [-33, 19],
    [-42, 17],
    [-37, 27],
    [-54, 20],
    [58, 23],
    [62, -11],
    [-42, -19],
    [-52, -17],
    [-61, -8],
    [-12, -38],
    [-2, -40],
    [-20, -50],
  ];
  for (let degrees = 185; degrees < 350; degrees += 8) {
    const out = random.between(1.05, 1.7);
    const [x, z] = [72 * out * sinDegrees(degrees + 90), 56 * out * sinDegrees(degrees)].map(Math.round);
    if (Math.abs(x - riverAt(z)) > 15 && Math.abs(x + 40) + Math.abs(z + 44) > 20) oaks.push([x, z]);
  }
  for (const [name, places] of [
    ['poplar', poplars],
    ['oak', oaks],
  ] as const)
    places.forEach(([x, z], index) =>
      draft.add({
        id: `${name}-${index + 1}`,
        kind: 'model',
        parent: 'trees',
        position: [x, groundAt(x, z) - 0.3, z].map((metres) => Math.round(10 * metres) / 10),
        rotation: [0, Math.round(random.between(0, 360)), 0],
        scale: Array(3).fill([0.9, 1.1, 1.35][index % 3]),
        source: `models/${name}.glb`,
      }),
    );
}

function camera(eye: Vec3, target: Vec3) {
  const back = normalize(subtract(eye, target));
  const right = normalize(cross(UP, back));
  return {
    id: 'view',
    kind: 'marker',
    ...placementFields({ linear: [right, cross(back, right), back], offset: eye }),
    role: 'camera',
    hidden: true,
  };
}

export function town(): Level {
  const draft = new Draft();
  const group = (id: string, fields = {}) => ({ id, kind: 'group', ...fields });
  draft.add(...LAND);
  addManor(draft);
  draft.add(
    group('landmarks'),
    ...LANDMARK_LINKS.map(({ id, position, yaw }) => instance(id, id, 'landmarks', position, yaw)),
    instance('crane', 'crane', 'landmarks', CRANE, 180),
    group('houses'),
    ...HOUSE_LINKS.map(({ id, position, yaw }, plot) => instance(id, PLOTS[plot][0], 'houses', position, yaw)),
    group('props'),
    group('trees', { locked: true }),
  );
  addProps(draft);
  addTrees(draft);
  draft.add(
    group('chain-reaction', { hidden: true }),
    {
      id: 'ball-trigger',
      kind: 'trigger',
      parent: 'chain-reaction',
      position: add(CRANE, [0, 0, -1.5]),
      size: [2, 4, 2],
      signal: 'ball',
    },
    ...[...LANDMARK_LINKS, ...HOUSE_LINKS.slice(0, -SPARED)].flatMap(linkObjects),
    camera([38, 24, 66], [12, 7.5, -8]),
    { id: 'start', kind: 'marker', position: at(58, 0, STREET_LEVEL), rotation: [0, 70, 0] },
  );
  return {
    ...draft.finish(),
    tickRate: 60,
    rubble: { max: 40 },
    budgets: { colliders: 80, contacts: 2000, stress: 60 },
  };
}

/** One shot, at the post under the ball. Triggers and charges do the rest. */
export const TOWN_SCRIPT = {
  seconds: 80,
  actions: [{ at: 0.5, type: 'shot', from: at(47, 0, POST[1]), toward: POST }],
};
