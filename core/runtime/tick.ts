import type { Bodies } from './followers/bodies.ts';
import { resolveImpacts } from './rules/impacts.ts';
import { performActions, visitTriggers } from './rules/perform.ts';
import { bringToRest } from './rules/rest.ts';
import type { Rules } from './rules/rules.ts';
import type { Simulation } from './simulation.ts';

/** One fixed step. It allocates nothing while nothing breaks or moves. */
export function runTick({ state, rules, bodies, frames }: Simulation): void {
  // Making rubble and its first step are the two dearest jobs of a shot. In this order they fall in different ticks.
  frames.rubble.step(state.tick + 1);
  // The game has stepped a shared world already, so its collisions come before this tick's actions.
  if (bodies.shared) move(rules, bodies);

  performActions(rules);
  for (let i = 0; i < rules.behaviours.length; i++) rules.behaviours[i].step?.();
  rules.support.settle();

  const failing = rules.stress.step(state.timeStep);
  for (let i = 0; i < failing.length; i++) state.cut(failing[i], 'stress');
  rules.support.settle();

  rules.heaping.step();
  bodies.follow();
  if (!bodies.shared) move(rules, bodies);
  frames.follow();
  state.tick++;
}

function move(rules: Rules, bodies: Bodies): void {
  if (!bodies.step()) return;
  bringToRest(rules.state);
  resolveImpacts(rules, bodies);
  visitTriggers(rules, bodies);
}
