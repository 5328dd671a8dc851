import { distance } from '../../geometry/vector.ts';
import { TOUCH } from '../../structure/contacts.ts';
import { jointEntities, ropeSpan } from '../../structure/joint-entities.ts';
import type { Structure } from '../../structure/structure.ts';

export function shortRopes({ scene }: Structure): { object: string; message: string; field: string }[] {
  return jointEntities(scene).flatMap((joint) => {
    if (joint.kind !== 'rope') return [];
    const { from, to, length } = ropeSpan(joint);
    if (length >= distance(from, to) - TOUCH) return [];
    const apart = Number(distance(from, to).toFixed(3));
    const message = `it is ${length} m long, but its ends are ${apart} m apart, so it jerks them together when Play starts. Make it longer.`;
    return { object: joint.id, message, field: 'length' };
  });
}
