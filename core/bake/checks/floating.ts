import { GROUND } from '../../structure/bonds.ts';
import { jointEntities, jointObjects } from '../../structure/joint-entities.ts';
import { Trait } from '../../structure/parts.ts';
import type { Structure } from '../../structure/structure.ts';
import { unsupportedParts } from '../../structure/unsupported-parts.ts';

/** A joint holds either end if its other end is held. Each object's joints are given once, for the first part that asks. */
function hangingOn(structure: Structure): (part: number) => number[] {
  const { scene, objectOf, traits } = structure;
  const hung = new Map<number, number[][]>();
  const isFirm = (object: number): boolean =>
    structure.assetOfObject(object).parts.count === 0 || Boolean(traits[scene.objects[object].firstPart] & Trait.prop);
  const hang = (objects: number[], holders: number[]): void => {
    // Whether a prop holds what is tied to it shows only in Play.
    for (const holder of holders.length === 0 || holders.some(isFirm) ? [GROUND] : holders) {
      if (!hung.get(holder)?.push(objects)) hung.set(holder, [objects]);
    }
  };
  for (const joint of jointEntities(scene)) {
    const { a, b } = jointObjects(scene, joint);
    hang(a, b);
    if (!a.some(isFirm)) hang(b, a);
  }
  return (part) => {
    const holder = part === GROUND ? GROUND : objectOf[part];
    const objects = hung.get(holder) ?? [];
    hung.delete(holder);
    return objects.flat().flatMap((object) => structure.partsOf(object));
  };
}

export function floating(structure: Structure): { object: string; message: string }[] {
  const { scene } = structure;
  const unsupported = new Set(unsupportedParts(structure, hangingOn(structure)));
  return scene.objects.flatMap(({ id }, object) => {
    const parts = structure.partsOf(object);
    const unheld = parts.filter((part) => unsupported.has(part)).length;
    if (unheld === 0) return [];
    const what = unheld === parts.length ? 'it' : `${unheld} of its ${parts.length} parts`;
    return {
      object: id,
      message: `nothing holds ${what} up, so it falls when Play starts. Lower it, weld it or anchor it.`,
    };
  });
}
