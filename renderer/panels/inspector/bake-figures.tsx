import type { ReactNode } from 'react';
import { ownerOf, withDescendants } from '../../../core/authoring.ts';
import { useBake, type BakeState } from '../../state/bake.ts';
import { useSelection } from '../../state/selection.ts';
import { counted, formatMass } from '../../ui/number-text.ts';

function describe({ scene, level }: Pick<BakeState, 'scene' | 'level'>, ids: readonly string[]): string {
  if (!scene || !level) return '';
  const family = withDescendants(level, ids);
  const masses = scene.assets.map((): number | undefined => undefined);
  let parts = 0;
  let mass = 0;
  for (const { id, asset } of scene.objects) {
    if (!family.has(ownerOf(level, id)?.id ?? id)) continue;
    parts += scene.assets[asset].parts.count;
    mass += masses[asset] ??= scene.assets[asset].parts.masses.reduce((sum, each) => sum + each, 0);
  }
  return parts > 0 ? `${counted(parts, 'part')} · ${formatMass(mass)}` : '';
}

/** What the selection comes to once baked. */
export function BakeFigures(): ReactNode {
  const ids = useSelection((state) => state.ids);
  const scene = useBake((state) => state.scene);
  const level = useBake((state) => state.level);
  return <p className="faint">{describe({ scene, level }, ids) || 'No breakable parts'}</p>;
}
