import { composeAffines, IDENTITY_AFFINE, type Affine } from '../../geometry/affine.ts';
import { InputError } from '../../input-error.ts';
import { ModelBuilder } from '../model-builder.ts';
import type { ModelFiles } from '../model-files.ts';
import type { Model, ModelMesh } from '../model.ts';
import { cutOff, damaged, MAX_NODE_DEPTH, refusePastTriangleLimit } from '../refusals.ts';
import { hasSignature } from '../signatures.ts';
import type { Surface } from '../surface.ts';
import { transformMesh } from '../transform-model.ts';
import { countGeometryTriangles, readGeometry } from './geometry.ts';
import { FbxMaterials } from './materials.ts';
import { FbxObjects } from './objects.ts';
import { parseBinaryFbx } from './parse-binary.ts';
import { parseTextFbx } from './parse-text.ts';
import { childOf, FbxProperties, nameOf, type FbxRecord } from './record.ts';
import { geometricTransform, nodeFrame, sceneTransform, type NodeFrame } from './transforms.ts';

const OLDEST_VERSION = 7000;

interface PlacedGeometry extends Pick<ModelMesh, 'path' | 'properties'> {
  readonly node: FbxRecord;
  readonly geometry: FbxRecord;
  readonly affine: Affine;
}

/** Written here because three.js's loader needs a window, drops user properties and rounds differently by engine. */
export async function readFbx(bytes: Uint8Array, files: ModelFiles): Promise<Model> {
  const file = hasSignature(bytes, 'Kaydara FBX Binary') ? parseBinaryFbx(bytes) : parseTextFbx(bytes);
  const version = Number(childOf(childOf(file, 'FBXHeaderExtension'), 'FBXVersion')?.values[0]);
  if (version < OLDEST_VERSION)
    throw new InputError(`its FBX version, ${version}, is too old. Export it as FBX 2011 or later.`);
  if (!childOf(file, 'Connections')?.children.length) throw cutOff('it ends before its connections');

  const objects = new FbxObjects(file);
  const placed = placeGeometries(objects);
  let triangles = 0;
  for (const { geometry } of placed) refusePastTriangleLimit((triangles += countGeometryTriangles(geometry)));

  const toScene = sceneTransform(new FbxProperties(childOf(file, 'GlobalSettings')));
  const materials = new FbxMaterials(file, objects, files);
  const surfaces = new Map<FbxRecord, Map<number, Surface>>();
  const builder = new ModelBuilder();
  for (const mesh of placed) {
    if (!surfaces.has(mesh.geometry)) surfaces.set(mesh.geometry, readGeometry(mesh.geometry));
    const slots = objects.under(mesh.node, 'Material');
    for (const [slot, surface] of surfaces.get(mesh.geometry)!) {
      const material = slots[slot] ?? slots[0];
      const draft = material && (await materials.draftOf(material));
      builder.add(mesh, transformMesh(surface, composeAffines(toScene, mesh.affine)), draft);
    }
  }
  return builder.finish();
}

function placeGeometries(objects: FbxObjects): PlacedGeometry[] {
  const placed: PlacedGeometry[] = [];
  const seen = new Set<FbxRecord>();
  const visit = (parent: FbxRecord, parentFrame: NodeFrame, group: Pick<ModelMesh, 'path' | 'properties'>): void => {
    if (group.path.length >= MAX_NODE_DEPTH) throw damaged(`its nodes lie more than ${MAX_NODE_DEPTH} deep`);
    for (const node of objects.under(parent, 'Model')) {
      if (seen.has(node)) continue;
      seen.add(node);
      const properties = objects.propertiesOf(node);
      const frame = nodeFrame(properties, parentFrame);
      const path = [...group.path, nameOf(node)];
      const affine = composeAffines(frame.affine, geometricTransform(properties));
      const added = { ...group.properties, ...properties.userDefined() };
      const geometries = objects.under(node, 'Geometry');
      for (const geometry of geometries) placed.push({ node, geometry, affine, path, properties: added });
      visit(node, frame, { path, properties: geometries.length > 0 ? {} : added });
    }
  };
  visit(objects.root, { affine: IDENTITY_AFFINE, ownScale: [1, 1, 1] }, { path: [], properties: {} });
  return placed;
}
