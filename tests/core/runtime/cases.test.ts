import { expect, test } from 'vitest';
import { reportMass } from '../../../core/runtime/state/report.ts';
import { bareWorld, runUntil } from './trials.ts';
import { caseLevel, caseScript } from './worlds.ts';

async function started(name, script?, keeps = (object) => Boolean(object)) {
  const level = caseLevel(name);
  const world = await bareWorld({ ...level, objects: level.objects.filter(keeps) });
  if (script) world.schedule(caseScript(script));
  return world;
}

const total = (world, pattern, field) =>
  world.scene.objects.reduce((sum, { id }) => sum + (pattern.test(id) ? world.report(id)[field] : 0), 0);
const heightOf = (world, id) => world.report(id).center?.[1] ?? 0;

test('levers: an arm that may carry 1,852 kg stands under 1,500 and breaks under 2,200', async () => {
  const world = await started('levers');
  world.advance(4);
  expect(['light-arm', 'heavy-arm'].map((id) => world.report(id).standing)).toEqual([1, 0]);
  expect(world.report('light-load').bounds.min[1]).toBeCloseTo(2.3, 1);
  expect(heightOf(world, 'heavy-load')).toBeLessThan(1.5);
});

test('glass-floor: 96 t goes through 4 cm of glass', async () => {
  const world = await started('glass-floor');
  world.advance(3);
  expect(world.report('load').bounds.min[1]).toBeLessThan(0.5);
});

test('post: 2,400 t on a wooden post ends on the ground', async () => {
  const world = await started('post');
  world.advance(5);
  expect(world.report('load').bounds.min[1]).toBeLessThan(0.3);
  expect(heightOf(world, 'load')).toBeLessThan(5.5);
});

test('bridge: without its middle piers, the deck ends on the ground', async () => {
  const world = await started('bridge', 'bridge-collapse');
  world.advance(7);
  // The deck was 10 m up. An outer span may end as a ramp from its end pier down to what is left of the next: a stump
  // and a top of 1.5 m each, the cap and the girders, which are 5 m together.
  for (const span of ['d1', 'd2']) expect(heightOf(world, span)).toBeLessThan(3.5);
  for (const span of ['d0', 'd3']) expect(world.report(span).bounds.min[1]).toBeLessThan(5);
});

test('chimney: it topples slowly at first, and breaks in the air', async () => {
  const world = await started('chimney', 'chimney-fell');
  const lean = () => {
    const [low, high] = ['stack-0', 'stack-2'].map((id) => world.report(id).center);
    return (Math.atan2(high[0] - low[0], high[1] - low[1]) * 180) / Math.PI;
  };
  const holders = () =>
    Array.from({ length: 10 }, (_, at) => {
      const { firstPart } = world.scene.objects.find(({ id }) => id === `stack-${at}`);
      return world.structure.holders[firstPart];
    });
  world.advance(1.5);
  expect(lean()).toBeLessThan(3);
  expect(runUntil(world, 10, () => new Set(holders()).size > 1)).toBe(true);
  // A rigid rod passes its limit at 25°.
  expect(lean()).toBeGreaterThan(15);
  expect(lean()).toBeLessThan(35);
  // Of the joints between its ten stacks, the one nearest 0.37 of the way up, or the next.
  expect(new Set(holders()).size).toBe(2);
  expect([3, 4]).toContain(holders().findIndex((holder, _, [lowest]) => holder !== lowest));
  world.advance(5);
  for (let at = 2; at < 10; at++) expect(heightOf(world, `stack-${at}`)).toBeLessThan(2.5);
});

test('house: it comes down and leaves a ruin, and nothing balances on a few bricks', async () => {
  const world = await started('house', 'house-collapse');
  world.advance(8);
  // They were 2.8 and 5.7 m up.
  expect(heightOf(world, 'house-0-slab')).toBeLessThan(2);
  expect(heightOf(world, 'house-1-slab')).toBeLessThan(4);
  expect(total(world, /house-1/, 'standing')).toBe(0);
  const mass = reportMass(world.structure);
  expect(mass.wreckage / mass.total).toBeGreaterThan(0.4);
  expect(mass.heaps / mass.total).toBeGreaterThan(0.1);
});

test('shop: the tower takes half of its roof and a quarter of its walls', async () => {
  const world = await started('shop', 'shop-collapse');
  const share = (pattern) => total(world, pattern, 'standing') / total(world, pattern, 'parts');
  runUntil(world, 9, () => world.tick % 30 === 0 && share(/^roof/) <= 0.5 && share(/^wall/) <= 0.75);
  expect(share(/^roof/)).toBeLessThanOrEqual(0.5);
  expect(share(/^wall/)).toBeLessThanOrEqual(0.75);
});

test('tower: twenty storeys on one row of columns start to fall within a second', async () => {
  const world = await started('tower', 'tower-collapse');
  const [, top] = world.report('slab-19').center;
  expect(world.advance(0.45).events).toEqual([]);
  world.advance(1.05);
  expect(world.report('slab-19').standing).toBe(0);
  world.advance(1);
  expect(heightOf(world, 'slab-19')).toBeLessThan(top - 0.5);
});

test('street: the houses fall one a second, and each stands until its turn', async () => {
  const world = await started('street', undefined, ({ id }) => /^house[0-3]-/.test(id));
  world.schedule({ actions: caseScript('street-collapse').actions.filter(({ at }) => at < 3) });
  const isWhole = (house) => {
    const pattern = new RegExp(`^house${house}-`);
    return total(world, pattern, 'standing') === total(world, pattern, 'parts');
  };
  world.advance(0.4);
  for (let house = 0; house < 3; house++) {
    expect(isWhole(house)).toBe(true);
    world.advance(1);
  }
  world.advance(4);
  for (let house = 0; house < 3; house++)
    expect(heightOf(world, `house${house}-1-slab`), `house ${house}`).toBeLessThan(4.5);
  expect(isWhole(3)).toBe(true);
});

test('fallen-deck: steel that falls 60 m ends on the deck, not under it', async () => {
  const world = await started('fallen-deck');
  world.advance(8);
  expect(world.report('load').bounds.min[1]).toBeCloseTo(world.report('deck').bounds.max[1], 1);
});

test('house-drop: the walls of a storey that drops 2.7 m give way', async () => {
  const world = await started('house', 'house-drop');
  world.advance(4);
  // Whole walls would hold the middle of the roof at 3 m.
  expect(heightOf(world, 'house-1-slab')).toBeLessThan(3 - 0.4);
});
