import type { Mesh } from '../../geometry/mesh/mesh.ts';
import type { Vec3 } from '../../geometry/vector.ts';

export const Role = { shell: 5 } as const;

/**
 * A deformable asset, at rest. The state of one of its objects is a row of *offsets*: how far each skeleton vertex
 * has moved, as x, y, z in asset space. That row is the object's entry in the damage record.
 */
export interface DeformableData {
  readonly metal: Metal;
  /** A rod is a triangle that repeats a corner. */
  readonly skeleton: Mesh;
  /** 1 for each skeleton vertex that never moves. */
  readonly pinned: Uint8Array;
  /** The mean length of the skeleton's edges. */
  readonly spacing: number;
  /** The farthest a vertex may go along each axis, which keeps opposite walls from passing through each other. */
  readonly travel: Vec3;
  /** For each mesh of the asset's part model. */
  readonly skins: readonly Bindings[];
  /** What shots meet. */
  readonly physics: Mesh;
  readonly physicsSkin: Bindings;
  /** What bodies meet. */
  readonly cells: Cells;
  /** The planes of each safety shell, as in `Convex`. */
  readonly shells: readonly (readonly number[])[];
}

/** The fields that the solver needs, with every default filled in. */
export interface Metal {
  readonly mass: number;
  readonly skeletonMass: number;
  readonly stiffness: number;
  readonly hardness: number;
  readonly maxStretch: number;
  readonly maxImpulse: number;
  readonly thickness: number;
  readonly explosionScale: number;
}

/** Where each of a row of points is tied to the skeleton. */
export interface Bindings {
  /** A skeleton triangle, or -1 for a point that stays still. */
  readonly triangles: Int32Array;
  /** Two for each point: the shares of that triangle's second and third corners. */
  readonly weights: Float32Array;
}

/**
 * The physics mesh cut into halves, and those into halves again, each as the corners of its hull. Cells are stored
 * depth first, so those inside a cell follow it.
 */
export interface Cells {
  readonly points: Float32Array;
  readonly bindings: Bindings;
  /** Each cell's first point, and where the last one's end. */
  readonly starts: Uint32Array;
  /** For each cell, the first cell that is not inside it. */
  readonly skips: Uint32Array;
}
