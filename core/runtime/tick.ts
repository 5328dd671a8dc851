import { centerOfBody } from '../physics/body.ts';
import { objectsUnder } from '../structure/families.ts';
import type { FullAction } from './actions.ts';
import type { Agenda } from './agenda.ts';
import { resolveImpacts } from './impacts.ts';
import { demolish, remove, repair } from './object-actions.ts';
import type { Simulation } from './simulation.ts';
import { blast, shoot, throwBall } from './weapons.ts';

/** One fixed step. It allocates nothing while nothing breaks or moves. */
export function runTick(simulation: Simulation, agenda: Agenda): void {
  const { behaviours, collapse, bodies, timeStep } = simulation;
  // Making pieces and their first step are the two dearest jobs of a shot. In this order they fall in different ticks.
  simulation.loose.step(simulation.tick + 1);
  // A shared world has been stepped already, so its collisions come before this tick's actions.
  if (bodies.shared) move(simulation, agenda);
  for (let action = agenda.takeDue(simulation.tick); action; action = agenda.takeDue(simulation.tick)) {
    perform(simulation, agenda, action);
  }
  for (let i = 0; i < behaviours.length; i++) behaviours[i].step?.();
  if (!collapse.isSettled) collapse.settle();

  const failing = simulation.stress.step(timeStep);
  for (let i = 0; i < failing.length; i++) collapse.cut(failing[i], 'stress');
  if (!collapse.isSettled) collapse.settle();

  bodies.prepare(simulation.tethersOf);
  if (!bodies.shared) move(simulation, agenda);
  simulation.tick++;
}

function move(simulation: Simulation, agenda: Agenda): void {
  const { bodies } = simulation;
  if (!bodies.step()) return;
  resolveImpacts(simulation);
  if (agenda.triggers.length === 0) return;
  for (const each of [...bodies.islands.all, ...bodies.projectiles()]) {
    if (each?.body.awake && each.body.quietSteps === 0) agenda.visit(centerOfBody(each.body), simulation.tick + 1);
  }
}

function perform(simulation: Simulation, agenda: Agenda, action: FullAction): void {
  const { scene } = simulation.structure;
  switch (action.type) {
    case 'shot':
      return shoot(simulation, action);
    case 'blast':
      return blast(simulation, action);
    case 'throw':
      return throwBall(simulation, action);
    case 'remove':
      return objectsUnder(scene, action.object).forEach((object) => remove(simulation, object));
    case 'demolish':
      return objectsUnder(scene, action.object).forEach((object) => demolish(simulation, object));
    case 'repair':
      return repair(simulation, objectsUnder(scene, action.object), action.amount);
    case 'signal':
      simulation.outbox.events.push({ type: 'signal', tick: simulation.tick, signal: action.signal });
      return agenda.arm(action.signal, simulation.tick);
  }
}
