import type { BakedScene } from '../../structure/scene.ts';
import { Structure } from '../../structure/structure.ts';
import type { Feature } from '../features.ts';
import { lossReport, MARKS, ROUGH_BREAKS, SOUND, TERRAIN_PAINT, type Loss } from '../losses.ts';
import { EXPORT_FACETS } from '../techniques/list.ts';
import type { Recording } from './recording.ts';

/** What this run showed in Spall, and its file does not. */
export function takeLosses(scene: BakedScene, { had, holders, records }: Recording): string[] {
  const { objectOf } = new Structure(scene);
  const damaged = new Set([...holders.keys()].map((part) => scene.objects[objectOf[part]].id));
  const razed = new Set(
    [...records].flatMap(([object, { values }]) => {
      const { id, asset } = scene.objects[object];
      return values.some((entry) => EXPORT_FACETS.get(scene.assets[asset].technique)?.isRazed?.(entry)) ? id : [];
    }),
  );
  const shownBy: Partial<Record<Feature, ReadonlySet<string>>> = { breaks: damaged, sand: damaged, burning: razed };
  const effect = (title: string): Loss => ({ title, of: 'surfaces', everywhere: true });
  const losses: (Loss | false)[] = [
    { ...effect('Collision and new damage'), outcome: 'It is an animation, and plays alike every time.' },
    { title: 'Ropes', of: 'ropes', outcome: 'What hangs on them moves as it did, but they are not drawn.' },
    { title: 'Burning and dissolving', of: 'burning', outcome: 'A demolished building goes at once.' },
    { title: 'Sagging of holed bags', of: 'sand' },
    had.lumps && { ...effect('Flying lumps'), outcome: 'Raise rubble.max for more pieces in their place.' },
    had.dust && effect('Clouds of dust and chips'),
    TERRAIN_PAINT,
    ROUGH_BREAKS,
    had.marks && MARKS,
    had.noise && SOUND,
  ];
  return lossReport(
    scene,
    'In the take',
    losses.filter((loss) => loss !== false),
    (id, feature) => shownBy[feature]?.has(id) ?? true,
  );
}
