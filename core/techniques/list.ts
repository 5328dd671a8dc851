import { alphaClipTechnique } from './alpha-clip/technique.ts';
import type { Technique } from './contract.ts';
import { deformableTechnique } from './deformable/technique.ts';
import { graphTechnique } from './graph/technique.ts';
import { layeredTechnique } from './layered/technique.ts';
import { staticTechnique } from './static/technique.ts';

export const TECHNIQUES: readonly Technique[] = [
  staticTechnique,
  layeredTechnique,
  graphTechnique,
  alphaClipTechnique,
  deformableTechnique,
];

export function findTechnique(name: string): Technique | undefined {
  return TECHNIQUES.find((technique) => technique.name === name);
}
