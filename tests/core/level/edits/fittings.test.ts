import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as edits from '../../../../core/authoring.ts';
import { levelOf, load } from '../levels.ts';

const { DOOR, WINDOW, addFitting, findObject, keepFittings } = edits;

const brick = (fields = {}) => ({ id: 'wall', kind: 'block', size: [6, 3, 0.25], material: 'brick', ...fields });
const openings = (level, id = 'wall') => findObject(level, id)!.openings ?? [];
const after = (level, change) => {
  const result = change(level);
  return keepFittings(level, result.level ?? result);
};
const fitted = (wall = brick(), ...more) => {
  const { level } = addFitting(levelOf([wall, ...more]), 'wall', WINDOW, { x: -1.5 });
  return addFitting(level, 'wall', DOOR, { x: 1.5 }).level;
};
const [WINDOW_GAP, DOOR_GAP] = [
  { x: -1.5, y: 0.9, width: 1.2, height: 1.2 },
  { x: 1.5, y: 0, width: 1, height: 2.1 },
];

/** The box of a block in the space of another object, from its eight corners. */
function boxIn(level, id, space?) {
  const into = edits.invertAffine(edits.worldAffine(level, space));
  const [w, h, d] = findObject(level, id)!.size as number[];
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((i) => [((i & 1) - 0.5) * w, ((i >> 1) & 1) * h, ((i >> 2) - 0.5) * d]);
  return edits.boundsOfPoints(
    corners.flatMap((corner) => edits.applyAffine(into, edits.applyAffine(edits.worldAffine(level, id), corner))),
  );
}

/** Every opening has one frame that fills it, inside the wall and clear of the others. */
function expectFilled(level) {
  for (const wall of level.objects.filter(({ id }) => id.startsWith('wall'))) {
    const frames = level.objects
      .filter(({ id }) => id.startsWith('frame'))
      .filter(({ id }) => edits.ancestorsOf(level, id).find(({ kind }) => kind !== 'group')?.id === wall.id)
      .map(({ id }) => boxIn(level, id, wall.id));
    const holes = openings(level, wall.id).map(({ x, y, width, height }) => [
      x - width / 2,
      y,
      x + width / 2,
      y + height,
    ]);
    expect(frames.length).toBe(holes.length);
    for (const hole of holes) {
      const fills = ({ min, max }) =>
        [min[0], min[1], max[0], max[1]].every((edge, at) => Math.abs(edge - hole[at]) < 1e-4) &&
        Math.max(-min[2], max[2]) < wall.size[2] / 2 + 1e-4;
      expect(frames.filter(fills).length).toBe(1);
      expect(Math.max(-hole[0], hole[2]) < wall.size[0] / 2 && hole[1] >= 0 && hole[3] < wall.size[1]).toBe(true);
      const meets = (other) => other[0] < hole[2] && hole[0] < other[2] && other[1] < hole[3] && hole[1] < other[3];
      expect(holes.filter(meets).length).toBe(1);
    }
  }
}

test('a window has a sill and a door has none, and each is a group under the wall', () => {
  const level = fitted();
  expect(openings(level)).toEqual([WINDOW_GAP, DOOR_GAP]);
  expect(level.objects.map(({ id, parent }) => `${parent}/${id}`).slice(1)).toEqual([
    'wall/window-1',
    'window-1/frame-1',
    'window-1/pane-1',
    'wall/door-1',
    'door-1/frame-2',
    'door-1/leaf-1',
    'door-1/hinge-1',
  ]);
  expect(keepFittings(levelOf([brick()]), level)).toBe(level);
});

test.each([
  ['brick', brick()],
  ['tiled', { id: 'wall', kind: 'wall', size: [5, 2.6, 0.3], failure: 'stress' }],
  ['thin in x', brick({ size: [0.25, 3, 6], material: 'concrete' })],
  ['turned, scaled and mirrored', brick({ size: [3, 6, 0.5], scale: [-2, 0.5, 0.5], rotation: [0, 25, 0] })],
])('a wall that is %s takes them at their own size, with no problems', async (_, wall) => {
  let level = levelOf([wall]);
  const box = boxIn(level, 'wall');
  for (const fitting of [WINDOW, DOOR, { ...WINDOW, arched: true }])
    level = addFitting(level, 'wall', fitting, { x: 0 }).level;
  expectFilled(level);
  expect(edits.distance(boxIn(level, 'wall').max, box.max)).toBeCloseTo(0, 5);
  expect(edits.fittingOf(level, 'door-1')).toMatchObject({ width: expect.closeTo(1), height: expect.closeTo(2.1) });
  expect((await load(level.objects)).problems).toEqual([]);
});

test('a full wall refuses another, and so do a prop and a ball', () => {
  const full = addFitting(levelOf([brick({ size: [2, 3, 0.2] })]), 'wall', WINDOW, { x: 0 }).level;
  expect(() => addFitting(full, 'wall', DOOR, { x: 0 })).toThrow('no room for that door in "wall"');
  expect(() => after(full, (level) => edits.duplicateObjects(level, ['window-1']))).toThrow('no room');
  for (const fields of [{ fixed: false }, { shape: 'sphere' }])
    expect(() => addFitting(levelOf([brick(fields)]), 'wall', DOOR, { x: 0 })).toThrow('cannot take a door');
});

test('a free window that is moved into a wall cuts its opening, if there is room', () => {
  const draft = { id: 'window', kind: 'group', position: [0, 1, 5], ...edits.fittingFields(WINDOW) };
  const moved = (level) => {
    const added = edits.addWithMembers(level, draft, edits.fittingMembers(WINDOW));
    return openings(after(added.level, (l) => edits.moveObjects(l, added.ids, [0, 0, -5])));
  };
  expect(moved(levelOf([brick()]))).toEqual([{ ...WINDOW_GAP, x: 0, y: 1 }]);
  expect(moved(levelOf([brick({ openings: [{ width: 5 }] })]))).toEqual([{ width: 5 }]);
});

test('the opening follows its window, and the window its opening', () => {
  const level = edits.setFields(fitted(), ['frame-1'], { material: 'steel' });
  const result = (change) => openings(after(level, change));
  expect(result((l) => edits.moveObjects(l, ['window-1'], [0.5, 0.2, 3]))[0]).toEqual({ ...WINDOW_GAP, x: -1, y: 1.1 });
  expect(result((l) => edits.setFields(l, ['window-1'], { scale: [1.5, 1, 1] }))[0].width).toBe(1.8);
  expect(result((l) => edits.duplicateObjects(l, ['window-1']))[2]).toEqual({ ...WINDOW_GAP, x: -0.2 });
  expect(result((l) => edits.pasteObjects(l, edits.copyObjects(l, ['window-1'])))[2].x).toBe(-0.2);
  expect(result((l) => edits.deleteObjects(l, ['window-1']))).toEqual([DOOR_GAP]);
  expect(result((l) => edits.ungroupObjects(l, ['window-1']))).toEqual([WINDOW_GAP, DOOR_GAP]);
  expect(result((l) => edits.groupObjects(l, ['window-1', 'door-1']))).toEqual([WINDOW_GAP, DOOR_GAP]);
  const wider = after(level, (l) => edits.setOpening(l, 'wall', 0, { width: 2 }));
  expect(findObject(wider, 'frame-1')).toMatchObject({ size: [2, 1.2, 0.12], material: 'steel' });
  expect(findObject(wider, 'pane-1')!.size).toEqual([1.88, 1.08, 0.008]);
  const closed = after(level, (l) => edits.setFields(l, ['wall'], { openings: [DOOR_GAP] }));
  expect(closed.objects.map(({ id }) => id)).toEqual(['wall', 'door-1', 'frame-2', 'leaf-1', 'hinge-1']);
});

test('after any series of edits, every opening is filled', () => {
  const metres = fc.integer({ min: -30, max: 30 }).map((tenths) => tenths / 10);
  const size = (value) => 0.1 + Math.abs(value);
  const CHANGES = [
    (l, _, wall, [x, y]) => addFitting(l, wall, { ...(y > 0 ? WINDOW : DOOR), arched: x > 1 }, { x }),
    (l, id, _, offset) => edits.moveObjects(l, [id], offset),
    (l, id, wall, [x, y]) => edits.moveFitting(l, id, wall, { x, y }),
    (l, id, _, [x]) => edits.rotateObjects(l, [id], [0, 0, 0], [0, 1, 0], 60 * x),
    (l, id, _, factors) => edits.setFields(l, [id], { scale: factors.map((each) => each || 1) }),
    (l, id, _, offset) => edits.moveObjects(l, [edits.childrenOf(l, id)[0].id], offset),
    (l, id) => edits.deleteObjects(l, [edits.childrenOf(l, id)[0].id]),
    (l, id) => edits.duplicateObjects(l, [id]),
    (l, id) => edits.pasteObjects(l, edits.copyObjects(l, [id])),
    (l, id) => edits.deleteObjects(l, [id]),
    (l, id, wall) => edits.reparentObjects(l, [id], wall),
    (l, id) => edits.groupObjects(l, [id]),
    (l, _, wall, offset) => edits.duplicateObjects(l, [wall], offset),
    (l, _, wall, [x, y, z]) => edits.pushFace(l, wall, Math.round(Math.abs(z) * 10) % 3, y > 0 ? 1 : -1, x),
    (l, _, wall, [x, y, z]) => edits.setFields(l, [wall], { size: [3 + size(x), 1 + size(y), size(z) / 10] }),
    (l, _, wall, [x, y, z]) =>
      openings(l, wall).length
        ? edits.setOpening(l, wall, 0, { x, width: size(y), height: size(z), arched: x < -1 })
        : l,
    (l, _, wall) => edits.setFields(l, [wall], { openings: openings(l, wall).slice(1) }),
  ];
  const start = fitted(
    brick({ parent: 'house', scale: [1.5, 1, -1], rotation: [0, 40, 0] }),
    { id: 'house', kind: 'group', position: [3, 1, -2], rotation: [0, -15, 0] },
    brick({ id: 'wall-side', size: [0.2, 3, 5], position: [20, 0, 0] }),
  );
  const step = fc.tuple(fc.nat(CHANGES.length - 1), fc.nat(9), fc.nat(9), fc.tuple(metres, metres, metres));
  fc.assert(
    fc.property(fc.array(step, { maxLength: 10, size: 'max' }), (steps) => {
      let level = start;
      for (const [change, which, where, numbers] of steps) {
        const pick = (pattern, at) =>
          level.objects.filter(({ id }) => pattern.test(id)).find((_, row, all) => row === at % all.length)?.id;
        const id = pick(/^(window|door)/, which);
        if (!id) break;
        try {
          level = after(level, (l) => CHANGES[change](l, id, pick(/^wall/, where), numbers));
        } catch (error) {
          if (!String(error).includes('no room')) throw error;
        }
        expectFilled(level);
        expect(edits.resolveLevel(level).problems).toEqual([]);
        expect(
          keepFittings(level, { ...level, objects: level.objects.map((each) => ({ ...each })) }).objects.length,
        ).toBe(level.objects.length);
      }
    }),
    { seed: 16, numRuns: 120 },
  );
});
