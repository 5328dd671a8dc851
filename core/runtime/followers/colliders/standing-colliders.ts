import { isDiagonal } from '../../../geometry/affine.ts';
import { boundsAround, boundsCenter, grow, unite, type Bounds } from '../../../geometry/bounds.ts';
import type { Vec3 } from '../../../geometry/vector.ts';
import type { Model } from '../../../models/model.ts';
import type { Physics } from '../../../physics/physics.ts';
import type { Shape } from '../../../physics/shapes.ts';
import { objectTree, sceneryTriangles } from '../../../structure/asset-trees.ts';
import type { DirtySet } from '../../../structure/dirty-set.ts';
import type { HeightField } from '../../../structure/height-field.ts';
import { STANDING } from '../../../structure/holders.ts';
import { groundLevel, type BakedScene } from '../../../structure/scene.ts';
import type { Structure } from '../../../structure/structure.ts';
import { NO_OBJECT } from '../../state/port.ts';
import { exactCost, type ColliderSet, type PartColliders } from './part-colliders.ts';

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

export function groundBox(scene: BakedScene): Bounds {
  const { min, max } = grow(unite(objectTree(scene).bounds, boundsAround(physicsOrigin(scene), 0)), GROUND_MARGIN);
  return { min: [min[0], groundLevel(scene) - GROUND_DEPTH, min[2]], max: [max[0], groundLevel(scene), max[2]] };
}

/** Rapier builds a tree over a mesh, and copies it into every checkpoint. A height field needs none. */
function sceneryShapes(scenery: Model, field: HeightField | undefined): Shape[] {
  if (!field || !isDiagonal(field.span) || field.span[0][0] < 0) return [sceneryTriangles(scenery)];
  return [{ field }, ...scenery.meshes.slice(1).map(({ positions, indices }) => ({ positions, indices }))];
}

export interface StandingState {
  readonly sets: ColliderSet[];
  /** Which parts the sets show. */
  readonly shown: Uint8Array;
  /** Parts whose shape has changed since. */
  readonly reshaped: Set<number>;
  /** Objects whose sets are rough, oldest first. */
  readonly rough: Set<number>;
  /** The colliders of each object whose scenery is there. */
  readonly sceneries: Map<number, readonly number[]>;
}

/** Where more parts than this leave in one update, their holes are made rough. */
const MOST_EXACT = 60;
/** A rough object that is shot is made exact again, if that takes no more colliders than this. */
const MOST_REFINED = 600;

/** The fixed colliders of one physics world: the ground, scenery, and whatever is standing. */
export class StandingColliders {
  private state: StandingState;
  private readonly structure: Structure;
  private readonly colliders: PartColliders;
  private readonly changes: DirtySet;

  constructor(structure: Structure, physics: Physics, colliders: PartColliders) {
    const { scene } = structure;
    this.structure = structure;
    this.colliders = colliders;
    this.changes = structure.watch();
    if (scene.settings.groundPlane) colliders.owners.set(physics.addGround(groundBox(scene)), NO_OBJECT);
    const sets = scene.objects.map((_, object) => colliders.create(object, STANDING, this.membersOf(object), false));
    const shown = new Uint8Array(structure.partCount).map((_, part) => Number(structure.holders[part] === STANDING));
    this.state = { sets, shown, reshaped: new Set(), rough: new Set(), sceneries: new Map() };
    scene.objects.forEach((_, object) => this.setScenery(object, true));
  }

  setScenery(object: number, present: boolean): void {
    const { sceneries } = this.state;
    const asset = this.structure.assetOfObject(object);
    const colliders = sceneries.get(object);
    if (present && asset.scenery && !colliders) {
      const { pose } = this.structure.scene.objects[object];
      const layer = asset.parts.count === 0 ? 'terrain' : 'solid';
      const add = (shape: Shape) => this.colliders.addFixed(shape, pose, layer, { object, holder: STANDING }) ?? [];
      sceneries.set(object, sceneryShapes(asset.scenery, asset.heightField).flatMap(add));
    } else if (!present && colliders) {
      for (const collider of colliders) this.colliders.drop(collider);
      sceneries.delete(object);
    }
  }

  reshape(part: number): void {
    this.state.reshaped.add(part);
    this.changes.add(part);
  }

  /** Catches up with the structure. It can wait for as long as there is no body to collide. By default, large changes are rough. */
  update(isRough?: boolean): void {
    if (this.changes.size > 0) this.catchUp(isRough);
  }

  private catchUp(isRough: boolean | undefined): void {
    const { structure, colliders } = this;
    const { sets, shown, reshaped, rough } = this.state;
    const gone: number[] = [];
    const mended = new Set<number>();
    for (const part of this.changes.take()) {
      const standing = Number(structure.holders[part] === STANDING);
      if (standing > shown[part]) mended.add(structure.objectOf[part]);
      else if (standing < shown[part] || (standing && reshaped.has(part))) gone.push(part);
      shown[part] = standing;
    }
    reshaped.clear();
    const losses = structure.groupByObject(gone);
    for (const object of new Set([...losses.keys(), ...mended])) {
      const set = sets[object];
      const roughen = isRough ?? gone.length > MOST_EXACT;
      if (!roughen && !set.isRough && !mended.has(object) && structure.standingCounts[object] > 0)
        colliders.update(set, losses.get(object)!);
      else {
        const members = this.membersOf(object);
        colliders.remake(
          set,
          members,
          isRough ?? exactCost(structure, members) > (roughen ? MOST_EXACT / 2 : MOST_REFINED),
        );
      }
      if (set.isRough) rough.add(object);
      else rough.delete(object);
    }
  }

  /** Makes the oldest rough object exact. */
  refine(): void {
    const { rough, sets } = this.state;
    if (rough.size === 0) return;
    const [object] = rough;
    rough.delete(object);
    this.colliders.remake(sets[object], this.membersOf(object), false);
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

  private membersOf(object: number): number[] {
    const { structure } = this;
    return structure.standingCounts[object] === 0
      ? []
      : structure.partsOf(object).filter((part) => structure.holders[part] === STANDING);
  }
}
