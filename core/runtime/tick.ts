import type { Bodies } from './followers/bodies.ts';
import { performActions, visitTriggers } from './rules/perform.ts';
import type { Rules } from './rules/rules.ts';
import type { Simulation } from './simulation.ts';

/** One fixed step. Support is settled here, and nowhere else. It allocates nothing while nothing breaks or moves. */
export function runTick({ state, rules, bodies, frames }: Simulation): void {
  state.pace.begin(state.tick);
  // Making rubble and its first step are the two dearest jobs of a shot. In this order they fall in different ticks.
  frames.rubble.step(state.tick + 1);
  // The game has stepped a shared world already, so its collisions come before this tick's actions.
  if (bodies.shared) move(rules, bodies);

  rules.strain();
  performActions(rules);
  for (let i = 0; i < rules.behaviours.length; i++) rules.behaviours[i].step?.();
  rules.settle();
  rules.blasts.push();
  rules.loads.step();
  rules.heaping.step();
  rules.rest.wake();

  bodies.follow();
  if (!bodies.shared) move(rules, bodies);
  frames.follow();
  state.tick++;
}

function move(rules: Rules, bodies: Bodies): void {
  const outcome = bodies.step();
  if (outcome === 'still') rules.crowding.clear();
  if (outcome !== 'moved') return;
  rules.contacts.read(bodies);
  rules.bars.bend();
  rules.settle();
  rules.impacts.rebound();
  rules.rest.wake();
  rules.rest.judge(bodies);
  rules.crowding.thin(bodies);
  rules.settle();
  visitTriggers(rules, bodies);
}
