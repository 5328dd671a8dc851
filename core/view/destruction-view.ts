import {
  Group,
  Mesh,
  type Camera,
  type Material,
  type Matrix4,
  type Object3D,
  type Object3DEventMap,
  type Scene,
  type WebGLRenderer,
} from 'three';
import { EMPTY_BOUNDS, unite, type Bounds } from '../geometry/bounds.ts';
import type { Frame } from '../runtime/frame.ts';
import type { BakedScene } from '../structure/scene.ts';
import type { AssetDrawing } from './asset-drawing.ts';
import { Breaks } from './breaks/breaks.ts';
import { Balls } from './effects/balls.ts';
import { Billows } from './effects/billows.ts';
import { ChipsAndDust } from './effects/chips-and-dust.ts';
import { Marks } from './effects/marks/marks.ts';
import { Ropes } from './effects/ropes.ts';
import { Ruins } from './effects/ruins/ruins.ts';
import { Rubble } from './effects/rubble.ts';
import { requireWebGL } from './override-pass.ts';
import { PartDrawing } from './part-drawing.ts';
import type { PartState } from './part-state.ts';
import { Studio } from './studio.ts';
import { DRAWING_FACETS, type Effect } from './techniques/list.ts';

interface ViewEvents extends Object3DEventMap {
  /** An image has been decoded: a host that draws on demand should draw again. */
  change: object;
}

/** Draws a baked scene, and the frames of any world that plays it. */
export class DestructionView extends Group<ViewEvents> {
  private readonly studio: Studio;
  /** Drawing space. */
  private readonly content = new Group();
  private readonly effects: readonly Effect[];
  private readonly ropes: Ropes;
  private readonly breaks: Breaks;
  /** By asset key. */
  private drawings = new Map<string, AssetDrawing>();
  private indices = new Map<string, number>();
  private hiddenIds: readonly string[] = [];
  private highlightedIds: readonly string[] = [];

  constructor(scene: BakedScene) {
    super();
    this.name = 'DestructionView';
    this.studio = new Studio(scene, () => this.dispatchEvent({ type: 'change' }));
    const dust = new ChipsAndDust(this.state);
    this.breaks = new Breaks(this.studio);
    const rubble = new Rubble(this.studio, this.breaks.cutPieces, (part, point, radius) =>
      dust.veil(part, point, radius),
    );
    const ofTechniques = [...DRAWING_FACETS.values()].flatMap((facet) => facet.effect?.(this.studio) ?? []);
    this.ropes = new Ropes(this.state);
    this.effects = [
      new Billows(this.state),
      this.breaks,
      dust,
      new Marks(this.state),
      rubble,
      new Ruins(this.studio),
      new Balls(this.state.placements),
      this.ropes,
      ...ofTechniques,
    ];
    this.content.add(...this.effects);
    this.add(this.content);
    this.setScene(scene);
  }

  /** Settles once the images of the scene's models and materials are decoded. */
  get ready(): Promise<unknown> {
    return Promise.all([this.studio.textures.ready, this.studio.surfaces.images.ready]);
  }

  /** Of the intact level. */
  get bounds(): Bounds {
    return this.state.scene.objects.reduce((all, object) => unite(all, object.bounds), EMPTY_BOUNDS);
  }

  /** @internal For overlays. */
  get state(): PartState {
    return this.studio.state;
  }

  /** @internal Shows another scene, intact, with no previews or part colours. Assets whose keys it shares are not built again. */
  setScene(scene: BakedScene): void {
    const { state } = this;
    for (const effect of this.effects) effect.empty();
    state.setScene(scene);
    this.studio.surfaces.images.setScene(scene);
    this.content.position.copy(state.placements.origin);
    this.indices = new Map(scene.objects.map(({ id }, object) => [id, object]));
    state.hidden = this.find(this.hiddenIds);
    this.markHighlighted();
    this.ropes.empty();

    const previous = this.drawings;
    this.drawings = new Map();
    for (const [key, { asset, objects }] of state.users) {
      const drawing =
        previous.get(key) ??
        DRAWING_FACETS.get(asset.technique)?.draw?.(asset, this.studio) ??
        new PartDrawing(asset, this.studio);
      if (!previous.delete(key)) this.content.add(drawing);
      this.drawings.set(key, drawing);
      drawing.setObjects(objects);
    }
    // Last, so that a model that was only resized keeps its decoded images.
    for (const drawing of previous.values()) drawing.dispose();
  }

  /** @internal As `setScene`, at the cost of only these objects, for an intact scene that differs in where they are. */
  setPlaces(scene: BakedScene, objects: readonly number[]): void {
    const { state } = this;
    state.scene = scene;
    for (const object of objects) {
      state.placements.setPose(object, scene.objects[object].pose);
      this.followMove(object);
    }
    this.ropes.empty();
  }

  /** Show every frame of a world, in order. */
  show(frame: Frame): void {
    const { state } = this;
    if (frame.reset) for (const effect of this.effects) effect.empty();
    state.show(frame);
    for (const effect of this.effects) effect.show(frame);
    for (const drawing of this.drawings.values()) drawing.show?.(frame);
    if (state.turned.size > 0) this.refresh(state.turned);
  }

  /** Compiles every shader and uploads every buffer that damage will need, so that the first shot does not stall. */
  async warmUp(renderer: Pick<WebGLRenderer, 'render'>, scene: Scene, camera: Camera): Promise<void> {
    requireWebGL(renderer);
    await this.ready;
    for (const drawing of this.drawings.values()) drawing.prepare();
    this.state.marks.paint();
    this.breaks.prepare();
    Ruins.rehearse(this.studio);
    // Only drawing builds the shadow shaders. What is hidden for being empty draws nothing.
    const saved: [Object3D, boolean, boolean][] = [];
    this.content.traverse((child) => {
      saved.push([child, child.visible, child.frustumCulled]);
      child.visible = true;
      child.frustumCulled = false;
    });
    renderer.render(scene, camera);
    for (const [child, visible, frustumCulled] of saved) Object.assign(child, { visible, frustumCulled });
  }

  /** Calls `setup` once for each material, now and when damage makes another. It may assign `onBeforeCompile`. */
  setupMaterials(setup: (material: Material) => void): void {
    const { living, listeners } = this.state.materials;
    const materials = new Set(living);
    this.traverse((child) => child instanceof Mesh && materials.add(child.material));
    for (const material of materials) {
      setup(material);
      material.needsUpdate = true;
    }
    listeners.add(setup);
  }

  /** @internal Previews a drag: by id, an extra transform in world space, which may scale. Objects left out go back. */
  setObjectPoses(poses: ReadonlyMap<string, Matrix4>): void {
    const { state } = this;
    const before = new Set(state.placements.previews.keys());
    for (const [id, matrix] of poses) {
      const object = this.indices.get(id);
      if (object === undefined) continue;
      if (!before.delete(object)) this.followMove(object);
      state.preview(object, matrix);
    }
    for (const object of before) state.preview(object, undefined);
    this.refresh(before);
  }

  setHidden(ids: Iterable<string>): void {
    const before = this.state.hidden;
    this.hiddenIds = [...ids];
    this.state.hidden = this.find(this.hiddenIds);
    this.ropes.setHidden(this.hiddenIds);
    for (const effect of this.effects) effect.followHidden?.();
    this.refresh([...before, ...this.state.hidden]);
  }

  setHighlighted(ids: Iterable<string>): void {
    const before = this.state.highlighted;
    this.highlightedIds = [...ids];
    this.markHighlighted();
    this.refresh([...before, ...this.state.highlighted]);
  }

  /** @internal Four bytes for each part of the scene: an sRGB colour, and how much it covers the part's own look. */
  setPartColors(rgba: Uint8Array | undefined): void {
    this.state.setColors(rgba);
  }

  /** @internal Moves each part away from its object's base by `amount` times its distance from it. */
  setExplode(amount: number): void {
    const { explode } = this.state.uniforms;
    const wasWhole = explode.value === 0;
    explode.value = Math.max(amount, 0);
    if (wasWhole !== (explode.value === 0)) for (const drawing of this.drawings.values()) drawing.refresh();
  }

  override dispose(): void {
    for (const drawing of this.drawings.values()) drawing.dispose();
    this.drawings.clear();
    for (const effect of this.effects) effect.dispose();
    this.studio.dispose();
    this.removeFromParent();
  }

  private find(ids: readonly string[]): Set<number> {
    return new Set(ids.flatMap((id) => this.indices.get(id) ?? []));
  }

  private markHighlighted(): void {
    const { state } = this;
    for (const object of state.highlighted) state.placements.highlight(object, false);
    state.highlighted = this.find(this.highlightedIds);
    for (const object of state.highlighted) state.placements.highlight(object, true);
  }

  private followMove(object: number): void {
    const { scene } = this.state;
    this.drawings.get(scene.assetKeys[scene.objects[object].asset])?.followMove(object);
  }

  private refresh(objects: Iterable<number>): void {
    const { scene } = this.state;
    const keys = new Set(Array.from(objects, (object) => scene.assetKeys[scene.objects[object].asset]));
    for (const key of keys) this.drawings.get(key)?.refresh();
  }
}
