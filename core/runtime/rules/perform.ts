import { centerOfBody } from '../../physics/body.ts';
import { objectsUnder } from '../../structure/families.ts';
import type { FullAction } from '../actions.ts';
import type { PhysicsPort } from '../state/port.ts';
import { demolish, remove, repair } from './object-actions.ts';
import type { Rules } from './rules.ts';
import { shoot, throwBall } from './weapons.ts';

/** Does the actions that are due: a caller's, a script's, and the level's charges and triggers. */
export function performActions(rules: Rules): void {
  for (let action = rules.agenda.takeDue(); action; action = rules.agenda.takeDue()) perform(rules, action);
}

function perform(rules: Rules, action: FullAction): void {
  const { state } = rules;
  switch (action.type) {
    case 'shot':
      return shoot(rules, action);
    case 'blast':
      return rules.blasts.explode(action);
    case 'push':
      return rules.loads.push(action);
    case 'throw':
      return throwBall(state, action);
    case 'remove':
      return objectsUnder(state.scene, action.object).forEach((object) => remove(rules, object));
    case 'demolish':
      return objectsUnder(state.scene, action.object).forEach((object) => demolish(rules, object));
    case 'repair':
      return repair(rules, objectsUnder(state.scene, action.object), action.amount);
    case 'signal':
      state.note({ type: 'signal', signal: action.signal });
      return rules.agenda.arm(action.signal);
    case 'visit':
      return rules.agenda.visit(action.point, state.tick);
  }
}

/** Fires the triggers that a moving body has entered. */
export function visitTriggers({ agenda, state }: Rules, physics: PhysicsPort): void {
  if (agenda.triggers.length === 0) return;
  for (const each of [...state.free, ...physics.movers()]) {
    if (each.body.awake && each.body.quietSteps === 0) agenda.visit(centerOfBody(each.body), state.tick + 1);
  }
}
