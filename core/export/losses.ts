import type { BakedScene } from '../structure/scene.ts';
import { featuresOf, type Feature } from './features.ts';

const MOST_NAMED = 6;

/** One thing that a target does not keep. */
export interface Loss {
  readonly title: string;
  /** Only a level with this feature loses it. */
  readonly of: Feature;
  /** What the author gets instead. */
  readonly outcome?: string;
  /** It is true of the level as a whole, so the report names no objects. */
  readonly everywhere?: boolean;
}

/** Which only Spall's own view and sound have. */
export const MARKS: Loss = { title: 'Bullet holes, scorch and settled dust', of: 'surfaces', everywhere: true };
export const SOUND: Loss = { title: 'Sound', of: 'surfaces', everywhere: true };
export const ROUGH_BREAKS: Loss = {
  title: 'Rough broken edges',
  of: 'breaks',
  everywhere: true,
  outcome: 'Breaks are flat.',
};
export const TERRAIN_PAINT: Loss = {
  title: 'The grass and rock textures',
  of: 'terrain',
  outcome: 'Its vertices are coloured by slope.',
};

function listOf(ids: readonly string[]): string {
  const named = ids.slice(0, MOST_NAMED).map((id) => JSON.stringify(id));
  const more = ids.length - named.length;
  return `${named.join(', ')}${more > 0 ? ` and ${more.toLocaleString('en')} more` : ''}`;
}

/** A line for each of these losses that the level has, after one that says where. `among` narrows it to some ids. */
export function lossReport(
  scene: BakedScene,
  where: string,
  losses: readonly Loss[],
  among?: (id: string, feature: Feature) => boolean,
): string[] {
  const features = featuresOf(scene);
  const lines = losses.flatMap(({ title, of, outcome, everywhere }) => {
    const ids = features.get(of)?.filter((id) => among?.(id, of) ?? true) ?? [];
    if (ids.length === 0) return [];
    return `- ${title}${everywhere ? '' : ` (${listOf(ids)})`}.${outcome ? ` ${outcome}` : ''}`;
  });
  return lines.length > 0 ? [`${where}, this level loses:`, ...lines] : [`${where}, this level loses nothing.`];
}
