import {
  canBeProp,
  distance,
  findObject,
  moveObjects,
  moveRopeEnd,
  nearestInBounds,
  subtract,
  type Changes,
  type Level,
  type Vec3,
} from '../../../../core/authoring.ts';
import { currentLevel } from '../../../state/document.ts';
import { objectName } from '../../../state/object-name.ts';
import { ropeEndsOf, solidsAtEnd } from '../../../viewport/joint-marks.ts';
import { currentShapes, type Shape } from '../../../viewport/shapes.ts';
import { asList } from '../../fields/binding.ts';
import { changeOrOverride } from '../../prefab-members.ts';
import type { Fix, Remedy } from '../fix.ts';

function offer(title: string, change: (level: Level) => Level): Remedy[] {
  return [{ title, change }];
}

function nearestAmong(solids: readonly Shape[], point: Vec3): Vec3 {
  return solids
    .map(({ worldBounds }) => nearestInBounds(worldBounds, point))
    .reduce((best, each) => (distance(each, point) < distance(best, point) ? each : best));
}

function bringBack(joint: Shape, field: string): Remedy[] {
  const solids = solidsAtEnd(joint.fields[field]);
  if (solids.length === 0 || joint.id !== joint.owner) return [];
  if (joint.kind === 'rope') {
    const end = field === 'a' ? 'from' : 'to';
    return offer('Move the end onto it', (level) =>
      moveRopeEnd(level, joint.id, end, nearestAmong(solids, ropeEndsOf(joint)[end])),
    );
  }
  // Moving a hinge off what it turns, to reach what holds it, would only bring the problem back.
  const { offset } = joint.world;
  if (field !== 'a') return [];
  return offer('Move it there', (level) =>
    moveObjects(level, [joint.id], subtract(nearestAmong(solids, offset), offset)),
  );
}

export const fixJoint: Fix = ({ code, object, field = '' }) => {
  const joint = currentShapes().get(object ?? '');
  if (joint?.state !== 'entity') return [];
  const set = (title: string, changes: Changes, id = joint.id): Remedy[] =>
    offer(title, (level) => changeOrOverride(level, id, changes));
  switch (code) {
    case 'idle-joint': {
      const held = findObject(currentLevel(), String(joint.fields.a));
      if (!held || !canBeProp(held) || held.fixed === false) return [];
      return set(`Make ${objectName(held)} a prop`, { fixed: false }, held.id);
    }
    case 'stray-joint':
      return bringBack(joint, field);
    case 'short-rope': {
      const { from, to } = ropeEndsOf(joint);
      return set('Fit it to its ends', { length: joint.id === joint.owner ? undefined : distance(from, to) });
    }
    case 'weak-joint':
      return joint.id === joint.owner ? set('Never tear', { strength: undefined }) : [];
    case 'reversed-limits':
      return joint.id === joint.owner ? set('Swap them', { limits: asList(joint.fields.limits).toReversed() }) : [];
    default:
      return [];
  }
};
