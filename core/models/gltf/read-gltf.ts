import type { GLTF, Node } from '@gltf-transform/core';
import type { InstancedMesh } from '@gltf-transform/extensions';
import { composeAffines, IDENTITY_AFFINE, type Affine } from '../../geometry/affine.ts';
import { chooseMeshes } from '../choose-meshes.ts';
import type { SourceMesh } from '../conventions.ts';
import { ModelBuilder, type ReadModel } from '../model-builder.ts';
import type { ModelFiles } from '../model-files.ts';
import { listNames } from '../names.ts';
import { damaged } from '../refusals.ts';
import type { Surface } from '../surface.ts';
import { openContainer, readBuffers } from './container.ts';
import { decodeGeometry, refuseUnknownExtensions, unreadExtensions } from './decode.ts';
import { noteMaterial, readMaterials } from './materials.ts';
import { affineFromColumns, affineFromTrs, placeNodes, type PlacedNode } from './nodes.ts';
import { readPrimitive } from './primitive.ts';
import { checkDeclaredSizes } from './sizes.ts';

export async function readGltf(bytes: Uint8Array, files: ModelFiles): Promise<ReadModel> {
  const container = openContainer(bytes);
  const { json } = container;
  refuseUnknownExtensions(json);
  const placed = placeNodes(json);
  const meshes = chooseMeshes(primitivesOf(json, placed), files);
  checkDeclaredSizes(json, [...new Set(meshes.map(({ node }) => node))]);
  noteWhatIsNotRead(json, files);
  const buffers = await readBuffers(container, files);
  const materials = await readMaterials(json, buffers, files);
  const nodes = (await decodeGeometry(json, buffers)).getRoot().listNodes();

  /** A skinned mesh ignores its own node. In the bind pose, every joint puts it in the same place. */
  const affineOf = (index: number): Affine => {
    const skin = nodes[index].getSkin();
    const joint = skin && placed.get(nodes.indexOf(skin.listJoints()[0]));
    if (!joint) return placed.get(index)!.affine;
    const unbind = skin.getInverseBindMatrices()?.getElement(0, [] as number[]);
    return composeAffines(joint.affine, unbind ? affineFromColumns(unbind) : IDENTITY_AFFINE);
  };

  const builder = new ModelBuilder(files);
  const surfaces = new Map<string, Surface | undefined>();
  for (const mesh of meshes) {
    const node = json.nodes![mesh.node];
    const { weights = json.meshes![node.mesh!].weights ?? [] } = node;
    const key = [node.mesh, mesh.primitive, weights].join();
    const primitive = nodes[mesh.node].getMesh()!.listPrimitives()[mesh.primitive];
    if (!surfaces.has(key)) surfaces.set(key, readPrimitive(primitive, weights));
    const surface = surfaces.get(key);
    if (!surface) {
      files.note('its points and lines are left out, as only triangles are used.');
      continue;
    }
    if (materials[mesh.materialIndex]) noteMaterial(json.materials![mesh.materialIndex], files);
    const affine = affineOf(mesh.node);
    const copies = instancesOf(nodes[mesh.node]).map((instance) => composeAffines(affine, instance));
    builder.add(mesh, surface, materials[mesh.materialIndex], copies);
  }
  return builder.finish();
}

interface PlacedPrimitive extends PlacedNode, SourceMesh {
  readonly node: number;
  readonly primitive: number;
  readonly materialIndex: number;
}

function primitivesOf(json: GLTF.IGLTF, placed: ReadonlyMap<number, PlacedNode>): PlacedPrimitive[] {
  return [...placed].flatMap(([node, place]) => {
    const { mesh } = json.nodes![node];
    if (mesh === undefined) return [];
    if (!json.meshes?.[mesh]) throw damaged('a node uses a mesh that is missing');
    return json.meshes[mesh].primitives.map(({ material: materialIndex = -1 }, primitive) => {
      const material = String(json.materials?.[materialIndex]?.name ?? '');
      return { ...place, node, primitive, materialIndex, material };
    });
  });
}

function noteWhatIsNotRead(json: GLTF.IGLTF, files: ModelFiles): void {
  const extensions = unreadExtensions(json);
  if (extensions.length > 0) files.note(`it is read without ${listNames(extensions)}.`);
  files.noteUnread({
    animation: json.animations?.length,
    skinning: json.skins?.length,
    lights: json.extensions?.KHR_lights_punctual,
    cameras: json.cameras?.length,
  });
}

function instancesOf(node: Node): Affine[] {
  const instancing = node.getExtension<InstancedMesh>('EXT_mesh_gpu_instancing');
  const count = instancing?.listAttributes()[0]?.getCount();
  if (!instancing || !count) return [IDENTITY_AFFINE];
  return Array.from({ length: count }, (_, row) => {
    const valueOf = (name: string): number[] | undefined =>
      instancing.getAttribute(name)?.getElement(row, [] as number[]);
    return affineFromTrs(valueOf('TRANSLATION'), valueOf('ROTATION'), valueOf('SCALE'));
  });
}
