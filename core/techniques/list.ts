import { memoize } from '../memoize.ts';
import type { Asset } from '../structure/asset.ts';
import type { BakedScene } from '../structure/scene.ts';
import { alphaClipTechnique } from './alpha-clip/technique.ts';
import type { Technique } from './contract.ts';
import { deformableTechnique } from './deformable/technique.ts';
import { graphTechnique } from './graph/technique.ts';
import { layeredTechnique } from './layered/technique.ts';
import { staticTechnique } from './static/technique.ts';
import { terrainTechnique } from './terrain/technique.ts';

const LISTED = [
  staticTechnique,
  layeredTechnique,
  graphTechnique,
  alphaClipTechnique,
  deformableTechnique,
  terrainTechnique,
] as const;

export const TECHNIQUES: readonly Technique[] = LISTED;

export function findTechnique(name: string): Technique | undefined {
  return TECHNIQUES.find((technique) => technique.name === name);
}

type KeysOf<Union> = Union extends unknown ? keyof Union : never;
export type RoleName = KeysOf<(typeof LISTED)[number]['roles']>;

/** The role of one of an asset's parts, as events and exports give it. */
export function roleName(asset: Asset, row: number): RoleName {
  return roleNamesOf(asset)[asset.parts.roles[row]];
}

const roleNamesOf = memoize(({ technique }: Asset): RoleName[] => {
  const names: RoleName[] = [];
  for (const [name, role] of Object.entries(findTechnique(technique)!.roles)) names[role] = name as RoleName;
  return names;
});

/** @internal Makes one thing for each technique in a scene, and lists it for each asset. */
export function forEachAsset<Made>(scene: Pick<BakedScene, 'assets'>, make: (technique: Technique) => Made): Made[] {
  const names = scene.assets.map(({ technique }) => technique);
  const made = new Map([...new Set(names)].map((name) => [name, make(findTechnique(name)!)]));
  return names.map((name) => made.get(name)!);
}
