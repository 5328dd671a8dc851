import { composeAffines } from '../../geometry/affine.ts';
import { InputError } from '../../input-error.ts';
import { memoize } from '../../memoize.ts';
import { chooseMeshes } from '../choose-meshes.ts';
import { ModelBuilder, type ReadModel } from '../model-builder.ts';
import type { ModelFiles } from '../model-files.ts';
import { listNames } from '../names.ts';
import { cutOff, refusePastTriangleLimit } from '../refusals.ts';
import { hasSignature } from '../signatures.ts';
import type { Surface } from '../surface.ts';
import { countGeometryTriangles, readGeometry, slotsOf, uvSetNames } from './geometry.ts';
import { FbxMaterials } from './materials.ts';
import { placeGeometries, type PlacedGeometry } from './nodes.ts';
import { FbxObjects } from './objects.ts';
import { binaryVersion, parseBinaryFbx } from './parse-binary.ts';
import { parseTextFbx } from './parse-text.ts';
import { childOf, FbxProperties, nameOf, type FbxRecord } from './record.ts';
import { sceneTransform } from './transforms.ts';

const OLDEST_VERSION = 7000;

/** Written here because three.js's loader needs a window, drops user properties and rounds differently by engine. */
export async function readFbx(bytes: Uint8Array, files: ModelFiles): Promise<ReadModel> {
  const file = parseFbx(bytes);
  const objects = new FbxObjects(file);
  const placed = placeGeometries(objects);
  const countTriangles = memoize(countGeometryTriangles);
  const usedSlots = memoize(slotsOf);
  const solid = placed.filter(({ geometry }) => countTriangles(geometry) > 0);
  noteWhatIsNotRead(
    objects,
    placed.filter(({ geometry }) => countTriangles(geometry) === 0),
    files,
  );
  const meshes = chooseMeshes(
    solid.flatMap((each) => {
      const materials = objects.under(each.node, 'Material');
      return usedSlots(each.geometry).map((slot) => {
        const record: FbxRecord | undefined = materials[slot] ?? materials[0];
        return { ...each, slot, record, material: record ? nameOf(record) : '' };
      });
    }),
    files,
  );
  let triangles = 0;
  // A node's slots follow one another.
  for (const { geometry } of meshes.filter(
    (mesh, index) => mesh.node !== meshes[index - 1]?.node || mesh.geometry !== meshes[index - 1].geometry,
  )) {
    refusePastTriangleLimit((triangles += countTriangles(geometry)));
  }

  const toScene = sceneTransform(new FbxProperties(childOf(file, 'GlobalSettings')), files);
  const materials = new FbxMaterials(file, objects, files);
  const surfaces = new Map<FbxRecord, Map<number, Surface>>();
  const builder = new ModelBuilder(files);
  for (const mesh of meshes) {
    if (!surfaces.has(mesh.geometry)) surfaces.set(mesh.geometry, readGeometry(mesh.geometry));
    const surface = surfaces.get(mesh.geometry)!.get(mesh.slot);
    if (!surface) continue;
    const draft = mesh.record && (await materials.draftOf(mesh.record, uvSetNames(mesh.geometry)));
    builder.add(mesh, surface, draft, [composeAffines(toScene, mesh.affine)]);
  }
  return builder.finish();
}

/** The version is read first, as older files are laid out in ways that would pass for damage. */
function parseFbx(bytes: Uint8Array): FbxRecord {
  const isBinary = hasSignature(bytes, 'Kaydara FBX Binary');
  const version = isBinary ? binaryVersion(bytes) : textVersion(bytes);
  if (version < OLDEST_VERSION) {
    throw new InputError(`its FBX version, ${version}, is too old. Export it as FBX 2011 or later.`);
  }
  const file = isBinary ? parseBinaryFbx(bytes) : parseTextFbx(bytes);
  const isEmpty = childOf(file, 'Connections') && !childOf(childOf(file, 'Objects'), 'Model');
  if (!isEmpty && !childOf(file, 'Connections')?.children.length) throw cutOff('it ends before its connections');
  return file;
}

/** NaN where it is not stated. A version is followed by a line break, unless the file is cut off within it. */
function textVersion(bytes: Uint8Array): number {
  const head = new TextDecoder().decode(bytes.subarray(0, 4096));
  const [, major, minor] = /^\s*; FBX (\d)\.(\d)/.exec(head) ?? [];
  return Number(/FBXVersion:\s*(\d+)\s/.exec(head)?.[1] ?? `${major}${minor}00`);
}

function noteWhatIsNotRead(objects: FbxObjects, faceless: readonly PlacedGeometry[], files: ModelFiles): void {
  if (faceless.length > 0) {
    const names = listNames(faceless.map(({ node }) => nameOf(node)));
    files.note(`what has no polygons, such as NURBS and lines, is left out: ${names}. Convert it to a mesh.`);
  }
  const has = (className: string, kind: string): boolean =>
    objects.ofClass(className).some((object) => object.values[2] === kind);
  files.noteUnread({
    animation: objects.ofClass('AnimationCurve').length > 0,
    skinning: has('Deformer', 'Skin'),
    'blend shapes': has('Deformer', 'BlendShape'),
    lights: has('Model', 'Light'),
    cameras: has('Model', 'Camera'),
  });
}
