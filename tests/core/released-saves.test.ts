import { readFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createWorld, loadScene } from '../../core/index.ts';

// Spall 0.1.0 exported each scene from the level beside it, wrecked it for half a second, and saved. The JSON is what it
// reported of a world restored from that save. Players have files like these: add fixtures, and leave these alone.
const fixture = (name) => readFileSync(new URL(`../fixtures/saves-1/${name}`, import.meta.url));

async function restored(technique) {
  const world = await createWorld(await loadScene(fixture(`${technique}.glb`)));
  onTestFinished(() => world.dispose());
  world.restoreDamage(fixture(`${technique}.save`));
  return world;
}

const toAMicrometre = (value) => expect.closeTo(value, 6);

function roughly(value) {
  if (typeof value === 'number') return toAMicrometre(value);
  if (Array.isArray(value)) return value.map(roughly);
  return value && Object.fromEntries(Object.entries(value).map(([key, each]) => [key, roughly(each)]));
}

describe.each(['layered', 'graph', 'alpha-clip', 'deformable'])('a save of Spall 0.1.0: %s', (technique) => {
  test('restores the wreck, and so does a new save of it', async () => {
    const world = await restored(technique);
    const expected = JSON.parse(fixture(`${technique}.json`).toString());
    const report = () => ({
      islands: world.stats.islands,
      objects: Object.fromEntries(world.scene.objects.map(({ id }) => [id, world.report(id)])),
    });
    // That release left dents out of the bounds. A side can since differ by the depth of the dent, and no more.
    const sides = ({ bounds }) => [...bounds.min, ...bounds.max];
    for (const [id, object] of Object.entries(expected.objects).filter(([, { dent }]) => dent > 0)) {
      const moves = sides(world.report(id)).map((side, at) => Math.abs(side - sides(object)[at]));
      expect(Math.max(...moves)).toBeLessThanOrEqual(object.dent);
      object.bounds = world.report(id).bounds;
    }
    expect(report()).toMatchObject(roughly(expected));
    world.restoreDamage(world.saveDamage());
    expect(report()).toMatchObject(roughly(expected));
  });

  test('its trigger and its spent charge work no more, and the charge that was burning still can', async () => {
    const world = await restored(technique);
    world.visit([0, 1, 10]);
    expect(world.advance(0.05).events.filter(({ type }) => type === 'signal')).toEqual([]);

    world.repair('spent-witness');
    world.signal('first');
    // That format has no room for a fuse, so this one is lit again.
    world.signal('second');
    world.advance(3.1);
    expect(['spent-witness', 'burning-witness'].map((id) => world.report(id).standing)).toEqual([1, 0]);
  });
});
