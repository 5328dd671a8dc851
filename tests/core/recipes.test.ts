import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { scratchFolder, writeRecipes } from '../fixtures/recipes.ts';
import { cube, sceneOf, worldOf } from './runtime/worlds.ts';

const folder = scratchFolder('recipes');
const names = writeRecipes(folder);
afterAll(() => rmSync(folder, { recursive: true }));
const recipe = (name) => import(join(folder, `${name}.js`));

async function gameOf(...objects) {
  const game = await (await recipe('game')).createGame(await sceneOf(objects));
  onTestFinished(() => game.world.dispose());
  const run = (seconds, control = () => {}) =>
    Array.from({ length: seconds * game.world.scene.settings.tickRate }, () => (control(), game.step()));
  return { ...game, run };
}

/** Across the x axis. */
const wall = (id, x, fields = {}, thickness = 0.2) => cube(id, [x, 0, 0], [thickness, 2.4, 4], fields);

test('every recipe is one that is tested, here or in Chromium, and imports only public entries', () => {
  expect(names.join(' ').replaceAll('.js', '')).toBe(
    'game character vehicle rifle damage sound enemies saving world.worker threaded',
  );
  const code = names.map((name) => readFileSync(join(folder, name), 'utf8')).join('');
  for (const [, from] of code.matchAll(/ from '(.*)'/g))
    expect(from).toMatch(/^(spall(\/\w+)?|three|@dimforge\/rapier3d-compat)$/);
});

test('the character stops at a wall, takes a step once that is gone, and fires a trigger', async () => {
  const trigger = { id: 't', kind: 'trigger', position: [5, 0.5, 0], signal: 'here' };
  const game = await gameOf(wall('wall', 2), cube('step', [7, 0, 0], [6, 0.25, 4]), trigger);
  const { body, walk } = (await recipe('character')).createCharacter(game, [0, 0, 0]);
  game.run(1, () => walk([4, 0, 0]));
  // The wall's face, less the capsule's radius.
  expect(body.translation().x).toBeCloseTo(1.9 - 0.3, 1);
  game.world.remove('wall');
  const events = game.run(1.25, () => walk([4, 0, 0])).flatMap(({ events }) => events);
  expect(body.translation().x).toBeGreaterThan(5.5);
  expect(body.translation().y).toBeCloseTo(0.25 + 0.9, 1);
  expect(events).toContainEqual(expect.objectContaining({ signal: 'here' }));
});

test('the car goes through a brick wall, and steers', async () => {
  const game = await gameOf(wall('wall', 24, { material: 'brick', pieces: 30 }, 0.11));
  const { body, drive } = (await recipe('vehicle')).createVehicle(game, [0, 0, 0]);
  game.run(1, () => drive(1, 0));
  // 8 kN on 1,500 kg, once the wheels have come down.
  expect(body.linvel().x).toBeGreaterThan(4);
  expect(body.linvel().x).toBeLessThan(5.4);
  game.run(3, () => drive(1, 0));
  expect(game.world.report('wall').standing).toBeLessThan(25);
  expect(body.translation().x).toBeGreaterThan(27);
  const { z } = body.translation();
  game.run(1, () => drive(0, 0.3));
  expect(body.translation().z).toBeLessThan(z - 0.5);
});

test('the rifle goes through glass and wood, and stops in concrete or when it is spent', async () => {
  const { fire } = await recipe('rifle');
  const walls = (...materials) =>
    sceneOf(materials.map((material, at) => wall(`w${at}`, at + 2, { material, pieces: 20 }, 0.02)));
  for (const [materials, last] of [
    [['glass', 'wood', 'concrete', 'glass'], 2],
    [['wood', 'wood', 'wood', 'glass'], 2],
    [['steel', 'glass'], 0],
  ] as const) {
    const world = await worldOf(await walls(...materials));
    expect(fire(world, [0, 1.3, 0.1], [1, 1.3, 0.1]).object).toBe(`w${last}`);
    const shots = world.advance(0.05).impacts.filter(({ cause }) => cause === 'shot');
    expect(shots.map(({ material }) => material)).toEqual(materials.slice(0, last + 1));
    expect(fire(world, [0, 1, 0], [0, 2, 0])).toBeUndefined();
    expect(fire(world, [0, 1, 0], [0, 0, 0]).point[1]).toBeCloseTo(0);
  }
});

test('a falling block, a shot and a blast hurt the player that they hit, and nobody else', async () => {
  const game = await gameOf(cube('block', [0, 4.82, 0], [0.3, 0.3, 0.3], { fixed: false }));
  const [{ createCharacter }, { damageTo }] = await Promise.all([recipe('character'), recipe('damage')]);
  const players = [0, 20].map((x) => createCharacter(game, [x, 0, 0]));
  const hurtIn = (seconds) => {
    const frames = game.run(seconds);
    return players.map(({ body }) => frames.reduce((sum, frame) => sum + damageTo(body, frame), 0));
  };
  const [struck, spared] = hurtIn(0.9);
  // m g h, from 3 m over the head.
  expect(struck / ((0.027 * 2400 * 9.81 * 3) / 50)).toBeCloseTo(1, 0);
  expect(spared).toBe(0);
  game.world.shoot({ from: [20, 1, 5], toward: [20, 1, 0] });
  expect(hurtIn(0.1)[1]).toBe(2000 / 80);
  game.world.blast({ center: [21, 1, 0] });
  expect(hurtIn(0.1)[1]).toBeGreaterThan(100);
});

test('an enemy goes round a wall, and straight through once it is breached', async () => {
  const world = await worldOf(await sceneOf([cube('wall', [0, 0, 0], [8, 2.4, 0.2], { pieces: 100 })]));
  const { navigation, spawn } = await (await recipe('enemies')).createEnemies(world);
  const widestOfChase = () => {
    const { walker, chase } = spawn([0, 0, 3]);
    let widest = 0;
    for (let frame = 0; frame < 5 * 30; frame++) {
      navigation.update(world.advance(1 / 30));
      chase([0, 0, -3], 1 / 30);
      widest = Math.max(widest, Math.abs(walker.position[0]));
    }
    expect(Math.hypot(walker.position[0], walker.position[2] + 3)).toBeLessThan(0.3);
    walker.dispose();
    return widest;
  };
  expect(widestOfChase()).toBeGreaterThan(4.2);
  world.blast({ center: [0, 1.2, 0], radius: 1.7 });
  navigation.update(world.advance(2));
  await navigation.finish();
  expect(widestOfChase()).toBeLessThan(2);
});

test('a save brings back the damage and the player, and one of another level is refused', async () => {
  const { save, load } = await recipe('saving');
  const items = new Map();
  const storage = { setItem: (key, text) => items.set(key, text), getItem: (key) => items.get(key) ?? null };
  const scene = await sceneOf([wall('wall', 0, { pieces: 20 })]);
  const [played, later] = [await worldOf(scene), await worldOf(scene)];
  expect(load(later, storage)).toEqual({});
  played.shoot({ from: [5, 2, 0], toward: [0, 2, 0] });
  played.advance(1);
  expect(later.hash()).not.toBe(played.hash());
  save(played, { health: 40 }, storage);
  expect(load(later, storage)).toEqual({ player: { health: 40 } });
  expect(later.hash()).toBe(played.hash());
  expect(load(await worldOf(await sceneOf([wall('other', 0)])), storage).problem).toMatch(/wall/);
});
