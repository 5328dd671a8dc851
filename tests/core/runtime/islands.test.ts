import { describe, expect, test } from 'vitest';
import { playScript } from '../../../core/authoring.ts';
import { Random } from '../../../core/geometry/random.ts';
import { add, addScaled, cross, distance, subtract } from '../../../core/geometry/vector.ts';
import { centerOfBody, SPIN, vectorOf, VELOCITY } from '../../../core/physics/body.ts';
import { STANDING } from '../../../core/structure/holders.ts';
import { breaksOf, caseLevel, caseScript, collapsesOf, cube, sceneOf, shotAt, worldOf } from './worlds.ts';

const islandsOf = (world) => world.simulation.state.islands.filter(Boolean);

describe('islands', () => {
  test('what loses its support falls freely, as one body with the mass and inertia of its parts', async () => {
    const world = await worldOf([
      cube('leg', [0, 0, 0], [1, 10, 1]),
      cube('top', [0, 10, 0], [1, 2, 3], { pieces: 30, rotation: [0, 40, 0] }),
    ]);
    world.remove('leg');
    expect(collapsesOf(world.advance(1).events)).toMatchObject([{ object: 'top', cause: 'unsupported' }]);
    const [{ inertia }, ...others] = islandsOf(world);
    expect(others).toEqual([]);
    expect(inertia.mass).toBeCloseTo(14_400, 6);
    expect([...inertia.moments].sort((a, b) => a - b)).toEqual(
      [5, 10, 13].map((sum) => expect.closeTo((14_400 * sum) / 12, 4)),
    );
    expect(world.report('top').center[1]).toBeCloseTo(11 - 9.81 / 2, 1);
  });

  test('the pieces of a spinning island leave at v + ω × r', async () => {
    const world = await worldOf([0, 1, 2].map((x) => cube(`c${x}`, [x, 50, 0], [1, 1, 1 + x])));
    world.shoot({ ...shotAt(0, 50.9), damage: 0, impulse: 20_000 });
    world.advance(0.5);
    const { body } = islandsOf(world)[0];
    const [center, velocity, spin] = [centerOfBody(body), vectorOf(body.state, VELOCITY), vectorOf(body.state, SPIN)];
    expect(Math.abs(spin[1])).toBeGreaterThan(0.5);
    world.simulation.state.break(1, undefined, 'unsupported');
    world.simulation.rules.support.settle();
    expect(
      islandsOf(world)
        .map((island) => island.inertia.mass)
        .sort((a, b) => a - b),
    ).toEqual([expect.closeTo(2400), expect.closeTo(7200)]);
    for (const island of islandsOf(world)) {
      const expected = add(velocity, cross(spin, subtract(centerOfBody(island.body), center)));
      expect(distance(vectorOf(island.body.state, VELOCITY), expected)).toBeLessThan(1e-9);
      expect(vectorOf(island.body.state, SPIN)).toEqual(spin);
    }
  });

  test('parts that overlapped do not fly apart when freed', async () => {
    const ground = cube('sunk', [5, -0.4, 0]);
    const world = await worldOf([cube('a', [0, 0, 0], [2, 1, 2]), cube('b', [0, 0.6, 0]), ground]);
    const { structure, state } = world.simulation.rules;
    for (const part of [1, 2]) for (const bond of structure.bondsOf(part)) state.cut(bond, 'stress');
    world.advance(2);
    expect(world.report('b')).toMatchObject({
      standing: 0,
      center: [0, 1.1, 0].map((value) => expect.closeTo(value, 2)),
    });
    expect(world.report('sunk')).toMatchObject({
      standing: 0,
      center: [5, 0.1, 0].map((value) => expect.closeTo(value, 2)),
    });
  });

  test('the local search agrees with a flood from the ground', async () => {
    const scene = await sceneOf([
      { id: 'w', kind: 'wall', size: [2, 2, 0.3], irregular: true },
      { id: 's', kind: 'sandbags', position: [0, 2, 0] },
    ]);
    const world = await worldOf(scene);
    const { structure, support } = world.simulation.rules;
    const random = new Random(5);
    for (let round = 0; round < 60; round++) {
      for (let hit = 0; hit < 8; hit++) {
        const part = random.integer(0, scene.partCount - 1);
        if (!structure.isBroken(part))
          world.simulation.rules.shatter(part, { cause: 'collapse', point: [0, 0, 0], direction: [0, 1, 0], speed: 0 });
      }
      support.settle();
      const held = new Set([-1]);
      for (let before = 0; before < held.size;) {
        before = held.size;
        structure.cut.forEach((cut, bond) => {
          if (!cut && held.has(structure.bondB[bond])) held.add(structure.bondA[bond]);
          if (!cut && structure.bondKinds[bond] === 0 && held.has(structure.bondA[bond]))
            held.add(structure.bondB[bond]);
        });
      }
      expect(
        [...structure.holders.keys()].filter((part) => (structure.holders[part] === STANDING) !== held.has(part)),
      ).toEqual([]);
    }
    expect(world.stats.islands).toBeGreaterThan(3);
  });

  test('wreckage stays, and freezes at rest', async () => {
    const world = await worldOf([cube('a', [0, 0.3, 0], [1, 1, 1], { rotation: [5, 0, 3] })]);
    world.advance(10);
    expect(world.stats.islands).toBe(1);
    expect(world.advance(1).islandPoses).toHaveLength(0);
  });
});

describe('impacts', () => {
  test('a long beam that lands on a block snaps, and one that is set down on the ground does not', async () => {
    const beam = (y) => cube('beam', [0, y, 0], [6, 0.3, 0.3], { pieces: 20 });
    const dropped = await worldOf([cube('post', [0, 0, 0], [0.5, 1, 1], { unbreakable: true }), beam(4)]);
    const lowered = await worldOf([beam(0.02)]);
    for (const world of [dropped, lowered]) world.advance(3);
    expect(dropped.stats.islands).toBeGreaterThan(1);
    expect(lowered.stats.islands).toBe(1);
  });

  test('a thrown ball goes through glass, and bounces off steel', async () => {
    const pane = (id, x, material) => cube(id, [x, 0, 0], [2, 2, 0.02], { material, pieces: 30 });
    const world = await worldOf([pane('glass', 0, 'glass'), pane('steel', 5, 'steel')]);
    for (const x of [0, 5]) world.throw({ ...shotAt(x, 1.4), mass: 5, speed: 25 });
    const { events, balls } = world.advance(0.5);
    expect(new Set(breaksOf(events).map((event) => event.object))).toEqual(new Set(['glass']));
    expect(balls[2]).toBeLessThan(-2);
    expect(balls[6]).toBeGreaterThan(0);
  });

  test('five storeys fall toward the cut side and break up on the ground', async () => {
    const { objects, events } = await playScript(
      await sceneOf(caseLevel('five-storeys')),
      caseScript('five-storeys-topple'),
    );
    expect(collapsesOf(events)[0].cause).toBe('stress');
    expect(objects['slab-4'].center[0]).toBeLessThan(-5);
    for (const { bounds } of Object.values(objects).filter((object) => object.bounds)) {
      expect(bounds.max[1]).toBeLessThan(8.5);
      expect(bounds.min[1]).toBeGreaterThan(-0.05);
    }
    expect(breaksOf(events).length).toBeGreaterThan(20);
  });
});

describe('blasts', () => {
  test('concrete breaks throughout the radius and nowhere else; bedrock and steel do not', async () => {
    const small = [0.2, 0.2, 0.2];
    const world = await worldOf([
      cube('big', [2.9, 0, 0], [2, 2, 2]),
      cube('far', [-2.2, 0, 0], small),
      cube('steel', [0, 0, 1], small, { material: 'steel' }),
      cube('rock', [0, 0, -1], small),
      { id: 'anchor', kind: 'anchor', position: [0, 0, -1], size: small },
    ]);
    world.blast({ center: [0, 0.1, 0], radius: 2 });
    expect(breaksOf(world.advance(0.1).events).map((event) => event.object)).toEqual(['big']);
  });

  test('pieces fly outward, faster near the centre', async () => {
    const world = await worldOf([
      cube('near', [0.5, 0, 0], [0.2, 0.2, 0.2]),
      cube('far', [-2.8, 0, 0], [0.2, 0.2, 0.2]),
    ]);
    world.blast({ center: [0, 0, 0], radius: 3 });
    world.step();
    const meanVelocity = (part) => {
      const pieces = world.simulation.frames.rubble.pieces.state.moving.filter((piece) => piece.part === part);
      return pieces.reduce(
        (sum, { body }) => addScaled(sum, vectorOf(body.before, VELOCITY), 1 / pieces.length),
        [0, 0, 0],
      )[0];
    };
    expect(meanVelocity(1)).toBeLessThan(-1);
    expect(meanVelocity(0)).toBeGreaterThan(-1.5 * meanVelocity(1));
  });

  test('charges go off after their delay, or that long after their signal, and once', async () => {
    const charge = (id, x, fields) => ({ id, kind: 'charge', position: [x, 0.5, 0], radius: 1, ...fields });
    const trigger = { id: 'door', kind: 'trigger', position: [0, 0, 20], signal: 'go' };
    const world = await worldOf([
      cube('a', [0, 0, 0]),
      cube('b', [9, 0, 0]),
      charge('timed', 0, { delay: 0.5 }),
      charge('wired', 9, { delay: 0.25, signal: 'go' }),
      trigger,
    ]);
    world.visit([0, 1, 15]);
    expect(breaksOf(world.advance(1).events)).toMatchObject([{ object: 'a', tick: 60 }]);
    world.visit([0, 1, 20]);
    expect(world.advance(1).events).toMatchObject([
      { type: 'signal', signal: 'go' },
      { object: 'b', tick: 150 },
    ]);
    world.repair('b');
    world.signal('go');
    expect(breaksOf(world.advance(1).events)).toEqual([]);
  });
});

test('damage adds up against toughness', async () => {
  const world = await worldOf({
    materials: { soft: { base: 'concrete', toughness: 5000 } },
    objects: [cube('a', [0, 0, 0], [1, 1, 1], { material: 'soft' })],
  });
  const shoot = () => (world.shoot({ ...shotAt(0, 0.5), damage: 2000 }), breaksOf(world.advance(0.1).events).length);
  expect([shoot(), shoot(), shoot()]).toEqual([0, 0, 1]);
});
