import { Groups } from '../../geometry/groups.ts';
import { memoize } from '../../memoize.ts';
import { GROUND } from '../../structure/bonds.ts';
import { jointEntities, jointObjects, type JointEntity } from '../../structure/joint-entities.ts';
import { Trait } from '../../structure/parts.ts';
import type { Structure } from '../../structure/structure.ts';
import { unsupportedParts } from '../../structure/unsupported-parts.ts';

/** Objects that are bonded together and to nothing fixed, by their indices. */
export type Body = readonly number[];

/** A joint with the body at each end, which is absent where that end is fixed. */
export interface JointedBodies {
  readonly joint: JointEntity;
  readonly objects: { readonly a: number[]; readonly b: number[] };
  readonly a?: Body;
  readonly b?: Body;
}

/** For each object that can move when Play starts, the body that it is part of. */
export const freeBodies = memoize((structure: Structure): (Body | undefined)[] => {
  const { scene, objectOf, bondA, bondB, traits } = structure;
  const isFree = scene.objects.map(
    ({ firstPart }, object) => structure.assetOfObject(object).parts.count > 0 && (traits[firstPart] & Trait.prop) > 0,
  );
  for (const part of unsupportedParts(structure)) isFree[objectOf[part]] = true;
  const groups = new Groups(scene.objects.length);
  for (let bond = structure.firstBonds[scene.objects.length]; bond < structure.bondCount; bond++) {
    if (bondB[bond] === GROUND) continue;
    const [a, b] = [objectOf[bondA[bond]], objectOf[bondB[bond]]];
    if (isFree[a] && isFree[b]) groups.join(a, b);
  }
  const bodies: (Body | undefined)[] = [];
  for (const body of groups.list()) for (const object of body) bodies[object] = isFree[object] ? body : undefined;
  return bodies;
});

export const jointedBodies = memoize((structure: Structure): JointedBodies[] =>
  jointEntities(structure.scene).map((joint) => {
    const objects = jointObjects(structure.scene, joint);
    const [a, b] = [objects.a, objects.b].map((end) => end.map((each) => freeBodies(structure)[each]).find(Boolean));
    return { joint, objects, a, b };
  }),
);
