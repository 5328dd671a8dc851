import { boundsSize } from '../../../core/authoring.ts';
import { changeOrOverride } from '../../panels/prefab-members.ts';
import type { Fix } from '../../panels/problems/fix.ts';
import { useBake } from '../../state/bake.ts';
import { useSkeletonLayers } from './metal-settings.ts';
import { findMetal } from './metal-under.ts';

export const fixSkin: Fix = ({ code, object }) => {
  if (code === 'all-pinned') return [{ title: 'Show pins', run: () => useSkeletonLayers.setState({ skeleton: true }) }];
  const metal = code === 'unbound-vertices' && object !== undefined && findMetal(useBake.getState().scene, object);
  if (!metal) return [];
  const skinDistance = Number(Math.max(...boundsSize(metal.object.bounds)).toPrecision(2));
  return [
    { title: 'Show them', run: () => useSkeletonLayers.setState({ bindings: true }) },
    { title: 'Bind all', change: (level) => changeOrOverride(level, object, { skinDistance }) },
  ];
};
