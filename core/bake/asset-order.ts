import { InputError } from '../input-error.ts';
import type { Material } from '../structure/materials.ts';
import type { Baked, BakeRequest, Crew } from '../techniques/contract.ts';
import { findTechnique } from '../techniques/list.ts';

/** All that one asset is baked from, as plain data that can go to another thread. */
export interface AssetOrder extends Omit<BakeRequest, 'material' | 'progress' | 'crew'> {
  readonly technique: string;
  readonly materials: ReadonlyMap<string, Material>;
}

/** A share of one asset's bake, as plain data that can go to another thread. */
export interface Errand {
  readonly technique: string;
  readonly input: unknown;
}

export async function runErrand({ technique, input }: Errand): Promise<unknown> {
  return (await findTechnique(technique)!.loadErrand!())(input as never);
}

/** The threads of `crew` call `runErrand`. */
export async function bakeAsset(
  order: AssetOrder,
  progress: BakeRequest['progress'],
  crew?: Crew<Errand>,
): Promise<Baked> {
  const { technique, materials, ...request } = order;
  const material = (id: string): Material => {
    const found = materials.get(id);
    if (!found) throw new InputError(`there is no material "${id}". Add it to the level's "materials".`);
    return found;
  };
  const baker = await findTechnique(technique)!.loadBaker();
  return baker({
    ...request,
    material,
    progress,
    crew: crew && { ...crew, send: (input) => crew.send({ technique, input }) },
  });
}
