import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { json, write, useFolderForEachTest } from './spall-folder.ts';

useFolderForEachTest();

const path = (name) => fileURLToPath(new URL(`../../cases/${name}.spall`, import.meta.url));
const total = (objects, field) => Object.values<any>(objects).reduce((sum, object) => sum + object[field], 0);

test('the plate is 1.2 m³ and 2,880 kg', async () => {
  const { objects } = await json('inspect', path('plate'));
  expect([total(objects, 'volume'), total(objects, 'mass')]).toEqual([expect.closeTo(1.2, 6), expect.closeTo(2880, 3)]);
});

test.each([
  ['five-storeys', 1000],
  ['cantilever', 5],
])('%s has %i parts, which stand for 60 s with no event', async (name, parts) => {
  const { objects, events } = await json('play', path(name), '--script', write('s.json', { seconds: 60 }));
  expect([total(objects, 'parts'), total(objects, 'standing'), events]).toEqual([parts, parts, []]);
});
