import { boundsOfPoints, type Bounds } from '../bounds.ts';
import { boxConvex } from '../convex.ts';
import { cosDegrees, sinDegrees } from '../portable-math.ts';
import type { Vec3 } from '../vector.ts';
import { lidsOf } from './lids.ts';
import { joinMeshes, longestSide, toleranceWithin, type Mesh } from './mesh.ts';
import { Topology } from './topology.ts';
import { TriangleTree } from './triangle-tree.ts';
import { WindingField } from './winding.ts';

const SKY_RAYS = 32;

/** Spread evenly over the upper hemisphere, in an order that keeps each far from those before it. */
export const SKY: readonly Vec3[] = Array.from({ length: SKY_RAYS }, (_, index) => {
  const up = (((index * 13 + 9) % SKY_RAYS) + 0.5) / SKY_RAYS;
  const out = Math.sqrt(1 - up * up);
  const degrees = 17 + 137.50776 * index;
  return [out * cosDegrees(degrees), up, out * sinDegrees(degrees)];
});

/** Below this winding number, a point is outside whatever the rays would say. */
const SURELY_OUTSIDE = 0.2;
/** A rough winding number is worked out first, and a better one where that is within `DOUBT` of a half. */
const GLANCE = 1.2;
const CLOSE_LOOK = 2;
const DOUBT = 0.3;

/** The volume that a mesh stands for, though it be open, floorless or made of overlapping shells. */
export class MeshSolid {
  /** All the meshes as one: triangles are numbered through them in order. */
  readonly mesh: Mesh;
  readonly tree: TriangleTree;
  readonly topology: Topology;
  readonly bounds: Bounds;
  readonly boxPlanes: readonly number[];
  /** The longest side of its box. */
  readonly size: number;
  readonly tolerance: number;
  /** For each ray of the sky, the leaf that last hid it. */
  private readonly shades = new Int32Array(SKY_RAYS).fill(-1);
  private surfaceField?: WindingField;
  private lids?: { readonly tree: TriangleTree; readonly field: WindingField };

  /** Faces must point outward: see `orientOutward`. */
  constructor(meshes: readonly Mesh[]) {
    this.mesh = joinMeshes(meshes);
    this.tree = new TriangleTree(this.mesh);
    this.topology = new Topology(this.mesh);
    this.bounds = boundsOfPoints(this.mesh.positions);
    this.boxPlanes = boxConvex(this.bounds).planes;
    this.size = longestSide(this.bounds);
    this.tolerance = toleranceWithin(this.bounds);
  }

  /** Inside is where the surface wraps more than half way round, or hides the sky and shows its back. */
  contains(point: Vec3): boolean {
    const winding = this.windingAt(point);
    if (winding > 0.5) return true;
    if (winding < SURELY_OUTSIDE || !this.topology.openEdges) return false;
    for (let ray = 0; ray < SKY_RAYS; ray++) {
      this.shades[ray] = this.tree.blockingLeaf(point, SKY[ray], this.shades[ray]);
      if (this.shades[ray] < 0) return false;
    }
    // Just under a closed roof, every ray that goes up meets its front.
    return SKY.some(
      ([x, y, z]) => this.tree.raycast(point, [x, y, z])?.back || this.tree.raycast(point, [x, -y, z])?.back,
    );
  }

  /** With lids on its holes, the mesh wraps round a point as often as a ray leaves it. The lids' own share is then taken off. */
  private windingAt(point: Vec3): number {
    // Where most triangles lie on a rim, the lids would cost more than the mesh.
    if (this.topology.unpaired.length < this.mesh.indices.length / 3) {
      const lids = (this.lids ??= this.makeLids());
      const { min, max } = this.bounds;
      const gapAlong = (axis: number): number => Math.min(point[axis] - min[axis], max[axis] - point[axis]);
      let nearest = gapAlong(0) < gapAlong(1) ? 0 : 1;
      if (gapAlong(2) < gapAlong(nearest)) nearest = 2;
      // The shortest way out goes first, and another wherever a ray grazes an edge.
      for (let turn = 0; turn < 6; turn++) {
        const axis = (nearest + turn) % 3;
        const way = 2 * point[axis] > min[axis] + max[axis] === turn < 3 ? 1 : -1;
        const closed =
          this.tree.crossings(point, axis, way, this.tolerance) + lids.tree.crossings(point, axis, way, this.tolerance);
        if (!Number.isNaN(closed)) return judge(lids.field, point, closed, -1);
      }
    }
    return judge((this.surfaceField ??= new WindingField(this.tree)), point, 0, 1);
  }

  private makeLids(): NonNullable<MeshSolid['lids']> {
    const tree = new TriangleTree(lidsOf(this.mesh, this.topology));
    return { tree, field: new WindingField(tree) };
  }
}

/** `whole` plus `sign` times the field, as closely as it takes to tell that from a half. */
function judge(field: WindingField, point: Vec3, whole: number, sign: number): number {
  const rough = whole + sign * field.at(point[0], point[1], point[2], GLANCE);
  return Math.abs(rough - 0.5) < DOUBT ? whole + sign * field.at(point[0], point[1], point[2], CLOSE_LOOK) : rough;
}
