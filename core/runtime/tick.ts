import type { Bodies } from './followers/bodies.ts';
import { performActions, visitTriggers } from './rules/perform.ts';
import type { Rules } from './rules/rules.ts';
import type { Simulation } from './simulation.ts';

/** After this many calm ticks, every short queue and timer has run out. */
const TICKS_TO_SLEEP = 120;

/** One fixed step. It allocates nothing while nothing breaks or moves, and a level that stays calm skips its phases. */
export function runTick(simulation: Simulation): void {
  const { state, rules } = simulation;
  if (state.calmTicks >= TICKS_TO_SLEEP && !rules.agenda.isDue && rules.stress.isIdle)
    rules.stress.keepBeat(state.timeStep);
  else {
    state.calmTicks++;
    runPhases(simulation);
    if (hasLongWork(simulation)) state.calmTicks = 0;
  }
  state.tick++;
}

/** What can go on for longer than `TICKS_TO_SLEEP` and note no change. */
function hasLongWork({ state, rules, bodies, frames }: Simulation): boolean {
  const isUnderWay = rules.loads.pushes.length + state.heaps.deposits.length + frames.rubble.pieces.count > 0;
  return isUnderWay || bodies.isRising || !rules.stress.isIdle;
}

/** Support is settled here, and nowhere else. */
function runPhases({ state, rules, bodies, frames }: Simulation): void {
  state.pace.begin(state.tick);
  // Making rubble and moving it are the two dearest jobs of a shot, so they fall in different ticks.
  frames.rubble.step(state.tick + 1, rules.agenda.isDue);
  // The game has stepped a shared world already, so its collisions come before this tick's actions.
  if (bodies.shared) move(rules, bodies);

  rules.strain();
  performActions(rules);
  for (let i = 0; i < rules.behaviours.length; i++) rules.behaviours[i].step?.();
  rules.settle();
  rules.blasts.push();
  rules.loads.step();
  rules.heaping.step(rules.crowding.share);
  rules.rest.wake();

  bodies.follow();
  if (!bodies.shared) move(rules, bodies);
  frames.follow();
}

function move(rules: Rules, bodies: Bodies): void {
  const outcome = bodies.step();
  if (outcome === 'still') rules.crowding.clear();
  else rules.state.calmTicks = 0;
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
