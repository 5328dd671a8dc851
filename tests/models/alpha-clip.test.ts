import { expect, test } from 'vitest';
import { editableBlobs, inspectScene, placeAutomaticBlobs, playScript } from '../../core/authoring.ts';
import { heightOverPart } from '../../core/structure/parts.ts';
import { breaksOf, caseLevel, caseScript, sceneOf, worldOf } from '../core/runtime/worlds.ts';
import { probeSurface } from '../core/techniques/alpha-clip/houses.ts';
import { EXPECTED, sharedModels as files } from './shared-models.ts';

const [castle] = caseLevel('castle').objects;
const level = { spall: 1, objects: [{ ...castle, source: String(castle.source).replace('../models/', '') }] };
const baked = sceneOf(level, { files });

test('the castle has 5,659 triangles and 150 chunks, and is 12 m tall', async () => {
  const summary = inspectScene(await baked).castle;
  expect(summary).toMatchObject({ triangles: 5659, parts: 150 });
  expect(summary.bounds.max[1] - summary.bounds.min[1]).toBeCloseTo(12, 3);
});

test('each shot of the siege that hits breaks off the nearest chunk', async () => {
  const scene = await baked;
  const world = await worldOf(scene);
  let hits = 0;
  for (const { from, toward } of caseScript('castle-siege').actions as any) {
    const hit = world.raycast(from, toward);
    world.shoot({ from, toward });
    world.step();
    const shot = breaksOf(world.advance(0).events).filter(({ cause }) => cause === 'shot');
    expect(shot).toHaveLength(hit?.object ? 1 : 0);
    // A hull cuts its chunk's corners a little.
    for (const { part } of shot) expect(heightOverPart(scene.assets[0], part, hit.point)).toBeLessThan(0.15);
    hits += shot.length;
  }
  expect(hits).toBeGreaterThan(25);
});

test('after the repair all 150 chunks stand again', async () => {
  const { objects, events } = await playScript(await baked, { ...caseScript('castle-repair'), seconds: 5.1 });
  expect(breaksOf(events, 'chunk').length).toBeGreaterThan(25);
  expect(objects.castle.standing).toBe(150);
});

test("the castle's blobs, made editable, give the same chunks", async () => {
  const [automatic]: any = (await baked).assets;
  const [edited]: any = (await sceneOf(placeAutomaticBlobs(level, 'castle', editableBlobs(automatic.data)), { files }))
    .assets;
  expect([edited.parts.count, edited.scenery]).toEqual([150, undefined]);
  const [before, after] = [automatic, edited].map((asset) => probeSurface(asset, 4));
  expect(before.filter(({ chunk }, index) => chunk !== after[index].chunk).length).toBeLessThan(before.length / 5000);
});

test.each(Object.keys(EXPECTED))('%s bakes with no hand work, and stands', async (source) => {
  const pieces = source.startsWith('buildings/') ? 150 : 40;
  const scene = await sceneOf([{ id: 'model', kind: 'model', source, technique: 'alpha-clip', height: 12, pieces }], {
    files,
  });
  const [asset]: any = scene.assets;
  expect([asset.parts.count, asset.scenery]).toEqual([pieces, undefined]);
  expect(asset.parts.masses.every((mass) => mass > 0 && mass < Infinity)).toBe(true);
  expect(asset.data.resting.every(Number.isFinite)).toBe(true);
  // Triangles that are only lines get no place in the atlas, and are never drawn.
  expect(probeSurface(asset, 1).filter(({ chunk, area }) => chunk === 0 && area > 1e-9)).toEqual([]);
  const { objects, events } = await playScript(scene, { seconds: 0.5, actions: [] });
  expect([objects.model.standing, events]).toEqual([pieces, []]);
});
