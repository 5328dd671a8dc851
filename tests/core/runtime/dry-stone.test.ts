import { expect, test } from 'vitest';
import { worldOf } from './worlds.ts';

async function settled(object) {
  const materials = { unbound: { base: 'concrete', tension: 0 } };
  const world = await worldOf({ spall: 1, materials, objects: [{ id: 'it', kind: 'block', ...object }] });
  const height = world.report('it').center[1];
  world.advance(3);
  return world.report('it').center[1] / height;
}

const arch = (radius, share, fields) => {
  const outer = radius * (1 + share / 2);
  return { shape: 'arch', size: [2 * outer, outer, 1], wall: share * radius, material: 'dry-stone', ...fields };
};

// Heyman: a half ring with no tension stands if it is thicker than 0.1075 of its radius, whatever its size or weight.
test.each([
  [2, {}],
  [1, { pieces: 9, material: 'unbound' }],
  [10, { pieces: 12 }],
])('a dry arch of radius %d m stands at 0.2 of that thick, and falls at 0.08', async (radius, fields) => {
  expect(await settled(arch(radius, 0.2, fields))).toBeGreaterThan(0.99);
  expect(await settled(arch(radius, 0.08, fields))).toBeLessThan(0.4);
});

test('a dry wall stands on its own weight', async () => {
  expect(await settled({ size: [4, 1.5, 0.5], material: 'dry-stone', pieces: 60 })).toBeGreaterThan(0.99);
});
