import { useThree } from '@react-three/fiber';
import { useEffect } from 'react';
import { emptyLevel, type Level } from '../../core/authoring.ts';
import { DestructionView } from '../../core/index.ts';
import { currentLevel } from '../state/document.ts';
import { useMode } from '../state/mode.ts';
import { useTool } from '../state/tool.ts';
import { bakeAside } from '../workers/bake-client.ts';
import { matrixOf } from './box.ts';
import { useGhost } from './ghost-state.ts';

/** Bakes the object about to be placed, so that its ghost has its true look and size. */
export function Ghost(): null {
  const placing = useTool((state) => state.placing);
  const playing = useMode(({ mode }) => mode === 'play');
  const scene = useThree((state) => state.scene);
  const invalidate = useThree((state) => state.invalidate);
  useEffect(() => {
    if (!placing || playing) return undefined;
    let view: DestructionView | undefined;
    let isWanted = true;
    const object = { ...placing.fields, id: 'ghost', kind: placing.kind };
    const level: Level = { ...emptyLevel(), materials: currentLevel().materials, objects: placing.members ?? [object] };
    const adopt = (ghost: DestructionView): void => {
      scene.add(Object.assign(ghost, { matrixAutoUpdate: false, visible: false }));
      ghost.addEventListener('change', () => invalidate());
      useGhost.setState({
        bounds: ghost.bounds,
        show(world) {
          const matrix = world ? matrixOf(world) : ghost.matrix;
          if (ghost.visible === Boolean(world) && ghost.matrix.equals(matrix)) return;
          Object.assign(ghost, { matrix, visible: Boolean(world), matrixWorldNeedsUpdate: true });
          invalidate();
        },
      });
    };
    bakeAside(level).then(
      (bake) => isWanted && bake.scene.objects.length > 0 && adopt((view = new DestructionView(bake.scene))),
      // Its box still shows, and the level's own bake reports the fault once it is placed.
      () => {},
    );
    return () => {
      isWanted = false;
      view?.dispose();
      useGhost.setState({ bounds: undefined, show() {} });
      invalidate();
    };
  }, [placing, playing, scene, invalidate]);
  return null;
}
