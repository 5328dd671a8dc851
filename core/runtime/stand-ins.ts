import { boundsCenter } from '../geometry/bounds.ts';
import { Groups } from '../geometry/groups.ts';
import { flipPatch, patchAt } from '../geometry/patch.ts';
import { distance, type Vec3 } from '../geometry/vector.ts';
import { objectTree } from '../structure/asset-trees.ts';
import { BondKind, GROUND, type BondDraft } from '../structure/bonds.ts';
import { excerptScene, like, renumberParts } from '../structure/excerpt.ts';
import { Trait } from '../structure/parts.ts';
import type { BakedScene } from '../structure/scene.ts';

// The pieces of a level that the warm-up wrecks.

/** A stand-in with more would slow loading. */
export const MOST_PARTS = 3000;
/** A level with no building of this many parts has no collapse worth warming up for. */
const LEAST_BUILDING = 300;

export function countOf({ assets, objects }: BakedScene, object: number): number {
  return assets[objects[object].asset].parts.count;
}

/** The objects nearest the one with the most parts under stress, from the ground up. None where they have too few. */
export function buildingAmong(scene: BakedScene, candidates: readonly number[]): number[] {
  const stressed = candidates.filter(
    (object) => scene.assets[scene.objects[object].asset].parts.traits[0] & Trait.stressed,
  );
  if (stressed.length === 0) return [];
  const { min, max } = scene.objects[largestOf(scene, stressed)].bounds;
  const foot: Vec3 = [(min[0] + max[0]) / 2, objectTree(scene).bounds.min[1], (min[2] + max[2]) / 2];
  const apart = scene.objects.map(({ bounds }) => distance(boundsCenter(bounds), foot));
  let parts = 0;
  const near = stressed
    .sort((a, b) => apart[a] - apart[b])
    .filter((object) => (parts += countOf(scene, object)) <= MOST_PARTS);
  return parts < LEAST_BUILDING ? [] : near.sort((a, b) => a - b);
}

/** Those of these objects that are bonded to the largest, through each other. */
export function firstBuildingOf(scene: BakedScene, objects: readonly number[]): number[] {
  const owners = new Map<number, number>(
    objects.flatMap((object) =>
      Array.from({ length: countOf(scene, object) }, (_, row) => [scene.objects[object].firstPart + row, object]),
    ),
  );
  const buildings = new Groups(scene.objects.length);
  scene.outerBonds.a.forEach((part, row) => {
    const [a, b] = [owners.get(part), owners.get(scene.outerBonds.b[row])];
    if (a !== undefined && b !== undefined) buildings.join(a, b);
  });
  const first = buildings.find(largestOf(scene, objects));
  return objects.filter((object) => buildings.find(object) === first);
}

function largestOf(scene: BakedScene, objects: readonly number[]): number {
  return objects.reduce((best, each) => (countOf(scene, each) > countOf(scene, best) ? each : best));
}

/** Of these objects alone. The ground holds them wherever something below them did. */
export function sceneOf(
  scene: BakedScene,
  kept: readonly number[],
  tickRate: BakedScene['settings']['tickRate'],
): BakedScene {
  const { outerBonds } = scene;
  const places = renumberParts(scene, kept);
  const bonds: BondDraft[] = [];
  outerBonds.a.forEach((first, row) => {
    const [a, b] = [places.get(first), places.get(outerBonds.b[row])];
    if (a === undefined && (b === undefined || b === GROUND)) return;
    const patch = a === undefined ? flipPatch(patchAt(outerBonds, row)) : patchAt(outerBonds, row);
    if ((a !== undefined && b !== undefined) || patch.normal[1] < 0.5)
      bonds.push({ a: a ?? b!, b: a === undefined ? GROUND : (b ?? GROUND), kind: BondKind.weld, patch });
  });
  return excerptScene(scene, kept, bonds, {
    settings: like(scene.settings, { tickRate }),
    bedrock: new Uint32Array([...scene.bedrock].flatMap((part) => places.get(part) ?? [])),
    overloaded: new Uint32Array(0),
    entities: [],
  });
}
