import { expect, test } from 'vitest';
import { VELOCITY } from '../../../core/physics/body.ts';
import { actionSchema } from '../../../core/runtime/actions.ts';
import { performActions } from '../../../core/runtime/rules/perform.ts';
import { Rules } from '../../../core/runtime/rules/rules.ts';
import { NO_OBJECT, type PhysicsPort } from '../../../core/runtime/state/port.ts';
import { Queries } from '../../../core/runtime/state/queries.ts';
import { State } from '../../../core/runtime/state/state.ts';
import { STANDING } from '../../../core/structure/holders.ts';
import { sceneOf } from './scenes.ts';
import { cube } from './worlds.ts';

const G = 9.81;

/** The rules with no physics engine. Nothing moves, and the contacts are those that a test dictates. */
async function rulesOf(level) {
  const state = new State(await sceneOf(level));
  const rules = new Rules(state, new Queries(state));
  const contacts = new Map();
  const port: PhysicsPort = {
    movers: () => state.balls,
    contactsOf: (body) => ({ contacts: contacts.get(body) ?? [], pairs: 1 }),
    collidersOf: (island) => island.parts.length,
  };
  const objectOf = (id) => state.scene.objects.findIndex((object) => object.id === id);
  const partOf = (id) => state.scene.objects[objectOf(id)].firstPart;
  const act = (action) => {
    rules.agenda.add([{ tick: state.tick, action: actionSchema.parse(action) }]);
    performActions(rules);
    rules.settle();
  };
  const run = (seconds) => {
    for (let tick = 0; tick < Math.round(seconds / state.timeStep); tick++, state.tick++) {
      rules.strain();
      rules.settle();
      rules.loads.step();
      rules.contacts.read(port);
      rules.settle();
      rules.impacts.rebound();
      rules.rest.wake();
      rules.rest.judge(port);
      rules.crowding.thin(port);
      rules.settle();
    }
  };
  /** From now on, a body bears on a standing object, or on the ground, with this many N·s in each step. */
  const bear = (moving, id, center, impulse, normal = [0, 1, 0]) => {
    const own = moving.parts ? { object: moving.objects[0], holder: moving.id } : { ...NO_OBJECT, mover: moving };
    const other = id ? { object: objectOf(id), holder: STANDING } : NO_OBJECT;
    contacts.set(moving.body, [{ own, other, impulse, normal, points: center, center }]);
  };
  const stands = (id) => state.structure.holders[partOf(id)] === STANDING;
  return { state, rules, act, run, bear, stands, islandOf: (id) => state.islandOf(partOf(id)) };
}

const LEVER = [
  { id: 'rock', kind: 'anchor', position: [-0.5, 2, 0], size: [0.5, 0.3, 1] },
  cube('root', [-0.5, 2, 0], [1, 0.3, 1]),
  cube('arm', [1, 2, 0], [2, 0.3, 1]),
];

test('what loses its support becomes one island, with the mass of its parts', async () => {
  const { state, act, stands } = await rulesOf([0, 1, 2].map((y) => cube(`c${y}`, [0, y, 0])));
  act({ type: 'remove', object: 'c0' });
  expect([stands('c1'), stands('c2'), state.islandCount]).toEqual([false, false, 1]);
  expect(state.free[0].inertia.mass).toBeCloseTo(4800, 0);
  expect(state.free[0].inertia.center[1]).toBeCloseTo(2, 3);
});

// The root takes 45 kN·m and the arm uses 14.1, which leaves 1,852 kg at 1.7 m.
test.each([
  [1700, 1.7, true],
  [2000, 1.7, false],
  [2000, 1.2, true],
])('a contact that bears %i kg, %s m out on an arm, is a load: it stands, %s', async (mass, x, holds) => {
  const { state, run, bear, stands, islandOf } = await rulesOf([
    ...LEVER,
    cube('prop', [x, 2.3, 0], [0.5, mass / 7850 / 0.25, 0.5], { material: 'steel', fixed: false }),
  ]);
  bear(islandOf('prop'), 'arm', [x, 2.3, 0], mass * G * state.timeStep);
  run(1);
  expect(stands('arm')).toBe(holds);
});

test('a body that is still and borne comes to rest, and its load stays', async () => {
  const { state, rules, run, bear, islandOf } = await rulesOf([
    ...LEVER,
    cube('prop', [1, 2.3, 0], [0.5, 1, 0.5], { fixed: false }),
  ]);
  bear(islandOf('prop'), 'arm', [1, 2.3, 0], 600 * G * state.timeStep);
  run(3);
  expect(islandOf('prop').body.awake).toBe(false);
  const load = rules.loads.standing().reduce((sum, { force }) => sum - force[1], 0);
  expect(load / (600 * G)).toBeCloseTo(1, 1);
});

test('a ball that an engine stops dead at a pane gets back what the glass did not absorb', async () => {
  const { state, act, run, bear, stands } = await rulesOf([
    cube('pane', [0, 0, 0], [1, 1, 0.01], { material: 'glass' }),
  ]);
  act({ type: 'throw', from: [0, 0.5, 0.12], toward: [0, 0.5, 0], mass: 50, speed: 20 });
  const [ball] = state.balls;
  ball.body.state[VELOCITY + 2] = 0;
  bear(ball, 'pane', [0, 0.5, 0.005], 50 * 20, [0, 0, 1]);
  run(state.timeStep);
  expect(stands('pane')).toBe(false);
  // Carrying all 25 kg of glass along would still leave it two thirds of its speed.
  expect(-ball.body.state[VELOCITY + 2]).toBeGreaterThan(13);
  expect(-ball.body.state[VELOCITY + 2]).toBeLessThan(20);
});

test('a push on an island gives it force times time', async () => {
  const { act, run, islandOf } = await rulesOf([cube('crate', [0, 5, 0], [1, 1, 1], { fixed: false })]);
  act({ type: 'push', point: [0, 5.5, 0], force: [4800, 0, 0], seconds: 0.25 });
  run(0.4);
  expect(islandOf('crate').body.state[VELOCITY]).toBeCloseTo((4800 * 0.25) / 2400, 3);
});

test('past the budget of colliders the smallest islands go to heaps, but never a prop', async () => {
  const pebbles = Array.from({ length: 80 }, (_, at) => cube(`pebble${at}`, [at, 9, 0], [0.2 + at / 400, 0.2, 0.2]));
  const { state, run, islandOf } = await rulesOf({
    budgets: { colliders: 50 },
    objects: [...pebbles, cube('prop', [0, 9, 5], [0.1, 0.1, 0.1], { fixed: false })],
  });
  run(0.1);
  expect(state.islandCount).toBe(50);
  expect(['pebble0', 'pebble79', 'prop'].map((id) => Boolean(islandOf(id)))).toEqual([false, true, true]);
  expect(state.heaps.deposits.length).toBeGreaterThan(0);
});
