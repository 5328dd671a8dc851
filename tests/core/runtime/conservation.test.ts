import { expect, test } from 'vitest';
import { Random } from '../../../core/geometry/random.ts';
import { addScaled, distance, length, ZERO } from '../../../core/geometry/vector.ts';
import { centerOfBody, kineticEnergy, SPIN, vectorOf, VELOCITY } from '../../../core/physics/body.ts';
import { reportMass } from '../../../core/runtime/state/report.ts';
import { bareWorld, heapVolume } from './trials.ts';
import { cube } from './worlds.ts';

const G = 9.81;
const SEEDS = [1, 2, 3, 4, 5];
const DENSITIES = { brick: 1900, concrete: 2400, 'reinforced-concrete': 2400, wood: 500 };

/** Storeys of two walls and a slab, on a plinth that a test may take away. */
function building(seed, material?) {
  const random = new Random(seed);
  const pick = () => material ?? Object.keys(DENSITIES)[random.integer(0, 3)];
  const [width, depth] = [random.between(2.5, 4), random.between(2, 3)];
  let height = random.between(1, 4);
  const objects: any[] = [cube('plinth', [0, 0, 0], [width, height, depth], { material: pick() })];
  for (let storey = 0; storey < 2; storey++) {
    const fields = () => ({ material: pick(), pieces: random.integer(6, 16) });
    for (const side of [-1, 1])
      objects.push(
        cube(`wall${storey}${side}`, [(side * (width - 0.25)) / 2, height, 0], [0.25, 2.2, depth], fields()),
      );
    objects.push(cube(`slab${storey}`, [0, height + 2.2, 0], [width, 0.2, depth], fields()));
    height += 2.4;
  }
  const mass = objects.reduce((sum, { size: [x, y, z], material }) => sum + x * y * z * DENSITIES[material], 0);
  return { random, objects, mass, width, height };
}

/** Of the unbroken parts and the balls: kinetic, and potential from the ground. */
function energyOf(world) {
  const { state } = world.simulation;
  const { structure } = world;
  let joules = 0;
  structure.holders.forEach((_, part) => {
    if (!structure.isBroken(part))
      joules += G * structure.massOf(part) * state.placeOf(part, structure.centroidOf(part))[1];
  });
  for (const { body, inertia } of state.free)
    joules += kineticEnergy(body, inertia, vectorOf(body.state, VELOCITY), vectorOf(body.state, SPIN));
  for (const { body, mass } of state.balls)
    joules += mass * (G * centerOfBody(body)[1] + length(vectorOf(body.state, VELOCITY)) ** 2 / 2);
  return joules;
}

/** The level part of it, which gravity does not change. */
function momentumOf(world) {
  const { free, balls } = world.simulation.state;
  const [x, , z] = [...free, ...balls].reduce(
    (sum, { body, mass, inertia }) => addScaled(sum, vectorOf(body.state, VELOCITY), mass ?? inertia.mass),
    ZERO,
  );
  return [x, 0, z] as const;
}

test.each(SEEDS)('mass is kept through blasts, shots and repairs: seed %i', async (seed) => {
  const { random, objects, mass, width, height } = building(seed, 'concrete');
  const world = await bareWorld({ seed, objects });
  for (let round = 0; round < 10; round++) {
    const point = [random.between(-width / 2, width / 2), random.between(0, height), random.between(-1, 1)] as const;
    if (round % 4 === 3) world.repair(objects[random.integer(0, objects.length - 1)].id, random.next());
    else if (round % 2) world.shoot({ from: [point[0], point[1], 9], toward: point, damage: 1e5 });
    else world.blast({ center: point, radius: random.between(0.5, 1.5) });
    world.advance(0.25);
    const { standing, wreckage, heaps } = reportMass(world.structure);
    expect((standing + wreckage + heaps) / mass).toBeCloseTo(1, 4);
    // What the report says is what the bodies weigh, and what the heaps hold once their voids are taken out.
    const bodies = world.simulation.state.islands.reduce((sum, island) => sum + (island?.inertia.mass ?? 0), 0);
    expect((bodies - wreckage) / mass).toBeCloseTo(0, 4);
    expect(((2400 * heapVolume(world, true)) / 1.4 - heaps) / mass, `round ${round}`).toBeCloseTo(0, 3);
  }
});

test.each(SEEDS)('a collapse never gains energy, nor throws anything far: seed %i', async (seed) => {
  const { random, objects, height, width } = building(seed);
  // Heaps lift what lies on them, with energy that their parts took out of this sum when they broke.
  const world = await bareWorld({ seed, ruins: false, objects });
  world.remove('plinth');
  if (random.next() < 0.7) world.remove('wall01');
  world.step();
  const start = energyOf(world);
  let least = start;
  for (let tick = 0; tick < 3 * 120; tick++) {
    world.step();
    const energy = energyOf(world);
    // A body that has sunk into another in one step is lifted out in the next.
    expect((energy - least) / start, `tick ${tick}`).toBeLessThan(0.02);
    least = Math.min(least, energy);
  }
  expect(least).toBeLessThan(0.8 * start);
  for (const island of world.simulation.state.islands.filter(Boolean))
    expect(length(centerOfBody(island.body))).toBeLessThan(width + 2 * height);
});

test.each(SEEDS)('a ball that hits a wall in the air adds no momentum or energy to its own: seed %i', async (seed) => {
  const random = new Random(seed);
  const material = Object.keys(DENSITIES)[seed % 4];
  const wall = cube('wall', [0, 20, 0], [3, 3, random.between(0.1, 0.3)], { material, pieces: random.integer(10, 60) });
  const world = await bareWorld({ seed, groundPlane: false, objects: [wall] });
  const from = [random.between(-1, 1), random.between(21, 22), 1.5] as const;
  const [mass, speed] = [random.between(50, 1000), random.between(8, 30)];
  world.throw({ from, toward: [from[0], from[1], 0], mass, speed });
  world.step();
  const [momentum, energy] = [momentumOf(world), energyOf(world)];
  expect(distance(momentum, [0, 0, -mass * speed])).toBeLessThan(0.01 * mass * speed);
  for (let tick = 0; tick < 60; tick++) {
    world.step();
    // Parts that break take their share away.
    expect(length(momentumOf(world)) / length(momentum), `tick ${tick}`).toBeLessThan(1.05);
    expect((energyOf(world) - energy) / ((mass * speed * speed) / 2), `tick ${tick}`).toBeLessThan(0.02);
  }
  expect(-world.simulation.state.balls[0].body.state[VELOCITY + 2]).toBeLessThan(0.99 * speed);
});

test.each(SEEDS)('a wall that fails gives back no more momentum or energy than it took: seed %i', async (seed) => {
  const random = new Random(seed + 100);
  const material = Object.keys(DENSITIES)[seed % 4];
  const wall = cube('wall', [0, 0, 0], [3, 3, random.between(0.08, 0.2)], { material, pieces: random.integer(10, 60) });
  const world = await bareWorld({ seed, objects: [wall] });
  const from = [random.between(-1, 1), random.between(1.2, 2.2), 1] as const;
  const [mass, speed] = [random.between(300, 1500), random.between(12, 25)];
  world.throw({ from, toward: [from[0], from[1], 0], mass, speed });
  world.step();
  const energy = energyOf(world);
  for (let tick = 0; tick < 30; tick++) {
    world.step();
    expect(-momentumOf(world)[2] / (mass * speed), `tick ${tick}`).toBeLessThan(1.05);
    expect((energyOf(world) - energy) / ((mass * speed * speed) / 2), `tick ${tick}`).toBeLessThan(0.02);
  }
  const { standing, parts } = world.report('wall');
  expect(standing).toBeLessThan(parts);
});
