import { joinMeshes, type Mesh } from '../../geometry/mesh/mesh.ts';
import { groupBy } from '../../group-by.ts';
import { skeletonTarget } from '../../models/conventions.ts';
import type { Guide, Model, ModelMesh } from '../../models/model.ts';
import { plainName } from '../../models/names.ts';

/** A model's meshes, sorted by CryEngine's naming convention. */
export interface Rig {
  readonly drawn: readonly ModelMesh[];
  readonly skeletons: readonly NamedSkeleton[];
  readonly proxies: readonly ModelMesh[];
  /** One for each node. */
  readonly shells: readonly Mesh[];
}

export interface NamedSkeleton {
  /** Of the node that it moves, in lower case. */
  readonly target: string;
  readonly mesh: Mesh;
  readonly properties: ModelMesh['properties'];
}

export function readRig({ meshes }: Model): Rig {
  const guides = (guide: Guide): ModelMesh[] => meshes.filter((mesh) => mesh.guide === guide);
  const skeletons = groupBy(guides('skeleton'), ({ path }) => skeletonTarget(path)!);
  const shells = groupBy(guides('shell'), ({ path }) => path.join('/'));
  return {
    drawn: meshes.filter((mesh) => !mesh.guide),
    skeletons: Array.from(skeletons, ([target, own]) => ({
      target,
      mesh: joinMeshes(own),
      properties: own[0].properties,
    })),
    proxies: guides('proxy'),
    shells: Array.from(shells.values(), joinMeshes),
  };
}

/** Whether it is the skeleton of the node that has this name. */
export function isSkeletonOf({ target }: NamedSkeleton, name: string): boolean {
  return plainName(name).toLowerCase() === target;
}
