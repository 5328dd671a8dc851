import { Box3, Vector3 } from 'three';
import { z } from 'zod';
import {
  boundsAround,
  boundsAt,
  boundsOfPoints,
  intersect,
  overlaps,
  poseBounds,
  type Bounds,
} from '../../../geometry/bounds.ts';
import { fanTriangles, type Convex } from '../../../geometry/convex.ts';
import { trianglePoints } from '../../../geometry/mesh/mesh.ts';
import { composePoses, IDENTITY_POSE, invertPose, movePoint, NO_ROTATION, type Pose } from '../../../geometry/pose.ts';
import { ZERO } from '../../../geometry/vector.ts';
import { InputError } from '../../../input-error.ts';
import { objectTree, sceneryTree } from '../../../structure/asset-trees.ts';
import { columnOfTile } from '../../../structure/heap-field.ts';
import { STANDING } from '../../../structure/holders.ts';
import { hullsOfPart } from '../../../structure/parts.ts';
import { partsOfObject, type Island } from '../../state/islands.ts';
import type { Queries } from '../../state/queries.ts';
import { groundBox } from '../colliders/ground-colliders.ts';
import type { GroundChanges } from './ground-changes.ts';
import { solidHulls } from './solid-hulls.ts';

/** Triangles in world space, anticlockwise from outside. */
export interface CollisionGeometry {
  /** x, y, z of each vertex. */
  readonly positions: Float32Array;
  /** Three vertices a triangle. */
  readonly indices: Uint32Array;
}

/** With no more parts of an object than this, an island gives their own hulls. */
const FEW_PARTS = 24;
/** An endless box is cut down to this, which can still be turned. */
const EVERYWHERE = boundsAround(ZERO, 1e9);

const edge = z.union([z.number(), z.literal([Infinity, -Infinity])]);
const corner = z.tuple([edge, edge, edge]);
const boundsSchema = z
  .object({ min: corner, max: corner })
  .refine(({ min, max }) => min.every((low, axis) => low <= max[axis]));

/** @internal Throws `InputError`, in the name of `caller`, for what is no box. */
export function checkedBounds(caller: string, bounds: Bounds): Bounds {
  if (boundsSchema.safeParse(bounds).success) return intersect(bounds, EVERYWHERE);
  throw new InputError(`${caller}: bounds must be { min: [x, y, z], max: [x, y, z] }, with no min above its max.`);
}

/** @internal All that is solid and at rest, and reaches into the box. */
export function gatherGeometry(queries: Queries, ground: GroundChanges, bounds: Bounds): CollisionGeometry {
  const gathering = new Gathering(queries, checkedBounds('collisionGeometry', bounds));
  gathering.addGroundPlane();
  gathering.addStanding();
  for (const island of queries.islandsNear(gathering.box)) {
    const motion = ground.restingPose(island);
    if (motion) gathering.addIsland(island, motion);
  }
  gathering.addHeaps();
  return { positions: new Float32Array(gathering.positions), indices: new Uint32Array(gathering.indices) };
}

class Gathering {
  readonly positions: number[] = [];
  readonly indices: number[] = [];
  readonly box: Bounds;
  private readonly queries: Queries;

  constructor(queries: Queries, box: Bounds) {
    this.queries = queries;
    this.box = box;
  }

  addGroundPlane(): void {
    const { scene } = this.queries.structure;
    if (!scene.settings.groundPlane) return;
    const ground = groundBox(scene);
    const { min, max } = intersect(ground, this.box);
    const y = ground.max[1];
    if (max[1] < y || min[1] > y || min[0] >= max[0] || min[2] >= max[2]) return;
    const first = this.addVertices(
      [min[0], y, min[2], min[0], y, max[2], max[0], y, max[2], max[0], y, min[2]],
      IDENTITY_POSE,
    );
    this.indices.push(first, first + 1, first + 2, first, first + 2, first + 3);
  }

  addStanding(): void {
    const { queries } = this;
    const { structure } = queries;
    for (const object of objectTree(structure.scene).overlapping(this.box)) {
      const { pose } = structure.scene.objects[object];
      const box = poseBounds(invertPose(pose), this.box);
      if (structure.standingCounts[object] > 0) this.addHulls(solidHulls(queries, object, STANDING, box), pose);
      const { scenery } = structure.assetOfObject(object);
      if (!scenery || queries.shapeOf(object).razed) continue;
      const region = new Box3(new Vector3(...box.min), new Vector3(...box.max));
      sceneryTree(scenery).shapecast({
        intersectsBounds: (node) => region.intersectsBox(node),
        intersectsTriangle: ({ a, b, c }) => this.addTriangle([a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z], pose, box),
      });
    }
  }

  addIsland(island: Island, motion: Pose): void {
    const { queries } = this;
    const { structure } = queries;
    for (const object of island.objects) {
      const pose = composePoses(motion, structure.scene.objects[object].pose);
      const box = poseBounds(invertPose(pose), this.box);
      const asset = structure.assetOfObject(object);
      const parts = partsOfObject(structure, island, object);
      if (parts.length > FEW_PARTS || parts.length === asset.parts.count) {
        this.addHulls(solidHulls(queries, object, island.id, box), pose);
        continue;
      }
      for (const part of parts)
        if (overlaps(structure.boxOf(part), box)) this.addHulls(hullsOfPart(asset, structure.rowOf(part)), pose);
    }
  }

  addHeaps(): void {
    for (const surface of this.queries.state.heaps.allSurfaces((tile) => overlaps(columnOfTile(tile), this.box))) {
      if (!overlaps(boundsAt(surface.box, 0), this.box)) continue;
      const pose = { position: surface.origin, rotation: NO_ROTATION };
      const box = poseBounds(invertPose(pose), this.box);
      for (let at = 0; 3 * at < surface.indices.length; at++) this.addTriangle(trianglePoints(surface, at), pose, box);
    }
  }

  /** `points` and `box` are in the space that `pose` takes to the world. */
  private addTriangle(points: readonly number[], pose: Pose, box: Bounds): void {
    if (!overlaps(boundsOfPoints(points), box)) return;
    const first = this.addVertices(points, pose);
    this.indices.push(first, first + 1, first + 2);
  }

  private addHulls(hulls: readonly Convex[], pose: Pose): void {
    for (const hull of hulls) {
      const first = this.addVertices(hull.vertices, pose);
      for (const vertex of fanTriangles(hull)) this.indices.push(first + vertex);
    }
  }

  /** Gives the number of the first. */
  private addVertices(points: readonly number[], pose: Pose): number {
    const first = this.positions.length / 3;
    for (let at = 0; at < points.length; at += 3)
      this.positions.push(...movePoint(pose, points[at], points[at + 1], points[at + 2]));
    return first;
  }
}
