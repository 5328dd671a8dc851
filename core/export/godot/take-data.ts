import { STANDING } from '../../structure/holders.ts';
import type { BakedScene } from '../../structure/scene.ts';
import type { Recording } from '../take/recording.ts';
import { EXPORT_FACETS } from '../techniques/list.ts';
import { transform3d, type Variant } from './variant.ts';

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
  const ends = [...recording.records].flatMap(([object, { values }]) => {
    const [entry, { technique }] = [values.at(-1), scene.assets[scene.objects[object].asset]];
    return entry ? { object, entry, technique } : [];
  });
  const own = [...EXPORT_FACETS].map(([name, facet]) =>
    facet.godotTake?.(ends.filter((end) => end.technique === name)),
  );
  return Object.assign({ holders, poses }, ...own);
}
