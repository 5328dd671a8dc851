import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import sirv from 'sirv';
import { expect, onTestFinished } from 'vitest';
import { countSounds } from '../app/harness/count-sounds.ts';
import { launchChromium } from '../engines/browser.ts';

declare const game: any, controls: any, renderer: any, soundsStarted: number;

/** To be run in the page. Its frames come only from `playFor`, undrawn, so that a slow machine plays the same game. */
function takeOverFrames() {
  let [waiting, now] = [[], 0];
  globalThis.requestAnimationFrame = (callback) => waiting.push(callback);
  const frame = (ms) => waiting.splice(0).forEach((callback) => callback((now += ms)));
  Object.assign(globalThis, {
    playFor(seconds, isDone = () => false) {
      const { render } = renderer;
      if (seconds > 0) renderer.render = () => {};
      else frame(0);
      for (let left = 60 * seconds; left > 0 && !isDone(); left--) frame(1000 / 60 + 1e-6);
      renderer.render = render;
      return isDone();
    },
  });
}

/** Plays the built game from start to end. With `SCREENSHOTS` naming a folder, it leaves pictures there. */
export async function playSkirmish(built) {
  const server = createServer(sirv(built));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const browser = await launchChromium();
  onTestFinished(() => browser.close().then(() => void server.close()));
  const pictures = process.env.SCREENSHOTS;
  const tab = await browser.newPage({ viewport: { width: 960, height: 540 }, deviceScaleFactor: pictures ? 1 : 0.25 });
  tab.setDefaultTimeout(120_000);
  const errors = [];
  tab.on('pageerror', (error) => errors.push(error.message));
  tab.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await tab.addInitScript(countSounds);
  await tab.addInitScript(takeOverFrames);
  await tab.goto(`http://127.0.0.1:${(server.address() as any).port}/`);

  const play = (seconds) => tab.evaluate(`playFor(${seconds})`);
  const playUntil = async (seconds, isDone) =>
    expect(await tab.evaluate(`playFor(${seconds}, ${isDone})`), `${isDone}`).toBe(true);
  const look = async (name) => {
    if (pictures) await play(0).then(() => tab.screenshot({ path: join(pictures, `${name}.png`) }));
  };
  const aimAt = (point) =>
    tab.evaluate(([x, y, z]) => {
      const way = game.player.eyes.negate().add({ x, y, z }).normalize();
      controls.look.set(Math.asin(way.y), Math.atan2(-way.x, -way.z), 0);
    }, point);
  const rocketAt = async (point) => {
    await aimAt(point);
    await tab.keyboard.press('g');
    await play(0.1);
  };
  const hold = async (key, seconds, isDone) => {
    await tab.keyboard.down(key);
    await playUntil(seconds, isDone);
    await tab.keyboard.up(key);
  };
  /** Where the way from behind the wall to the player's start passes it. */
  const crossing = () =>
    tab.evaluate(() => {
      const { points } = game.navigation.findPath([-3, 0, -4], [-3, 0, 8]);
      const after = points.findIndex(([, , z]) => z > 0);
      const [a, b] = [points[after - 1], points[after]];
      return a[0] + ((b[0] - a[0]) * a[2]) / (a[2] - b[2]);
    });

  await tab.getByRole('button', { name: 'Play' }).click();
  await tab.waitForFunction(() => document.pointerLockElement, undefined, { polling: 50 });
  expect(await crossing()).toBeGreaterThan(5);

  // The first enemies come round the wall's end, under the tower, and it falls on them.
  await playUntil(15, () => game.enemies.some((enemy) => enemy.at(0).z > -1.2));
  await rocketAt([5.45, 2.4, 1.75]);
  await rocketAt([8.95, 2.4, 1.75]);
  await play(1.2);
  await look('falling');
  await play(3.3);
  expect(await tab.evaluate(() => game.world.report('slab-3').standing)).toBe(0);
  expect(await tab.evaluate(() => game.enemies.map((each) => each.hurtBy))).toContain('wreckage');
  expect(await tab.evaluate(() => soundsStarted)).toBeGreaterThan(5);

  // The car goes through the wall. Once rockets have cleared its lintel and its sill, the way goes through it too.
  await aimAt([-3, 1.6, 13]);
  await hold('w', 3, () => game.car.isNear(game.player.eyes, 1.5));
  await tab.keyboard.press('e');
  await hold('w', 5, () => game.car.body.translation().z < 0.8);
  await look('ramming');
  await hold('w', 5, () => game.car.body.translation().z < -1.5);
  await playUntil(5, () => game.car.velocity.length() < 0.05);
  await tab.keyboard.press('e');
  await play(0.2);
  await rocketAt([-3, 2.4, -0.11]);
  await rocketAt([-3, 0.1, -0.11]);
  await play(2);
  await tab.evaluate(() => game.navigation.finish());
  expect(Math.abs((await crossing()) + 3)).toBeLessThan(2.5);

  // Another finds the player, who is shot and shoots back.
  await tab.evaluate(() => (game.player.hurtBy = ''));
  await playUntil(40, () => game.player.hurtBy === 'shot');
  const attacker = await tab.evaluate(() =>
    game.enemies.findIndex((each) => each.isAlive && each.muzzle.distanceTo(game.tracers[0][0]) < 0.2),
  );
  await tab.evaluate((index) => Object.assign(globalThis, { attacker: game.enemies[index] }), attacker);
  for (let round = 0; round < 20 && (await tab.evaluate('attacker.isAlive')); round++) {
    await aimAt(await tab.evaluate('attacker.muzzle.toArray()'));
    if (round === 0) await look('fight');
    await tab.locator('canvas').dispatchEvent('mousedown');
    await play(0.05);
  }
  expect(await tab.evaluate('[attacker.health, attacker.hurtBy]')).toEqual([0, 'shot']);

  // Blasts do for the rest, wherever they have got to.
  await tab.evaluate(() => {
    for (const enemy of game.living) game.world.blast({ center: enemy.at(2).toArray(), radius: 1 });
  });
  await play(1);
  await play(0);
  expect(await tab.getByRole('status').textContent()).toMatch(/^Health \d\d? · Enemies 0$/);
  return { message: await tab.getByRole('button').textContent(), errors };
}
