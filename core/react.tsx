import { useFrame, useThree } from '@react-three/fiber';
import { useEffect, useImperativeHandle, useRef, useState, type ReactNode, type Ref } from 'react';
import type { Frame } from './runtime/frame.ts';
import { createWorld, type World, type WorldOptions } from './runtime/world.ts';
import type { BakedScene } from './structure/scene.ts';
import { DestructionView } from './view/destruction-view.ts';

export interface DestructionProps extends Pick<WorldOptions, 'rapier'> {
  /** Another scene, or another `key`, starts a new world. */
  readonly scene: BakedScene;
  /** The world while it runs, and null before and after. The component disposes of it. */
  readonly ref?: Ref<World>;
  /** Simulated seconds in a real one: 1 by default, and 0 pauses. */
  readonly speed?: number;
  /** Called after each frame is shown. */
  readonly onFrame?: (frame: Frame, world: World) => void;
}

/** After a longer frame, such as the first in a tab that was hidden, the world does not try to catch up. In seconds. */
const LONGEST_FRAME = 0.1;

/** Plays a baked scene inside a React Three Fiber `<Canvas>`. */
export function Destruction({ scene, rapier, ref, speed = 1, onFrame }: DestructionProps): ReactNode {
  const [running, setRunning] = useState<{ world: World; view: DestructionView }>();
  const [failure, setFailure] = useState<{ error: unknown }>();
  // A frame may be drawn between the end of a world and the render that drops it.
  const live = useRef<World>(undefined);
  const getRoot = useThree((root) => root.get);

  useEffect(() => {
    let isWanted = true;
    let stop: (() => void) | undefined;
    createWorld(scene, { rapier })
      .then((world) => {
        if (!isWanted) return world.dispose();
        const view = new DestructionView(scene);
        stop = () => [view, world].forEach((each) => each.dispose());
        view.addEventListener('change', () => getRoot().invalidate());
        live.current = world;
        setRunning({ world, view });
      })
      .catch((error: unknown) => isWanted && setFailure({ error }));
    return () => {
      isWanted = false;
      live.current = undefined;
      setRunning(undefined);
      stop?.();
    };
  }, [scene, rapier, getRoot]);

  useEffect(() => {
    const { gl, scene: root, camera } = getRoot();
    running?.view.warmUp(gl, root, camera).catch((error: unknown) => setFailure({ error }));
  }, [running, getRoot]);

  useEffect(() => {
    if (speed > 0) getRoot().invalidate();
  }, [speed, getRoot]);

  useImperativeHandle<World | null, World | null>(ref, () => running?.world ?? null, [running]);

  useFrame(({ invalidate }, seconds) => {
    if (!running || running.world !== live.current) return;
    const frame = running.world.advance(speed * Math.min(seconds, LONGEST_FRAME));
    running.view.show(frame);
    onFrame?.(frame, running.world);
    if (speed > 0) invalidate();
  });

  if (failure) throw failure.error;
  return running && <primitive object={running.view} />;
}
