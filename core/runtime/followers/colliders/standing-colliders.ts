import { boundsAround, boundsCenter, grow, unite, type Bounds } from '../../../geometry/bounds.ts';
import type { Vec3 } from '../../../geometry/vector.ts';
import type { Physics } from '../../../physics/physics.ts';
import { objectTree, sceneryTriangles } from '../../../structure/asset-trees.ts';
import type { DirtySet } from '../../../structure/dirty-set.ts';
import { STANDING } from '../../../structure/holders.ts';
import { groundLevel, type BakedScene } from '../../../structure/scene.ts';
import type { Structure } from '../../../structure/structure.ts';
import type { ColliderSet, PartColliders } from './part-colliders.ts';

/** The origin moves in steps of this many metres, so that a level near the true one keeps it. */
const ORIGIN_STEP = 256;
/** How far the ground reaches past the level, and down, in metres. */
const GROUND_MARGIN = 1000;
const GROUND_DEPTH = 100;

/** A point near the level, about which physics keeps its precision. */
export function physicsOrigin(scene: BakedScene): Vec3 {
  const [x, y, z] = boundsCenter(objectTree(scene).bounds).map(
    (value) => Math.round((value || 0) / ORIGIN_STEP) * ORIGIN_STEP,
  );
  return [x, y, z];
}

function groundBox(scene: BakedScene): Bounds {
  const { min, max } = grow(unite(objectTree(scene).bounds, boundsAround(physicsOrigin(scene), 0)), GROUND_MARGIN);
  return { min: [min[0], groundLevel(scene) - GROUND_DEPTH, min[2]], max: [max[0], groundLevel(scene), max[2]] };
}

export interface StandingState {
  readonly sets: ColliderSet[];
  /** Which parts the sets show. */
  readonly shown: Uint8Array;
  /** Parts whose shape has changed since. */
  readonly reshaped: Set<number>;
  /** The collider of each object whose scenery is there. */
  readonly sceneries: Map<number, number>;
}

/** The fixed colliders of one physics world: the ground, scenery, and whatever is standing. */
export class StandingColliders {
  private state: StandingState;
  private readonly structure: Structure;
  private readonly physics: Physics;
  private readonly colliders: PartColliders;
  private readonly changes: DirtySet;

  constructor(structure: Structure, physics: Physics, colliders: PartColliders) {
    const { scene } = structure;
    this.structure = structure;
    this.physics = physics;
    this.colliders = colliders;
    this.changes = structure.watch();
    if (scene.settings.groundPlane)
      colliders.owners.set(physics.addGround(groundBox(scene)), { object: -1, holder: STANDING });
    const sets = scene.objects.map((_, object) => this.build(object));
    const shown = Uint8Array.from(structure.holders, (holder) => Number(holder === STANDING));
    this.state = { sets, shown, reshaped: new Set(), sceneries: new Map() };
    scene.objects.forEach((_, object) => this.setScenery(object, true));
  }

  setScenery(object: number, present: boolean): void {
    const { sceneries } = this.state;
    const { scenery } = this.structure.assetOfObject(object);
    const collider = sceneries.get(object);
    if (present && scenery && collider === undefined) {
      const { pose } = this.structure.scene.objects[object];
      const layer = this.structure.assetOfObject(object).parts.count === 0 ? 'terrain' : 'solid';
      const added = this.physics.addCollider(sceneryTriangles(scenery), pose, { layer });
      if (added === undefined) return;
      this.colliders.owners.set(added, { object, holder: STANDING });
      sceneries.set(object, added);
    } else if (!present && collider !== undefined) {
      this.physics.removeCollider(collider);
      this.colliders.owners.delete(collider);
      sceneries.delete(object);
    }
  }

  reshape(part: number): void {
    this.state.reshaped.add(part);
    this.changes.add(part);
  }

  /** Catches up with the structure. It can wait for as long as there is no body to collide. */
  update(): void {
    if (this.changes.size === 0) return;
    const { structure } = this;
    const { sets, shown, reshaped } = this.state;
    const gone: number[] = [];
    const mended = new Set<number>();
    for (const part of this.changes.take()) {
      const standing = Number(structure.holders[part] === STANDING);
      const object = structure.objectOf[part];
      if (standing > shown[part]) mended.add(object);
      else if (standing < shown[part] || (standing && reshaped.has(part))) gone.push(part);
      shown[part] = standing;
    }
    reshaped.clear();
    for (const [object, parts] of structure.groupByObject(gone))
      if (!mended.has(object)) this.colliders.update(sets[object], parts);
    for (const object of mended) {
      this.colliders.remove(sets[object]);
      sets[object] = this.build(object);
    }
  }

  /** Stops following the structure. */
  dispose(): void {
    this.structure.unwatch(this.changes);
  }

  save(): StandingState & { pending: readonly number[] } {
    return { ...this.state, pending: this.changes.peek() };
  }

  load({ pending, ...state }: ReturnType<StandingColliders['save']>): void {
    this.state = state;
    this.changes.take();
    for (const part of pending) this.changes.add(part);
  }

  private build(object: number): ColliderSet {
    const { structure } = this;
    return this.colliders.create(
      object,
      STANDING,
      structure.partsOf(object).filter((part) => structure.holders[part] === STANDING),
    );
  }
}
