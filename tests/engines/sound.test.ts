import { join } from 'node:path';
import { build } from 'esbuild';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { BUILT_IN_MATERIALS } from '../../core/structure/materials.ts';
import { bareWorld } from '../core/runtime/trials.ts';
import { caseLevel, caseScript } from '../core/runtime/worlds.ts';
import { launchChromium } from './browser.ts';

let browser, tab;

beforeAll(async () => {
  const entryPoints = [join(import.meta.dirname, 'sound-page.ts')];
  const { outputFiles } = await build({ entryPoints, bundle: true, write: false });
  browser = await launchChromium();
  tab = await browser.newPage();
  await tab.addScriptTag({ content: outputFiles[0].text });
});
afterAll(() => browser?.close());

const MATERIALS = [...BUILT_IN_MATERIALS.values(), { ...BUILT_IN_MATERIALS.get('glass'), id: 'bottle' }];
const START = 0.3;
const AHEAD = [0, 0, -5];

function hear(frames, options = {}, materials = MATERIALS) {
  const given = JSON.stringify([{ assets: [{ materials }] }, frames, options]);
  return tab.evaluate((text) => (globalThis as any).hear(...JSON.parse(text)), given);
}
const hearFrame = (frame, options?) => hear([{ seconds: START, ...frame }], options);
const hearLanding = (fields = {}, options?) =>
  hearFrame({ landings: [{ point: AHEAD, material: 'concrete', mass: 5, speed: 5, ...fields }] }, options);

test.each(['concrete', 'wood', 'steel'])('heavier %s is lower and louder', async (material) => {
  const light = await hearLanding({ material, mass: 1 });
  const heavy = await hearLanding({ material, mass: 500 });
  expect(heavy.pitch).toBeLessThan(0.6 * light.pitch);
  expect(heavy.power).toBeGreaterThan(10 * light.power);
});

test('glass is brighter than wood, steel rings longer, and an own material sounds like its base', async () => {
  const heard: any = {};
  for (const material of ['glass', 'wood', 'steel', 'bottle']) heard[material] = await hearLanding({ material });
  expect(heard.glass.pitch).toBeGreaterThan(3 * heard.wood.pitch);
  expect(heard.steel.end - START).toBeGreaterThan(2 * (heard.wood.end - START));
  expect(heard.bottle.pitch).toBeCloseTo(heard.glass.pitch);
});

test('what is far is quieter, duller, and late by the speed of sound', async () => {
  const near = await hearLanding({ material: 'glass' });
  const far = await hearLanding({ material: 'glass', point: [0, 0, -205] });
  expect(far.power).toBeLessThan(near.power / 100);
  expect(far.pitch).toBeLessThan(0.9 * near.pitch);
  expect(far.onset - near.onset).toBeCloseTo(200 / 343, 2);
});

test('a sound comes from its side, and slow motion deepens it', async () => {
  expect((await hearLanding({ point: [5, 0, 0] })).rightward).toBeGreaterThan(4);
  expect((await hearLanding({ point: [5, 0, 0] }, { from: [10, 0, 0] })).rightward).toBeLessThan(1 / 4);
  expect((await hearLanding({}, { speed: 0.25 })).pitch).toBeLessThan(0.7 * (await hearLanding()).pitch);
});

test('a large fall rumbles on, and a small one does not', async () => {
  const small = await hearLanding({ mass: 200 }, { seconds: 4 });
  const large = await hearLanding({ mass: 20_000 }, { seconds: 4 });
  expect(large.low).toBeGreaterThan(Math.max(0.3, 3 * small.low));
  expect(large.end - START).toBeGreaterThan(2);
  expect(small.end - START).toBeLessThan(1.5);
});

test('a structure near its limit groans, the louder the nearer', async () => {
  const groan = (share) => hearFrame({ strains: [{ point: AHEAD, material: 'wood', share }] }, { seconds: 3 });
  const [eased, strained] = [await groan(0.7), await groan(0.99)];
  expect(strained.power).toBeGreaterThan(2 * eased.power);
  expect(strained.pitch).toBeLessThan(600);
  expect(strained.end - strained.onset).toBeGreaterThan(1.5);
});

test('shots and breaks sound of their material, and a blast is deeper and louder', async () => {
  const shot = (material) => hearFrame({ impacts: [{ cause: 'shot', point: AHEAD, energy: 2000, material }] });
  const bounds = { min: [0, 0, -5], max: [0.3, 0.3, -4.9] };
  const broken = (material) => hearFrame({ events: [{ type: 'break', role: 'shard', material, bounds }] });
  const wood = await shot('wood');
  expect((await shot('glass')).pitch).toBeGreaterThan(1.3 * wood.pitch);
  expect((await broken('glass')).pitch).toBeGreaterThan(3 * (await broken('wood')).pitch);
  const blast = await hearFrame({ impacts: [{ cause: 'blast', point: AHEAD, energy: 1e6, radius: 2 }] });
  expect(blast.power).toBeGreaterThan(10 * wood.power);
  expect(blast.low).toBeGreaterThan(0.3);
});

test('a hundred blasts at the ear do not clip', async () => {
  const impacts = Array.from({ length: 10 }, () => ({ cause: 'blast', point: [0, 0, 0], energy: 1e9, radius: 5 }));
  const { peak, voices } = await hear(impacts.map((_, at) => ({ seconds: START + at / 60, impacts })));
  expect(peak).toBeLessThan(1);
  expect(voices).toBe(32);
});

test("the house's collapse is loud, rumbles, and neither clips nor floods", async () => {
  const world = await bareWorld(caseLevel('house'));
  world.schedule(caseScript('house-collapse'));
  const frames = Array.from({ length: 4 * 60 }, () => {
    const { seconds, events, impacts, landings, strains } = world.advance(1 / 60);
    return { seconds, events, impacts, landings, strains };
  });
  const landings = frames.flatMap((frame) => frame.landings);
  expect(landings.length).toBeGreaterThan(20);
  expect(landings.length).toBeLessThanOrEqual(4 * 80);
  const materials = world.scene.assets.flatMap((asset) => asset.materials);
  const { peak, low, voices } = await hear(frames, { seconds: 7, from: [0, 1.7, 15] }, materials);
  expect(peak).toBeGreaterThan(0.3);
  expect(peak).toBeLessThan(1);
  expect(low).toBeGreaterThan(0.2);
  expect(voices).toBeLessThanOrEqual(32);
}, 120_000);
