import { STANDING } from '../../structure/holders.ts';
import type { BakedScene } from '../../structure/scene.ts';
import { isRazed } from '../../techniques/alpha-clip/damage-entry.ts';
import { alphaClipTechnique } from '../../techniques/alpha-clip/technique.ts';
import { deformableTechnique } from '../../techniques/deformable/technique.ts';
import type { Recording } from '../take/recording.ts';
import { transform3d, vector3s, type Variant } from './variant.ts';

/** How a take leaves the level, so that the ruin is live again once the take has played. */
export function takeData(scene: BakedScene, recording: Recording): Variant {
  const holders = new Int32Array(scene.partCount).fill(STANDING);
  const islands = new Map<number, number>();
  const poses: Variant[] = [];
  for (const [part, track] of recording.holders) {
    const holder = track.values.at(-1)!;
    if (holder >= 0 && !islands.has(holder)) {
      islands.set(holder, poses.push(transform3d(recording.actorOf(track).poses.values.at(-1)!)) - 1);
    }
    holders[part] = islands.get(holder) ?? holder;
  }
  const entries = (technique: string) =>
    [...recording.records]
      .map(([object, track]) => ({ object, entry: track.values.at(-1) }))
      .filter(({ object, entry }) => entry && scene.assets[scene.objects[object].asset].technique === technique);
  return {
    holders,
    poses,
    dents: entries(deformableTechnique.name).map(({ object, entry }) => ({ object, offsets: vector3s(entry!) })),
    razed: entries(alphaClipTechnique.name).flatMap(({ object, entry }) => (isRazed(entry) ? [object] : [])),
  };
}
