import type { Structure } from '../../structure/structure.ts';
import { jointedBodies, type JointedBodies } from './jointed-bodies.ts';

function reasonToIdle({ joint: { kind, fields }, objects, a, b }: JointedBodies): string | undefined {
  const [first, second] = [fields.a, fields.b].map((id) => JSON.stringify(id));
  if (objects.a.length === 0) return `${first} is nothing solid, so the ${kind} holds nothing. Choose another object.`;
  if (a !== b) return undefined;
  const cause = a ? `${first} and ${second} are bonded into one body` : 'both of its ends are fixed';
  return `${cause}, so nothing moves on the ${kind} until something breaks. Make ${first} a prop, or unweld it.`;
}

export function idleJoints(structure: Structure): { object: string; message: string }[] {
  return jointedBodies(structure).flatMap((ends) => {
    const message = reasonToIdle(ends);
    return message ? { object: ends.joint.id, message } : [];
  });
}
