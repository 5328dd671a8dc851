import { Group, type Matrix4 } from 'three';
import {
  BondGraph,
  EMPTY_BOUNDS,
  resolveLevel,
  topmost,
  withDescendants,
  type BakedScene,
} from '../../core/authoring.ts';
import { DestructionView, Stage } from '../../core/index.ts';
import { useBake } from '../state/bake.ts';
import { currentLevel } from '../state/document.ts';
import { useMode } from '../state/mode.ts';
import { useOverlays, useViewSettings } from '../state/preferences.ts';
import { selectedIds } from '../state/selection.ts';
import { matrixOf } from './box.ts';
import type { CameraRig } from './camera-rig.ts';
import { Grid } from './grid.ts';
import { partColors } from './overlays/part-colors.ts';
import { boundsOfShapes, currentShapes, fillsItsModel, type Shapes } from './shapes.ts';
import { Volumes } from './volumes.ts';

function wanted() {
  const { grid, shadows } = useViewSettings.getState();
  const { bonds, explode } = useOverlays.getState();
  const playing = useMode.getState().mode === 'play';
  return { playing, grid, shadows, bonds, explode, shapes: currentShapes(), ids: selectedIds() };
}

/** All that the viewport draws with WebGL. It holds no context of its own, so it outlives a lost one. */
export class LevelPicture extends Group {
  readonly stage = new Stage();
  readonly #grid = new Grid();
  view: DestructionView | undefined;
  readonly #volumes = new Volumes();
  #bonds: BondGraph | undefined;
  #scene: BakedScene | undefined;
  #colors: Uint8Array | undefined;
  #shown: Partial<ReturnType<typeof wanted>> = {};

  constructor() {
    super();
    this.add(this.stage, this.#grid, this.#volumes);
  }

  /** Follows the editor's state. True where the picture has changed. */
  catchUp(): boolean {
    const [before, now] = [this.#shown, (this.#shown = wanted())];
    const differs = (...keys: (keyof typeof now)[]): boolean => keys.some((key) => now[key] !== before[key]);
    const { playing, shapes } = now;
    // A run keeps the scene that it began with, and Stop shows the scene afresh.
    const scene = playing && before.playing ? this.#scene : useBake.getState().scene;
    const isFresh = scene !== this.#scene || differs('playing');
    if (scene && isFresh) this.#showScene(scene);
    if (isFresh || differs('shapes', 'ids', 'explode')) this.#showEdits(playing ? undefined : shapes);

    const colors = scene && partColors(scene);
    const isRecoloured = isFresh || colors !== this.#colors;
    if (isRecoloured) this.view?.setPartColors((this.#colors = colors));
    this.view?.setExplode(playing ? 0 : now.explode);
    if (this.#bonds) this.#bonds.visible = now.bonds;
    this.#grid.visible = now.grid && !playing;
    this.#volumes.visible = !playing;
    this.stage.sun.castShadow = now.shadows;
    return isRecoloured || differs(...(Object.keys(now) as (keyof typeof now)[]));
  }

  /** A drawing has no sky: the grid shows better against the dark. */
  follow(rig: CameraRig): void {
    this.#grid.follow(rig);
    this.stage.sky.visible = rig.camera.type === 'PerspectiveCamera';
  }

  #showScene(scene: BakedScene): void {
    this.#scene = scene;
    if (this.view) return this.view.setScene(scene);
    this.view = new DestructionView(scene);
    this.#bonds = new BondGraph(this.view);
    this.add(this.view, this.#bonds);
  }

  /** What the level has become since its bake. With no shapes, as in Play, the bake shows as it is. */
  #showEdits(shapes: Shapes | undefined): void {
    const level = currentLevel();
    const selected = withDescendants(level, selectedIds());
    const [hidden, highlighted]: string[][] = [[], []];
    const poses = new Map<string, Matrix4>();
    for (const { id } of (shapes && this.#scene?.objects) ?? []) {
      const shape = shapes?.get(id);
      if (shape?.state !== 'baked' || shape.hidden) hidden.push(id);
      // An outline round every piece would hide what the exploded view is for.
      else if (selected.has(shape.owner) && !this.#shown.explode) highlighted.push(id);
      if (shape?.motion) poses.set(id, matrixOf(shape.motion));
    }
    this.view?.setObjectPoses(poses);
    this.view?.setHidden(hidden);
    this.view?.setHighlighted(highlighted);
    if (!shapes) return;
    const chosen = new Set(topmost(level, selectedIds()).map(({ id }) => id));
    const all = [...shapes.values()];
    this.#volumes.show(
      all.filter(
        (shape) => shape.state !== 'baked' && !shape.hidden && (!fillsItsModel(shape) || chosen.has(shape.id)),
      ),
      selected,
    );
    this.stage.fit(boundsOfShapes(all) ?? EMPTY_BOUNDS);
    this.stage.ground.visible = resolveLevel(level).settings.groundPlane;
  }
}
