import { Group } from 'three';
import type { Asset } from '../../../structure/asset.ts';
import { isAssetOf } from '../../../techniques/contract.ts';
import type { DeformableData } from '../../../techniques/deformable/data.ts';
import { deformableTechnique } from '../../../techniques/deformable/technique.ts';
import type { DestructionView } from '../../destruction-view.ts';
import type { PartState } from '../../part-state.ts';
import { shownDents } from './deformable-drawing.ts';
import { SkeletonMarks, type Mark, type SkeletonLayer } from './skeleton-marks.ts';

/** Each has buffers of its own, so a scrapyard is shown only in part. */
const MOST_OBJECTS = 64;

interface Drawn {
  readonly group: Group;
  readonly marks: readonly Mark[];
  /** What it was built from. */
  readonly asset: Asset;
  readonly dent: Float32Array | undefined;
}

/**
 * Skeletons with their pins, bindings and dent depth: of the highlighted deformable objects, or of all if none is.
 * Add it beside its view, whose scene and frames it follows by itself.
 */
export class SkeletonOverlay extends Group {
  private readonly shown: readonly SkeletonLayer[];
  private readonly state: PartState;
  private readonly marks = new SkeletonMarks();
  private readonly drawn = new Map<number, Drawn>();

  constructor(view: DestructionView, shown: readonly SkeletonLayer[]) {
    super();
    this.state = view.state;
    this.shown = shown;
  }

  /** three.js calls this before each frame, which is the time to catch up with the view. */
  override updateMatrixWorld(force?: boolean): void {
    if (this.visible) this.follow();
    super.updateMatrixWorld(force);
  }

  override dispose(): void {
    for (const object of this.drawn.keys()) this.erase(object);
    this.marks.dispose();
    this.removeFromParent();
  }

  private follow(): void {
    const { state } = this;
    const wanted = this.chooseObjects();
    for (const object of this.drawn.keys()) if (!wanted.has(object)) this.erase(object);
    this.position.copy(state.placements.origin);
    for (const [object, asset] of wanted) {
      const { firstPart } = state.scene.objects[object];
      const { group } = this.draw(object, asset);
      group.visible = state.matrixOf(firstPart, group.matrix) !== undefined;
      group.matrixWorldNeedsUpdate = true;
    }
  }

  private chooseObjects(): Map<number, Asset<DeformableData>> {
    const { users, hidden, highlighted } = this.state;
    const all = [...users.values()].flatMap(({ asset, objects }) =>
      isAssetOf(deformableTechnique, asset) ? objects.map((object) => [object, asset] as const) : [],
    );
    const visible = all.filter(([object]) => !hidden.has(object));
    const chosen = visible.filter(([object]) => highlighted.has(object));
    return new Map((chosen.length > 0 ? chosen : visible).slice(0, MOST_OBJECTS));
  }

  private draw(object: number, asset: Asset<DeformableData>): Drawn {
    const dent = shownDents(this.state).get(object);
    const known = this.drawn.get(object);
    if (known?.asset === asset && known.dent === dent) return known;
    this.erase(object);
    const offsets = dent ?? new Float32Array(asset.data.skeleton.positions.length);
    const marks = this.shown.flatMap((layer) => this.marks.build(layer, asset, offsets));
    const drawn = { group: new Group().add(...marks), marks, asset, dent };
    drawn.group.matrixAutoUpdate = false;
    this.add(drawn.group);
    this.drawn.set(object, drawn);
    return drawn;
  }

  private erase(object: number): void {
    const drawn = this.drawn.get(object);
    for (const mark of drawn?.marks ?? []) mark.geometry.dispose();
    drawn?.group.removeFromParent();
    this.drawn.delete(object);
  }
}
