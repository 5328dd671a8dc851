import RAPIER from '@dimforge/rapier3d-compat';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createClient, DestructionServer } from '../../../core/network.ts';
import { filesOf, house } from '../techniques/alpha-clip/houses.ts';
import { bareWorld, gameOf, runUntil } from './trials.ts';
import { breaksOf, cube, sceneOf, shotAt } from './worlds.ts';

const G = 9.81;
const BRICK_WALL = { id: 'wall', kind: 'block', size: [4, 3, 0.25], material: 'brick' };

describe('bullets', () => {
  test.each([undefined, 30, 400])(
    'one only chips 25 cm of brick in %s pieces, and ten bore through',
    async (pieces) => {
      const world = await bareWorld([{ ...BRICK_WALL, pieces }]);
      const shot = shotAt(0.31, 1.46);
      const fire = () => (world.shoot(shot), world.advance(0.1));
      const first = fire();
      expect(first.events).toEqual([]);
      expect(first.puffs.length).toBeGreaterThan(0);
      for (let round = 1; round < 10 && world.raycast(shot.from, shot.toward); round++) fire();
      expect(world.raycast(shot.from, shot.toward)).toBeUndefined();
      const { standing, parts } = world.report('wall');
      expect(standing / parts).toBeGreaterThan(0.9);
    },
  );

  test('one breaks a tile, and the next the cell behind it', async () => {
    const world = await bareWorld([{ id: 'p', kind: 'pillar' }]);
    for (const role of ['tile', 'cell']) {
      world.shoot(shotAt(0.075, 1.575));
      expect(breaksOf(world.advance(0.05).events).map((event) => event.role)).toEqual([role]);
    }
  });

  test('one breaks a chunk', async () => {
    const model = {
      id: 'house',
      kind: 'model',
      source: 'house.obj',
      technique: 'alpha-clip',
      pieces: 8,
      atlasSize: 64,
    };
    const world = await bareWorld(await sceneOf([model], { files: filesOf(house()) }));
    const { min, max } = world.report('house').bounds;
    world.shoot(shotAt(0.9 * min[0], 0.5 * max[1], max[2]));
    expect(breaksOf(world.advance(0.05).events, 'chunk')).toHaveLength(1);
  });

  test.each([
    [0.6, 0.6, 0.004],
    [1.2, 1.5, 0.01],
    [3, 2.5, 0.02],
  ])('a pane of %s by %s by %s m shatters within two', async (...size) => {
    const world = await bareWorld([{ id: 'pane', kind: 'block', size, material: 'glass' }]);
    for (let round = 0; round < 2; round++) {
      world.shoot(shotAt(0.11, size[1] / 2));
      world.advance(0.1);
    }
    expect(world.report('pane').intact).toBe(0);
  });
});

describe("a game's bodies", () => {
  /** 1.5 t, 4 m long, its nose half a metre short of z = 0. Its wheels are left out: it keeps its height. */
  const carAt = (speed, addBox, description = RAPIER.RigidBodyDesc.dynamic()) =>
    addBox(description.setTranslation(0, 0.85, 2.5).setLinvel(0, 0, -speed).setGravityScale(0), [1.8, 1.2, 4], 1500);
  const rolling = () => RAPIER.RigidBodyDesc.dynamic().lockRotations().enabledTranslations(true, false, true);

  test.each([
    [41, undefined],
    [41, 60],
    [30, undefined],
    [70, undefined],
  ])('a car at %i km/h goes through a brick wall in %s pieces, and is slowed by it', async (kmh, pieces) => {
    const { world, run, addBox } = await gameOf([{ ...BRICK_WALL, pieces }]);
    const car = carAt(kmh / 3.6, addBox, rolling());
    run(0.1);
    // Its nose covers 18 % of the wall, and it shares its momentum with those 1,026 kg at least, or twice as much.
    const { standing, parts } = world.report('wall');
    expect(1 - standing / parts).toBeGreaterThan(0.15);
    expect(1 - standing / parts).toBeLessThan(0.36);
    expect(-car.linvel().z / (kmh / 3.6)).toBeLessThan(1500 / (1500 + 1026));
    expect(-car.linvel().z / (kmh / 3.6)).toBeGreaterThan(1500 / (1500 + 2 * 1026));
    run(1.5);
    expect(car.translation().z + 2).toBeLessThan(-0.125);
  });

  // Round its nose, 1.5 m² of brick takes 1.2 MN in shear, and of concrete 6 MN.
  test.each([
    [10, 'brick'],
    [41, 'concrete'],
  ])('a car at %i km/h punches no hole in %s', async (kmh, material) => {
    const { world, run, addBox } = await gameOf([{ ...BRICK_WALL, material }]);
    const car = carAt(kmh / 3.6, addBox, rolling());
    run(0.3);
    const { intact, parts } = world.report('wall');
    expect(intact / parts).toBeGreaterThan(0.95);
    expect(-car.linvel().z / (kmh / 3.6)).toBeLessThan(0.3);
  });

  test('a car pushes through a picket fence at walking pace', async () => {
    const wood = (id, position, size, pieces) => cube(id, position, size, { material: 'wood', pieces });
    const { run, addBox } = await gameOf([
      ...[-1.5, 1.5].map((x) => wood(`post${x}`, [x, 0, -0.075], [0.07, 1.1, 0.07], 2)),
      ...[0.3, 0.8].map((y) => wood(`rail${y}`, [0, y, -0.025], [3.1, 0.07, 0.03], 4)),
      ...Array.from({ length: 15 }, (_, at) => wood(`picket${at}`, [0.2 * at - 1.4, 0.08, 0], [0.08, 1, 0.02], 2)),
    ]);
    const car = carAt(1.4, addBox, rolling());
    // The tyres give at most half of its weight.
    run(3, () => car.applyImpulse({ x: 0, y: 0, z: -1500 * Math.min(1.4 + car.linvel().z, G / 2 / 120) }, true));
    expect(car.translation().z - 2).toBeLessThan(-1.5);
  });

  test('a kinematic one breaks nothing that it drives through', async () => {
    const { run, addBox } = await gameOf([BRICK_WALL, cube('pane', [0, 0, -1], [2, 2, 0.01], { material: 'glass' })]);
    const car = carAt(20, addBox, RAPIER.RigidBodyDesc.kinematicVelocityBased());
    expect(run(0.5)).toEqual([]);
    expect(car.translation().z).toBeLessThan(-5);
  });

  test("a slab does not break on a kinematic player's head", async () => {
    const { world, run, addBox } = await gameOf([cube('slab', [0, 4, 0], [3, 0.15, 3], { pieces: 30 })]);
    addBox(RAPIER.RigidBodyDesc.kinematicPositionBased().setTranslation(0, 0.9, 0), [0.5, 1.8, 0.5], 80);
    // It meets the head after 0.67 s.
    expect(breaksOf(run(0.8))).toEqual([]);
    expect([world.report('slab').intact, world.stats.islands]).toEqual([30, 1]);
  });
});

describe('blasts', () => {
  const target = (id, z) => cube(id, [0, 0, z], [0.6, 1.2, 0.2], { pieces: 6 });
  const blastBeside = async (screen) => {
    const world = await bareWorld([
      cube('screen', [0, 0, -0.6], [5, 4, 0.2], screen),
      target('behind', -1.2),
      target('open', 1.2),
    ]);
    world.blast({ center: [0, 0.6, 0], radius: 2 });
    world.advance(0.1);
    return ['behind', 'open'].map((id) => world.report(id).intact);
  };

  test('steel that survives one shields what is behind it', async () =>
    expect(await blastBeside({ material: 'steel' })).toEqual([6, 0]));

  test('glass that does not survive shields nothing', async () =>
    expect(await blastBeside({ material: 'glass' })).toEqual([0, 0]));

  test('a heap beyond its crater shields what is behind it', async () => {
    const low = (id, z) => cube(id, [0, 0, z], [0.4, 0.4, 0.2], { pieces: 4 });
    const world = await bareWorld([
      cube('pile', [0, 0, -3.4], [4, 2.5, 1.2], { pieces: 30 }),
      low('behind', -4.6),
      low('open', 4.6),
    ]);
    world.demolish('pile');
    world.advance(3);
    world.blast({ center: [0, 0.3, 0], radius: 4.8 });
    world.step();
    expect(['behind', 'open'].map((id) => world.report(id).intact)).toEqual([4, 0]);
  });
});

/** An arm 2 m long, on a root that is bedrock. */
const cantilever = (material, [depth, width], height = 3) => [
  { id: 'rock', kind: 'anchor', position: [-0.5, height, 0], size: [0.5, depth, width] },
  cube('root', [-0.5, height, 0], [1, depth, width], { material }),
  cube('arm', [1, height, 0], [2, depth, width], { material }),
];

describe('a push', () => {
  // The root takes 3 MPa times b·h²/6. The arm's 14.1 kN act 1 m out, and the push 1.9 m out.
  const weight = 2400 * G * 2 * 0.3 * 1;
  const root = (3e6 * 1 * 0.3 ** 2) / 6;
  const sideways = (3e6 * 0.3 * 1 ** 2) / 6;
  test.each([
    ['down', [0, -(root - weight) / 1.9, 0]],
    ['up', [0, (root + weight) / 1.9, 0]],
    ['sideways', [0, 0, (sideways * (1 - weight / root)) / 1.9]],
  ])('%s breaks a cantilever within a tenth of what statics says', async (_, limit) => {
    const scene = await sceneOf(cantilever('concrete', [0.3, 1]));
    for (const [share, standing] of [
      [0.9, 1],
      [1.1, 0],
    ]) {
      const world = await bareWorld(scene);
      world.push({ point: [1.9, 3.15, 0], force: limit.map((newtons) => share * newtons), seconds: 1 });
      world.advance(1);
      expect(world.report('arm').standing, `at ${share} of the limit`).toBe(standing);
    }
  });

  test.each([
    [{}, false],
    [{ allows: () => true }, true],
  ])('from a network client needs leave: %o', async (options, isAllowed) => {
    const world = await bareWorld(cantilever('concrete', [0.3, 1]));
    const server = new DestructionServer(world, options);
    const client = await createClient(world.scene);
    onTestFinished(() => client.dispose());
    const reasons = [];
    client.connect(
      server.accept({ send: (message) => client.receive(message), close: (why) => reasons.push(why) }).receive,
    );
    server.advance(0);
    client.act({ type: 'push', point: [1.9, 3.15, 0], force: [0, -1e5, 0] });
    server.advance(0.5);
    expect(world.report('arm').standing).toBe(isAllowed ? 0 : 1);
    expect(reasons.join()).toMatch(isAllowed ? /^$/ : /push is not allowed/);
  });
});

describe('materials', () => {
  /** Pushes the arm's tip down with a fifth more than its root can take, until it cracks. */
  async function cracked(material, [depth, width], tension) {
    const world = await bareWorld(cantilever(material, [depth, width], 6));
    const limit = (tension * width * depth ** 2) / 6 / 1.9;
    const press = (newtons, seconds) => {
      const { center } = world.report('arm');
      world.push({ point: [2 * center[0] - 0.1, 2 * center[1] - 6 - depth / 2, 0], force: [0, -newtons, 0], seconds });
    };
    const hasCracked = runUntil(world, 1, () => world.report('arm').standing === 0 || void press(1.2 * limit, 1 / 120));
    return { world, hasCracked, limit, press };
  }
  const heightOf = (world) => world.report('arm').center?.[1] ?? 0;

  test('plain concrete falls as soon as it cracks', async () => {
    const { world, hasCracked } = await cracked('concrete', [0.3, 1], 3e6);
    world.advance(1.5);
    expect([hasCracked, heightOf(world) < 1.5]).toEqual([true, true]);
  });

  test('reinforced concrete hangs on its bars, until they tear', async () => {
    const { world, hasCracked } = await cracked('reinforced-concrete', [0.2, 1], 15e6);
    world.advance(4);
    expect(hasCracked).toBe(true);
    expect(heightOf(world)).toBeGreaterThan(4.5);
    expect(heightOf(world)).toBeLessThan(6);
    // Bars of a hundredth of the section, at 500 MPa, take 1 MN.
    world.push({ point: world.report('arm').center, force: [0, -2e6, 0], seconds: 0.5 });
    world.advance(2);
    expect(heightOf(world)).toBeLessThan(1.5);
  });

  test.each([
    ['steel', [0.1, 0.3], 355e6],
    ['wood', [0.1, 0.3], 35e6],
  ])('%s stays bent when the load is taken off, and parts when it stays on', async (material, section, tension) => {
    const { world, hasCracked, limit, press } = await cracked(material, section, tension);
    world.advance(2);
    expect(hasCracked).toBe(true);
    expect(heightOf(world)).toBeGreaterThan(5.4);
    press(3 * limit, 1);
    world.advance(2.5);
    expect(heightOf(world)).toBeLessThan(1.5);
  });

  test('the glass of a storey that drops 2.6 m breaks', async () => {
    const frame = { material: 'reinforced-concrete', pieces: 8 };
    const world = await bareWorld([
      cube('stilt', [0, 0, 0], [3, 2.6, 2], frame),
      cube('floor', [0, 2.6, 0], [4, 0.2, 3], frame),
      cube('front', [0, 2.8, 1.4], [4, 2.5, 0.2], { ...frame, openings: [{ x: 0, y: 0.9, width: 1.2, height: 1.2 }] }),
      cube('back', [0, 2.8, -1.4], [4, 2.5, 0.2], frame),
      cube('pane', [0, 3.7, 1.4], [1.2, 1.2, 0.01], { material: 'glass', pieces: 12 }),
    ]);
    world.remove('stilt');
    world.advance(0.6);
    expect(world.report('pane').intact).toBe(12);
    world.advance(0.6);
    expect(world.report('pane').intact).toBe(0);
  });
});
