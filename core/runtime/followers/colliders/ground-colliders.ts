import { isDiagonal } from '../../../geometry/affine.ts';
import { boundsAround, boundsCenter, grow, unite, type Bounds } from '../../../geometry/bounds.ts';
import type { Vec3 } from '../../../geometry/vector.ts';
import type { Model } from '../../../models/model.ts';
import type { Physics } from '../../../physics/physics.ts';
import type { Shape } from '../../../physics/shapes.ts';
import { objectTree, sceneryTriangles } from '../../../structure/asset-trees.ts';
import type { HeightField } from '../../../structure/height-field.ts';
import { STANDING } from '../../../structure/holders.ts';
import { groundLevel, type BakedScene } from '../../../structure/scene.ts';
import type { Structure } from '../../../structure/structure.ts';
import { NO_OBJECT } from '../../state/port.ts';
import type { PartColliders } from './part-colliders.ts';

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

/** The ground plane and the scenery of one physics world. Unlike parts, they have colliders wherever the bodies are. */
export class GroundColliders {
  /** The colliders of each object whose scenery is there. Plain data, for checkpoints. */
  sceneries = new Map<number, readonly number[]>();
  private readonly structure: Structure;
  private readonly colliders: PartColliders;

  constructor(structure: Structure, physics: Physics, colliders: PartColliders) {
    const { scene } = structure;
    this.structure = structure;
    this.colliders = colliders;
    if (scene.settings.groundPlane) colliders.owners.set(physics.addGround(groundBox(scene)), NO_OBJECT);
    scene.objects.forEach((_, object) => this.setScenery(object, true));
  }

  setScenery(object: number, present: boolean): void {
    const { sceneries } = this;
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
}
