import { applyMatrix, invertAffine, type Mat3 } from '../../geometry/affine.ts';
import { joinMeshes, type Mesh } from '../../geometry/mesh/mesh.ts';
import { orientOutward } from '../../geometry/mesh/orient.ts';
import { distance, vectorAt, ZERO } from '../../geometry/vector.ts';
import { InputError } from '../../input-error.ts';
import type { ModelMesh } from '../../models/model.ts';
import { Binder } from './bind.ts';
import { edgesOf } from './edges.ts';
import type { Pin } from './kinds.ts';
import { isSkeletonOf, type Rig } from './rig.ts';
import { weldMesh } from './weld-mesh.ts';

/** Far past what cloth needs: a denser one is a render mesh under the wrong name. */
const MOST_AUTHORED_VERTICES = 20_000;

export interface Skeleton {
  readonly mesh: Mesh;
  readonly pinned: Uint8Array;
  readonly binder: Binder;
  /** Undefined for a drawn mesh that no skeleton names, which stays still. */
  binderFor(drawn: ModelMesh): Binder | undefined;
}

export function freeSkeleton(mesh: Mesh): Skeleton {
  const binder = new Binder(mesh);
  return { mesh, pinned: new Uint8Array(mesh.positions.length / 3), binder, binderFor: () => binder };
}

/** The rig's own skeletons as one. Vertices outside the mesh that a skeleton moves are pinned. */
export function authoredSkeleton({ skeletons, drawn }: Rig): Skeleton {
  const welded = skeletons.map((skeleton) => weldMesh(skeleton.mesh));
  const mesh = joinMeshes(welded);
  if (mesh.positions.length > 3 * MOST_AUTHORED_VERTICES) {
    throw new InputError(`its skeleton has more than ${MOST_AUTHORED_VERTICES} vertices. Model a coarser one.`);
  }
  const pinned: number[] = [];
  let first = 0;
  const runs = skeletons.map((skeleton, index) => {
    const named = drawn.filter(({ path }) => path.some((name) => isSkeletonOf(skeleton, name)));
    const targets = named.length > 0 ? named : drawn;
    const { positions, indices } = welded[index];
    for (const outside of outsideOf(targets, positions)) pinned.push(outside);
    const binder = new Binder(mesh, first, (first += indices.length / 3));
    return { skeleton, targets, binder };
  });
  return {
    mesh,
    pinned: new Uint8Array(pinned),
    binder: new Binder(mesh),
    // A node's own skeleton comes before that of a node above it.
    binderFor: (each) => {
      const own = runs.find(({ skeleton }) => isSkeletonOf(skeleton, each.path.at(-1) ?? ''));
      return (own ?? runs.find(({ targets }) => targets.includes(each)))?.binder;
    },
  };
}

/** A vertex on the surface itself counts as inside, as in a skeleton that is a copy of the mesh. */
function outsideOf(meshes: readonly ModelMesh[], points: Float32Array): Uint8Array {
  const { solid } = orientOutward(meshes);
  const touching = new Binder(solid.mesh).bind(points, solid.tolerance).triangles;
  return Uint8Array.from(touching, (triangle, vertex) =>
    Number(triangle < 0 && !solid.contains(vectorAt(points, vertex))),
  );
}

/** Pins are placed before the object's stretch. */
export function paintPins({ mesh, pinned }: Skeleton, pins: readonly Pin[], stretch: Mat3): Uint8Array {
  const unstretch = invertAffine({ linear: stretch, offset: ZERO }).linear;
  return pinned.map((already, vertex) => {
    const point = applyMatrix(unstretch, vectorAt(mesh.positions, vertex));
    return already || Number(pins.some(({ x, y, z, radius }) => distance(point, [x, y, z]) <= radius));
  });
}

/** Zero for a skeleton with no edges. */
export function meanEdgeLength(mesh: Mesh): number {
  const { lengths } = edgesOf(mesh);
  return lengths.reduce((sum, length) => sum + length, 0) / (lengths.length || 1);
}
