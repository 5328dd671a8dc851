import { expect, test } from 'vitest';
import { breaksOf, cube, shootThrough, worldOf } from './worlds.ts';

const charge = (id, x, fields) => ({ id, kind: 'charge', position: [x, 0.5, 0], radius: 1, ...fields });
const PILLAR = { id: 'p', kind: 'pillar' };
const BEAM = cube('beam', [9, 0, 0], [1, 3, 1], { pieces: 10 });
const brokenBy = (world, seconds) => breaksOf(world.advance(seconds).events).map(({ object }) => object);

async function wreckedSave() {
  const world = await worldOf([PILLAR, BEAM]);
  shootThrough(world);
  world.blast({ center: [9, 1.5, 0.6], radius: 0.3 });
  world.advance(1);
  return { bytes: world.saveDamage(), reports: ['p', 'beam'].map((id) => world.report(id)) };
}

test('a save opens after objects are added, put in another order or given another colour', async () => {
  const { bytes, reports } = await wreckedSave();
  const world = await worldOf([cube('new', [-9, 0, 0]), BEAM, { ...PILLAR, tileColor: '#ff0000' }]);
  world.restoreDamage(bytes);
  expect(['p', 'beam'].map((id) => world.report(id))).toEqual(reports);
  expect(world.report('new').standing).toBe(1);
});

test.each([
  ['other parts', [PILLAR, { ...BEAM, pieces: 11 }], /"beam" has other parts or bonds/],
  ['another place', [PILLAR, { ...BEAM, position: [8, 0, 0] }], /"beam" has other parts or bonds/],
  ['other bonds', [PILLAR, BEAM, cube('cap', [9, 3, 0])], /"beam" has other parts or bonds/],
  ['no such object', [BEAM], /"p" is not in this one/],
])('a save is refused, by name, for %s', async (_, objects, message) => {
  const [{ bytes }, world] = [await wreckedSave(), await worldOf(objects)];
  expect(() => world.restoreDamage(bytes)).toThrow(message);
});

test('a charge that is added to the level does not take the place of a spent one', async () => {
  const witnesses = [cube('a', [0, 0, 0]), cube('b', [9, 0, 0])];
  const early = await worldOf([...witnesses, charge('old', 0, { signal: 'go' })]);
  early.signal('go');
  early.advance(5);
  early.repair('a');
  early.step();
  const later = await worldOf([...witnesses, charge('new', 9, { signal: 'go' }), charge('old', 0, { signal: 'go' })]);
  later.restoreDamage(early.saveDamage());
  later.signal('go');
  expect(brokenBy(later, 5)).toEqual(['b']);
});

test.each([undefined, 'go'])('a burning fuse has as long left after a restore: signal %s', async (signal) => {
  const level = [cube('a', [0, 0, 0]), charge('c', 0, { delay: 1.32, signal })];
  const [played, restored] = [await worldOf(level), await worldOf(level)];
  played.signal('go');
  played.advance(1.25);
  restored.advance(0.5);
  restored.restoreDamage(played.saveDamage());
  expect([brokenBy(restored, 0.06), brokenBy(restored, 0.02)]).toEqual([[], ['a']]);
});

test('a fuse that was lit after the save is put out by its restore', async () => {
  const world = await worldOf([cube('a', [0, 0, 0]), charge('c', 0, { delay: 1, signal: 'go' })]);
  const bytes = world.saveDamage();
  world.signal('go');
  world.advance(0.5);
  world.restoreDamage(bytes);
  expect(brokenBy(world, 2)).toEqual([]);
});
