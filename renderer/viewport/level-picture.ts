import { Group, type Matrix4 } from 'three';
import {
  BondGraph,
  changedRows,
  EMPTY_BOUNDS,
  resolveLevel,
  topmost,
  unite,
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
import { boundsOfShapes, currentShapes, fillsItsModel, takeMovedShapes, type Shape, type Shapes } from './shapes.ts';
import { Volumes } from './volumes.ts';

function wanted() {
  const { grid, shadows, quality } = useViewSettings.getState();
  const { bonds, explode } = useOverlays.getState();
  const playing = useMode.getState().mode === 'play';
  return { playing, grid, shadows, quality, bonds, explode, shapes: currentShapes(), ids: selectedIds() };
}

/** All that the viewport draws with WebGL. It holds no context of its own, so it outlives a lost one. */
export class LevelPicture extends Group {
  readonly stage = new Stage();
  readonly #grid = new Grid();
  view: DestructionView | undefined;
  readonly #volumes = new Volumes();
  #bonds: BondGraph | undefined;
  #scene: BakedScene | undefined;
  /** Of the objects that have moved since the bake. */
  readonly #poses = new Map<string, Matrix4>();
  #bounds = EMPTY_BOUNDS;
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
    const isRebuilt = scene !== undefined && isFresh && this.#showScene(scene, differs('playing'));
    const moved = takeMovedShapes();
    if (isRebuilt || differs('playing', 'shapes', 'ids', 'explode')) this.#showEdits(playing ? undefined : shapes);
    else if (moved.length > 0 && !playing) this.#showMoves(shapes, moved);

    const colors = scene && partColors(scene);
    const isRecoloured = isFresh || colors !== this.#colors;
    if (isRecoloured) this.view?.setPartColors((this.#colors = colors));
    this.view?.setExplode(playing ? 0 : now.explode);
    if (this.#bonds) this.#bonds.visible = now.bonds;
    this.#grid.visible = now.grid && !playing;
    this.#volumes.visible = !playing;
    this.stage.sun.castShadow = now.shadows;
    return isRecoloured || moved.length > 0 || differs(...(Object.keys(now) as (keyof typeof now)[]));
  }

  /** A drawing has no sky: the grid shows better against the dark. */
  follow(rig: CameraRig): void {
    this.#grid.follow(rig);
    this.stage.sky.visible = rig.camera.type === 'PerspectiveCamera';
  }

  /** False where it was enough to move some objects. */
  #showScene(scene: BakedScene, afresh: boolean): boolean {
    const before = this.#scene;
    const moved = !afresh && before?.assets === scene.assets && changedRows(before.objects, scene.objects);
    this.#scene = scene;
    if (!this.view) {
      this.view = new DestructionView(scene);
      this.#bonds = new BondGraph(this.view);
      this.add(this.view, this.#bonds);
    } else if (moved) this.view.setPlaces(scene, moved);
    else this.view.setScene(scene);
    return !moved;
  }

  /** What the level has become since its bake. With no shapes, as in Play, the bake shows as it is. */
  #showEdits(shapes: Shapes | undefined): void {
    const level = currentLevel();
    const selected = withDescendants(level, selectedIds());
    const [hidden, highlighted]: string[][] = [[], []];
    this.#poses.clear();
    for (const { id } of (shapes && this.#scene?.objects) ?? []) {
      const shape = shapes?.get(id);
      if (shape?.state !== 'baked' || shape.hidden) hidden.push(id);
      // An outline round every piece would hide what the exploded view is for.
      else if (selected.has(shape.owner) && !this.#shown.explode) highlighted.push(id);
      if (shape?.motion) this.#poses.set(id, matrixOf(shape.motion));
    }
    for (const { id, kind } of (shapes && this.#scene?.entities) ?? []) {
      if (kind === 'rope' && shapes?.get(id)?.hidden !== false) hidden.push(id);
    }
    this.view?.setObjectPoses(this.#poses);
    this.view?.setHidden(hidden);
    this.view?.setHighlighted(highlighted);
    if (!shapes) return;
    const all = [...shapes.values()];
    this.#showVolumes(all);
    this.stage.fit((this.#bounds = boundsOfShapes(all) ?? EMPTY_BOUNDS));
    this.stage.ground.visible = resolveLevel(level).settings.groundPlane;
  }

  /** As `#showEdits`, at the cost of only what has moved. So the stage grows, and does not shrink. */
  #showMoves(shapes: Shapes, moved: readonly Shape[]): void {
    for (const { id, motion } of moved) {
      if (motion) this.#poses.set(id, matrixOf(motion));
      else this.#poses.delete(id);
    }
    this.view?.setObjectPoses(this.#poses);
    if (moved.some(({ state }) => state !== 'baked')) this.#showVolumes([...shapes.values()]);
    this.stage.fit((this.#bounds = unite(this.#bounds, boundsOfShapes(moved)!)));
  }

  #showVolumes(all: readonly Shape[]): void {
    const level = currentLevel();
    const chosen = new Set(topmost(level, selectedIds()).map(({ id }) => id));
    this.#volumes.show(
      all.filter(
        (shape) => shape.state !== 'baked' && !shape.hidden && (!fillsItsModel(shape) || chosen.has(shape.id)),
      ),
      withDescendants(level, selectedIds()),
    );
  }
}
