import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  BakeCache,
  loadLevel,
  moveObjects,
  rebakeMoves,
  resolveLevel,
  rotateObjects,
  type EarlierBake,
} from '../../../core/authoring.ts';
import { CUBE_OBJ, filesOf, levelOf } from '../level/levels.ts';

const cube = (id, position, fields = {}) => ({ id, kind: 'block', position, pieces: 2, ...fields });
const files = filesOf({
  'rock.obj': CUBE_OBJ,
  'pair.spall': { spall: 1, objects: [cube('low', [0, 0, 0]), cube('high', [0, 1, 0]), { id: 'pin', kind: 'anchor' }] },
});
const cache = new BakeCache();
const bake = (level) => loadLevel(level, { files, cache });

/** On a grid of metres, so that moves bring faces together and apart. */
const LEVEL = levelOf([
  cube('a', [0, 0, 0]),
  cube('b', [0, 1, 0]),
  cube('c', [2, 0, 0]),
  cube('rider', [0, 1, 0], { parent: 'c' }),
  { id: 'rock', kind: 'model', source: 'rock.obj', position: [-2, 0, 0] },
  cube('on-rock', [-2, 1, 0]),
  { id: 'anchor', kind: 'anchor', position: [4, 2, 0] },
  cube('anchored', [4, 2, 0]),
  { id: 'group', kind: 'group', position: [0, 0, 2] },
  cube('d', [0, 0, 0], { parent: 'group' }),
  cube('e', [3, 0, 0], { parent: 'group' }),
  cube('hung', [0, 2, 2]),
  { id: 'weld', kind: 'weld', a: 'hung', b: 'group' },
  cube('tied', [6, 2, 0]),
  { id: 'tie', kind: 'weld', a: 'anchor', b: 'tied' },
  { id: 'pair', kind: 'instance', source: 'pair.spall', position: [0, 0, -2] },
  { id: 'charge', kind: 'charge', parent: 'pair' },
  cube('door', [3, 0, 0], { fixed: false }),
  { id: 'hinge', kind: 'hinge', a: 'door', b: 'c', position: [2.5, 0.5, 0] },
  cube('lamp', [6, 4, 3]),
  { id: 'rope', kind: 'rope', a: 'lamp', position: [6, 5, 3] },
  cube('typo', [2, 0, -2], { wibble: 1 }),
]);

/** The order of bonds and of problems means nothing. */
function contents({ scene, problems }) {
  const { a, b, kinds, areas, strengths } = scene.outerBonds;
  const bonds = Array.from(a, (_, row) => [a[row], b[row], kinds[row], areas[row], strengths[row]].join());
  const { objects, entities, bedrock } = scene;
  return {
    objects,
    entities,
    bedrock,
    bonds: bonds.sort(),
    problems: problems.map((each) => JSON.stringify(each)).sort(),
  };
}

test('after any moves and turns, baking only their corners gives what baking the whole level does', async () => {
  const metres = fc.integer({ min: -2, max: 2 });
  const ids = fc.subarray(
    LEVEL.objects.map(({ id }) => id),
    { minLength: 1, maxLength: 2 },
  );
  const move = fc.record({
    ids,
    offset: fc.tuple(metres, fc.constantFrom(0, 1, -1), metres),
    turn: fc.constantFrom(0, 0, 90),
  });
  const follows = async (moves) => {
    let earlier: EarlierBake = { ...(await bake(LEVEL)), level: LEVEL };
    for (const { ids: chosen, offset, turn } of moves) {
      const moved = moveObjects(earlier.level, chosen, offset);
      const level = turn ? rotateObjects(moved, chosen, [0, 0, 0], [0, 1, 0], turn) : moved;
      const copy = structuredClone(level);
      expect(resolveLevel(level, earlier.level)).toEqual(resolveLevel(copy));
      earlier = { ...(await rebakeMoves(earlier, level, bake)), level };
      expect(contents(earlier)).toEqual(contents(await bake(copy)));
    }
  };
  await fc.assert(fc.asyncProperty(fc.array(move, { minLength: 4, maxLength: 6 }), follows), {
    seed: 1,
    numRuns: 20,
  });
});

test('a move bakes only what the object touches, and any other edit is left to a whole bake', async () => {
  const earlier = { ...(await bake(LEVEL)), level: LEVEL };
  const baked = [];
  const noting = (level) => (baked.push(level.objects.map(({ id }) => id)), bake(level));
  await rebakeMoves(earlier, moveObjects(LEVEL, ['b'], [-2, 1, 0]), noting);
  expect(baked).toEqual([['a', 'b', 'rock', 'on-rock']]);
  const resized = { ...LEVEL, objects: LEVEL.objects.with(0, { ...LEVEL.objects[0], size: [9, 1, 1] }) };
  for (const level of [resized, { ...LEVEL, seed: 2 }])
    expect(await rebakeMoves(earlier, level, noting)).toBeUndefined();
});
