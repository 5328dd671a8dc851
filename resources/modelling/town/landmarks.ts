import { deleteObjects, DOOR, tidy, WINDOW, type Level } from '../../../core/authoring.ts';
import { PROP_ITEMS } from '../../../renderer/panels/library/prop-items.ts';
import { ROUND_TOWER } from '../../../renderer/panels/library/round-tower.ts';
import { STONE_BRIDGE } from '../../../renderer/panels/library/stone-bridge.ts';
import { BACK, Draft, FRONT, LEFT, RIGHT } from './draft.ts';

const [CRATE, WRECKING_BALL] = PROP_ITEMS;
const LANCET = { ...WINDOW, width: 1.1, height: 2.8, arched: true };
const PORTAL = { ...DOOR, width: 1.8, height: 3, arched: true };
const SIDES = [FRONT, RIGHT, BACK, LEFT];

function glazed(draft: Draft): Level {
  draft.set(/^(frame|leaf)/, { pieces: 4 });
  draft.set(/^pane/, { pieces: 8 });
  return draft.finish();
}

function nave(): Level {
  const draft = new Draft();
  draft.drawRoom(15, 8, 1, { wallMaterial: 'sandstone', wallHeight: 6, wallThickness: 0.5, floorThickness: 0.1 });
  draft.putRoof('gable', 48, 'slate');
  draft.fit(PORTAL, 0, FRONT, [0]);
  for (const side of [FRONT, BACK]) draft.fit(LANCET, 0, side, [-5.4, -2.8, 2.8, 5.4], 1.8);
  draft.set(/^wall/, { pieces: 56 });
  draft.set(/^floor/, { pieces: 24 });
  return glazed(draft);
}

function churchTower(): Level {
  const draft = new Draft();
  draft.drawRoom(4.6, 4.6, 5, { wallMaterial: 'sandstone', wallHeight: 3.8, wallThickness: 0.5 });
  draft.putRoof('hip', 72, 'verdigris');
  draft.fit({ ...PORTAL, width: 1.3, height: 2.5 }, 0, FRONT, [0]);
  for (const side of SIDES) {
    if (side !== LEFT) draft.fit({ ...LANCET, width: 0.7, height: 1.7 }, 2, side, [0]);
    if (side === FRONT) draft.fit({ ...LANCET, width: 0.7, height: 1.7 }, 1, side, [0]);
  }
  const belfry = [-0.75, 0.75].map((x) => ({ x, y: 0.6, width: 0.9, height: 2.5, arched: true }));
  draft.set(/^wall/, { pieces: 20 });
  draft.set(/^wall-[1-4]$/, { pieces: 48 });
  draft.set(/^wall-(17|18|19|20)$/, { openings: belfry });
  draft.set(/^floor/, { pieces: 9 });
  for (const [index, rotation] of [0, 90].entries()) {
    const parent = `clock-${index + 1}`;
    const part = (id: string, position: number[], size: number[], material: string) =>
      ({ id: `${id}-${index + 1}`, kind: 'block', parent, position, size, material, pieces: 1 }) as const;
    draft.add(
      { id: parent, kind: 'group', position: [0, 14, 0], rotation: [0, rotation, 0] },
      { ...part('dial', [0, 0, 2.3], [2, 0.08, 2], 'white-wood'), shape: 'cylinder', rotation: [90, 0, 0] },
      part('long-hand', [0, 0, 2.39], [0.1, 0.85, 0.02], 'black-steel'),
      part('short-hand', [0.25, -0.1, 2.39], [0.6, 0.1, 0.02], 'black-steel'),
    );
  }
  return glazed(draft);
}

function factory(): Level {
  const draft = new Draft();
  draft.drawRoom(16, 8, 1, { wallHeight: 5.5, wallThickness: 0.4, floorThickness: 0.1 });
  draft.putRoof('gable', 28, 'slate');
  const light = { ...LANCET, width: 1.6, height: 3 };
  draft.fit({ ...PORTAL, width: 2.2, height: 3.4 }, 0, FRONT, [0]);
  for (const side of [FRONT, BACK]) draft.fit(light, 0, side, [-6, -3.2, 3.2, 6], 1.4);
  for (const side of [LEFT, RIGHT]) draft.fit(light, 0, side, [-1.7, 1.7], 1.4);
  draft.set(/^wall/, { pieces: 60 });
  draft.set(/^floor/, { pieces: 24 });
  draft.set(/^(frame|leaf)/, { material: 'green-wood' });
  return glazed(draft);
}

/** It stands on two piers. With the front one gone it topples, where a round foot would be crushed and drop it straight down. */
function chimney(): Level {
  const draft = new Draft();
  const tube = (id: string, y: number, height: number, width: number, wall: number, fields: object) =>
    draft.add({
      id,
      kind: 'block',
      position: [0, y, 0],
      size: [width, height, width],
      shape: 'cylinder',
      wall,
      ...fields,
    });
  const square = (id: string, position: number[], size: number[], fields: object) =>
    draft.add({ id, kind: 'block', position, size, ...fields });
  square('front-pier', [0, 0, 1.05], [3, 1.6, 1.1], { material: 'stone', pieces: 8 });
  square('back-pier', [0, 0, -1.05], [3, 1.6, 1.1], { material: 'granite', pieces: 1 });
  square('plinth', [0, 1.6, 0], [3.3, 0.6, 3.5], { material: 'reinforced-concrete', pieces: 1 });
  for (let shaft = 0; shaft < 4; shaft++)
    tube(`shaft-${shaft + 1}`, tidy(2.2 + 5.5 * shaft), 5.5, tidy(2.6 - 0.2 * shaft), 0.35, {
      material: 'brick',
      pieces: 24,
    });
  tube('crown', 24.2, 0.6, 2.4, 0.55, { material: 'sandstone', pieces: 8 });
  return draft.finish();
}

/** The ball lies on a red post that one shot breaks, so that the town stands until someone starts it. */
function crane(): Level {
  const draft = new Draft();
  draft.place(WRECKING_BALL, { position: [-4.8, 0, 0], scale: [1.6, 1.6, 1.6] });
  draft.set(/^(foot|mast|jib)/, { material: 'yellow-steel' });
  draft.set(/^ball/, { material: 'black-steel' });
  const size = [0.5, 3.65, 0.5];
  draft.add({
    id: 'post',
    kind: 'block',
    position: [0, 0, -6.13],
    size,
    material: 'red-wood',
    pieces: 1,
    toughness: 0.01,
  });
  return draft.finish();
}

function hall(): Level {
  const draft = new Draft();
  const tileColor = '#2f7f86';
  for (const [side, z] of [
    ['front', 3],
    ['back', -3],
  ] as const) {
    for (let pillar = 0; pillar < 5; pillar++)
      draft.add({
        id: `${side}-pillar-${pillar + 1}`,
        kind: 'pillar',
        position: [3 * pillar - 6, 0, z],
        tileColor,
        tileSize: 0.2,
        cellSize: 0.3,
        layerHeight: 0.25,
      });
    draft.add({
      id: `${side}-beam`,
      kind: 'block',
      position: [0, 3, z],
      size: [12.6, 0.4, 0.5],
      material: 'white-wood',
      pieces: 10,
      pattern: 'slice',
    });
  }
  draft.add(
    {
      id: 'end-wall',
      kind: 'wall',
      position: [-6, 0, 0],
      rotation: [0, 90, 0],
      size: [5.3, 3, 0.3],
      openings: [-1.2, 1.2].map((x) => ({ x, y: 0, width: 1.5, height: 2.4, arched: true })),
      tileColor: '#e6dcc0',
      tileSize: 0.3,
      cellSize: 0.4,
      layerHeight: 0.375,
    },
    { id: 'roof', kind: 'roof', position: [0, 3.4, 0], size: [13.2, 2.4, 7.2], style: 'hip', covering: 'verdigris' },
  );
  return draft.finish();
}

/** The streets lead on to its deck, so it needs no ramps. */
function bridge(): Level {
  const draft = new Draft();
  draft.place(STONE_BRIDGE);
  draft.level = deleteObjects(draft.level, ['ramp-1', 'ramp-2']);
  return draft.finish();
}

function gateTower(): Level {
  const draft = new Draft();
  draft.place(ROUND_TOWER);
  return draft.finish();
}

function crate(): Level {
  const draft = new Draft();
  draft.place(CRATE);
  return draft.finish();
}

export const LANDMARKS = {
  nave,
  'church-tower': churchTower,
  factory,
  chimney,
  crane,
  hall,
  bridge,
  'gate-tower': gateTower,
  crate,
};
