import { Scene, type Camera, type WebGLRenderer } from 'three';
import { DestructionView, Stage, type BakedScene } from '../../core/index.ts';
import { levelName } from '../files/file-state.ts';
import { levelFiles } from '../files/level-files.ts';
import { currentLevel } from '../state/document.ts';
import { notify } from '../state/notices.ts';
import { useViewSettings } from '../state/preferences.ts';
import { editorStore } from '../state/store.ts';
import { rig } from '../viewport/camera-rig.ts';
import { graphicsOf } from '../viewport/graphics.ts';
import type { ViewportHandle } from '../viewport/handle.ts';
import { levelBaker, whenBaked } from '../workers/bake-client.ts';

/** A level as it was when pinned. Edits, changed model files and opening another level leave it as it is. */
class PinnedVariant {
  readonly name = levelName();
  readonly exported: Uint8Array;
  readonly view: DestructionView;
  readonly #baked: BakedScene;
  readonly #stage = new Stage();
  readonly #scene = new Scene();
  drawCalls = 0;

  constructor(baked: BakedScene, exported: Uint8Array) {
    this.exported = exported;
    this.#baked = baked;
    this.view = new DestructionView(baked);
    this.#stage.fit(this.view.bounds);
    this.#stage.ground.visible = baked.settings.groundPlane;
    this.#scene.add(this.#stage, this.view);
  }

  /** Intact again, for a new run. */
  warmUp({ renderer, camera }: ViewportHandle): Promise<void> {
    this.view.setScene(this.#baked);
    this.#stage.prepareRenderer(renderer, this.#scene);
    return this.view.warmUp(graphicsOf(renderer), this.#scene, camera);
  }

  draw(renderer: WebGLRenderer, camera: Camera): void {
    this.#stage.sun.castShadow = useViewSettings.getState().shadows;
    graphicsOf(renderer).render(this.#scene, camera);
    this.drawCalls = renderer.info.render.calls;
  }

  dispose(): void {
    this.view.dispose();
    this.#stage.dispose();
  }
}

export const usePinned = editorStore<{ pinned?: PinnedVariant }>({});

export async function pinVariant(): Promise<void> {
  const bake = await whenBaked();
  if (!bake) return;
  const exported = await levelBaker.exportScene({ level: currentLevel(), files: levelFiles() });
  unpinVariant();
  usePinned.setState({ pinned: new PinnedVariant(bake.scene, exported) });
  notify('info', 'Pinned as variant A. Change the level or open another, and Play shows both under one script.');
}

export function unpinVariant(): void {
  usePinned.getState().pinned?.dispose();
  usePinned.setState({ pinned: undefined });
}

/** The level, and to its left the pinned variant while the two play. */
export function drawPanes(renderer: WebGLRenderer, scene: Scene, camera: Camera): void {
  const { pinned } = usePinned.getState();
  const drawLevel = (): void => graphicsOf(renderer).render(scene, camera);
  if (!pinned || rig.panes === 1) return drawLevel();
  renderer.setScissorTest(true);
  [() => pinned.draw(renderer, camera), drawLevel].forEach((draw, pane) => {
    renderer.setViewport(pane * rig.width, 0, rig.width, rig.height);
    renderer.setScissor(pane * rig.width, 0, rig.width, rig.height);
    draw();
  });
  renderer.setScissorTest(false);
  renderer.setViewport(0, 0, 2 * rig.width, rig.height);
}
