import type { Structure } from '../../../structure/structure.ts';

/** In m², times the factor that a weld puts on its limits. */
export function holdingArea(structure: Structure, bond: number): number {
  const { scene, firstBonds, objectOf, bondA } = structure;
  const object = structure.isOuterBond(bond) ? scene.objects.length : objectOf[bondA[bond]];
  const { areas, strengths } = structure.isOuterBond(bond) ? scene.outerBonds : structure.assetOfObject(object).bonds;
  return areas[bond - firstBonds[object]] * strengths[bond - firstBonds[object]];
}
