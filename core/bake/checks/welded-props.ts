import { objectsUnder } from '../../structure/families.ts';
import type { Structure } from '../../structure/structure.ts';
import { freeBodies } from './jointed-bodies.ts';

export function weldedProps(structure: Structure): { object: string; message: string }[] {
  const { scene } = structure;
  if (!scene.objects.some(({ prop }) => prop)) return [];
  return scene.entities.flatMap(({ id, kind, fields }) => {
    if (kind !== 'weld' || fields.strength === 0) return [];
    const ends = [fields.a, fields.b].map((end) => objectsUnder(scene, String(end)));
    const prop = ends.findIndex((end) => end.length > 0 && end.every((object) => scene.objects[object].prop));
    if (prop < 0) return [];
    const bodies = new Set(ends[prop].map((object) => freeBodies(structure)[object]));
    if (ends[1 - prop].some((object) => bodies.has(freeBodies(structure)[object]))) return [];
    const name = JSON.stringify(prop ? fields.b : fields.a);
    return {
      object: id,
      message: `${name} is a prop, which nothing is bonded to from outside. Use a hinge or a rope, or make it fixed.`,
    };
  });
}
