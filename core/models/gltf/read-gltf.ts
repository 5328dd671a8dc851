import type { Mesh, Node } from '@gltf-transform/core';
import type { InstancedMesh } from '@gltf-transform/extensions';
import { composeAffines, IDENTITY_AFFINE, type Affine } from '../../geometry/affine.ts';
import { ModelBuilder } from '../model-builder.ts';
import type { ModelFiles } from '../model-files.ts';
import type { Model } from '../model.ts';
import { refusePastTriangleLimit } from '../refusals.ts';
import { joinSurfaces, type Surface } from '../surface.ts';
import { transformMesh } from '../transform-model.ts';
import { openContainer, readBuffers } from './container.ts';
import { decodeGeometry, refuseUnknownExtensions } from './decode.ts';
import { readMaterials } from './materials.ts';
import { affineFromColumns, affineFromTrs, placeNodes } from './nodes.ts';
import { readPrimitive } from './primitive.ts';
import { checkDeclaredSizes } from './sizes.ts';

export async function readGltf(bytes: Uint8Array, files: ModelFiles): Promise<Model> {
  const container = openContainer(bytes);
  const { json } = container;
  refuseUnknownExtensions(json);
  const placed = placeNodes(json);
  const shown = [...placed.keys()].filter(
    (index) => placed.get(index)!.visible && json.nodes![index].mesh !== undefined,
  );
  checkDeclaredSizes(json, shown);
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

  const builder = new ModelBuilder();
  const surfaces = new Map<Mesh, (Surface | undefined)[]>();
  for (const index of shown) {
    const mesh = nodes[index].getMesh()!;
    if (!surfaces.has(mesh)) surfaces.set(mesh, mesh.listPrimitives().map(readPrimitive));
    const affine = affineOf(index);
    const copies = instancesOf(nodes[index]).map((instance) => composeAffines(affine, instance));
    for (const [primitive, surface] of surfaces.get(mesh)!.entries()) {
      if (!surface) {
        files.warn('its points and lines are left out, as only triangles are used.');
        continue;
      }
      refusePastTriangleLimit((copies.length * surface.indices.length) / 3);
      const { material = -1 } = json.meshes![json.nodes![index].mesh!].primitives[primitive];
      builder.add(
        placed.get(index)!,
        joinSurfaces(copies.map((copy) => transformMesh(surface, copy))),
        materials[material],
      );
    }
  }
  return builder.finish();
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
