import { packBonds, type BondDraft } from '../../structure/bonds.ts';
import type { BakedScene } from '../../structure/scene.ts';
import { renumberedBond } from '../bond-rows.ts';

/** A bake that knows the bonds and bedrock of some of a scene's objects. */
export interface BondSource {
  readonly scene: BakedScene;
  /** For each of its objects, that object's index in the whole scene. Absent where it is the whole scene. */
  readonly indices?: readonly number[];
}

type Placed = Pick<BakedScene, 'objects' | 'entities'>;

function gather({ objects }: Placed, sources: readonly BondSource[]): Pick<BakedScene, 'outerBonds' | 'bedrock'> {
  const bonds: BondDraft[] = [];
  const bedrock: number[] = [];
  for (const source of new Set(sources)) {
    const { scene, indices } = source;
    // The number of each of its parts in the whole, and whether this is still the latest word on it.
    const [numbers, isLatest] = [new Int32Array(scene.partCount), new Uint8Array(scene.partCount)];
    scene.objects.forEach(({ asset, firstPart }, own) => {
      const index = indices?.[own] ?? own;
      for (let row = 0; row < scene.assets[asset].parts.count; row++) {
        numbers[firstPart + row] = objects[index].firstPart + row;
        isLatest[firstPart + row] = Number(sources[index] === source);
      }
    });
    const renumber = (part: number): number => numbers[part];
    scene.outerBonds.a.forEach((part, row) => {
      if (isLatest[part]) bonds.push(renumberedBond(scene.outerBonds, row, renumber));
    });
    for (const part of scene.bedrock) if (isLatest[part]) bedrock.push(numbers[part]);
  }
  return { outerBonds: packBonds(bonds), bedrock: Uint32Array.from(bedrock).sort() };
}

/**
 * `whole` with its objects in new places, and each one's bonds taken from its source. Gathering those takes as long as
 * the scene is large, and only overlays and the budget ask for them, so it waits until one does.
 */
export function patchScene(whole: BakedScene, placed: Placed, sources: readonly BondSource[]): BakedScene {
  let gathered: ReturnType<typeof gather> | undefined;
  return {
    ...whole,
    ...placed,
    get outerBonds() {
      return (gathered ??= gather(placed, sources)).outerBonds;
    },
    get bedrock() {
      return (gathered ??= gather(placed, sources)).bedrock;
    },
  };
}
