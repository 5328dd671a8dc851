import type { GLTF } from '@gltf-transform/core';
import {
  composeAffines,
  diagonal,
  IDENTITY_AFFINE,
  matrixFromRotation,
  multiplyMatrices,
  type Affine,
} from '../../geometry/affine.ts';
import { normalizeRotation } from '../../geometry/pose.ts';
import type { SourceMesh } from '../conventions.ts';
import type { ModelMesh } from '../model.ts';
import { damaged, MAX_NODE_DEPTH } from '../refusals.ts';

export interface PlacedNode extends Pick<ModelMesh, 'path' | 'properties'> {
  readonly affine: Affine;
  readonly unseen?: SourceMesh['unseen'];
}

/** The file's nodes, by index, each placed in the scene's space. */
export function placeNodes({ nodes = [], meshes = [], scenes = [], scene = 0 }: GLTF.IGLTF): Map<number, PlacedNode> {
  const placed = new Map<number, PlacedNode>();
  const visit = (index: number, parent: PlacedNode, inherited: PlacedNode['properties']): void => {
    const node = nodes[index];
    if (!node) throw damaged(`node ${index} is missing`);
    // Another scene may share nodes with the default one.
    if (placed.has(index) && parent.unseen === 'elsewhere') return;
    if (placed.has(index)) throw damaged(`node ${index} has two parents, or lies inside itself`);
    if (parent.path.length >= MAX_NODE_DEPTH) throw damaged(`its nodes lie more than ${MAX_NODE_DEPTH} deep`);
    const mesh = node.mesh === undefined ? undefined : meshes[node.mesh];
    const visibility = node.extensions?.KHR_node_visibility as { visible?: boolean } | undefined;
    const local = node.matrix
      ? affineFromColumns(node.matrix)
      : affineFromTrs(node.translation, node.rotation, node.scale);
    const self: PlacedNode = {
      path: [...parent.path, String(node.name ?? mesh?.name ?? '')],
      properties: { ...inherited, ...propertiesOf(mesh?.extras), ...propertiesOf(node.extras) },
      affine: composeAffines(parent.affine, local),
      unseen: parent.unseen ?? (visibility?.visible === false ? 'hidden' : undefined),
    };
    placed.set(index, self);
    for (const child of node.children ?? []) visit(child, self, mesh ? {} : self.properties);
  };
  const children = new Set(nodes.flatMap((node) => node.children ?? []));
  const roots = scenes[scene]?.nodes ?? [...nodes.keys()].filter((index) => !children.has(index));
  for (const root of new Set(roots)) visit(root, { path: [], properties: {}, affine: IDENTITY_AFFINE }, {});
  for (const root of nodes.keys()) {
    if (children.has(root) || placed.has(root)) continue;
    visit(root, { path: [], properties: {}, affine: IDENTITY_AFFINE, unseen: 'elsewhere' }, {});
  }
  return placed;
}

export function affineFromColumns(m: ArrayLike<number>): Affine {
  return {
    linear: [
      [m[0], m[1], m[2]],
      [m[4], m[5], m[6]],
      [m[8], m[9], m[10]],
    ],
    offset: [m[12], m[13], m[14]],
  };
}

export function affineFromTrs(t: number[] = [0, 0, 0], r: number[] = [0, 0, 0, 1], s: number[] = [1, 1, 1]): Affine {
  const turn = matrixFromRotation(normalizeRotation([r[0], r[1], r[2], r[3]]));
  return { linear: multiplyMatrices(turn, diagonal([s[0], s[1], s[2]])), offset: [t[0], t[1], t[2]] };
}

function propertiesOf(extras: unknown): ModelMesh['properties'] {
  if (typeof extras === 'string') return { extras };
  const isPlain = (value: unknown): boolean => ['string', 'number', 'boolean'].includes(typeof value);
  return Object.fromEntries(Object.entries(extras ?? {}).filter(([, value]) => isPlain(value)));
}
