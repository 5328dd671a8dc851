import { joinMeshes, type Mesh } from '../../geometry/mesh/mesh.ts';
import { skeletonTarget } from '../../models/conventions.ts';
import type { Model, ModelMesh } from '../../models/model.ts';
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
  const drawn: ModelMesh[] = [];
  const proxies: ModelMesh[] = [];
  const skeletons = new Map<string, ModelMesh[]>();
  const shells = new Map<string, ModelMesh[]>();
  const file = (groups: Map<string, ModelMesh[]>, key: string, mesh: ModelMesh): void => {
    if (!groups.get(key)?.push(mesh)) groups.set(key, [mesh]);
  };
  for (const mesh of meshes) {
    if (mesh.guide === 'shell') file(shells, mesh.path.join('/'), mesh);
    else if (mesh.guide === 'skeleton') file(skeletons, skeletonTarget(mesh.path)!, mesh);
    else (mesh.guide ? proxies : drawn).push(mesh);
  }
  return {
    drawn,
    skeletons: Array.from(skeletons, ([target, own]) => ({
      target,
      mesh: joinMeshes(own),
      properties: own[0].properties,
    })),
    proxies,
    shells: Array.from(shells.values(), joinMeshes),
  };
}

export function isTargetOf(skeleton: NamedSkeleton, mesh: ModelMesh): boolean {
  return mesh.path.some((name) => plainName(name).toLowerCase() === skeleton.target);
}
