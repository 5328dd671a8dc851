import { nearestInBounds } from '../../geometry/bounds.ts';
import { distance, type Vec3 } from '../../geometry/vector.ts';
import { jointEntities, jointObjects, ropeSpan } from '../../structure/joint-entities.ts';
import type { Structure } from '../../structure/structure.ts';

/** Metres from an object's box. A joint that is farther has most often been left behind by a move. */
const FARTHEST = 0.5;

export function strayJoints({ scene }: Structure): { object: string; message: string; field: string }[] {
  const gapTo = (point: Vec3, objects: readonly number[]): number =>
    objects.reduce(
      (least, object) => Math.min(least, distance(point, nearestInBounds(scene.objects[object].bounds, point))),
      Infinity,
    );
  return jointEntities(scene).flatMap((joint) => {
    const objects = jointObjects(scene, joint);
    const span = joint.kind === 'rope' ? ropeSpan(joint) : undefined;
    const strays = (['a', 'b'] as const).flatMap((end) => {
      const gap = gapTo(span?.[end === 'a' ? 'from' : 'to'] ?? joint.pose.position, objects[end]);
      if (gap <= FARTHEST || objects[end].length === 0) return [];
      const away = `${gap.toFixed(1)} m from ${JSON.stringify(joint.fields[end])}`;
      const message = span
        ? `its end is ${away}, so it is tied to thin air. Move that end onto it.`
        : `it is ${away}, so it turns in thin air. Move it to where its objects meet.`;
      return { object: joint.id, message, field: end };
    });
    return span ? strays : strays.slice(0, 1);
  });
}
