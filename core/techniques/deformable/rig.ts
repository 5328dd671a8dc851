import { joinMeshes, type Mesh } from '../../geometry/mesh/mesh.ts';
import type { Model, ModelMesh } from '../../models/model.ts';

const SKELETON = /^skeleton_/i;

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

export function readRig({ meshes, materials }: Model): Rig {
  const drawn: ModelMesh[] = [];
  const proxies: ModelMesh[] = [];
  const skeletons = new Map<string, ModelMesh[]>();
  const shells = new Map<string, ModelMesh[]>();
  const file = (groups: Map<string, ModelMesh[]>, key: string, mesh: ModelMesh): void => {
    if (!groups.get(key)?.push(mesh)) groups.set(key, [mesh]);
  };
  for (const mesh of meshes) {
    const name = mesh.path.at(-1) ?? '';
    // Maya puts the name on a group above the mesh.
    const skeleton = mesh.path.findLast((each) => SKELETON.test(each));
    if (/^shell/i.test(name)) file(shells, mesh.path.join('/'), mesh);
    else if (/^(\$physics_)?proxy/i.test(name)) proxies.push(mesh);
    else if (skeleton) file(skeletons, skeleton.replace(SKELETON, '').toLowerCase(), mesh);
    else if (/no[\s_]?draw/i.test(materials[mesh.material].name)) proxies.push(mesh);
    else drawn.push(mesh);
  }
  // A model of a sea shell follows no convention.
  if (drawn.length === 0) return { drawn: meshes, skeletons: [], proxies: [], shells: [] };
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
  return mesh.path.some((name) => name.toLowerCase() === skeleton.target);
}
