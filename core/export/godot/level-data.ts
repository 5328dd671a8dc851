import { pacer, type BakeControls } from '../../bake/pacer.ts';
import { baseCentredBounds, unite } from '../../geometry/bounds.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import type { Model } from '../../models/model.ts';
import { GROUND } from '../../structure/bonds.ts';
import { footingsOn, neighboursOf } from '../../structure/footings.ts';
import type { BakedScene, SceneEntity } from '../../structure/scene.ts';
import { Structure } from '../../structure/structure.ts';
import { supportDepths } from '../../structure/support.ts';
import { labelsOf } from '../export-scene.ts';
import { GltfFile } from '../gltf-file.ts';
import { GltfMeshes } from '../gltf-meshes.ts';
import { intactSurfaces, scenerySurfaces } from '../part-surfaces.ts';
import { assetData } from './asset-data.ts';
import { hingesData } from './hinge-data.ts';
import type { MaterialIndex } from './mesh-arrays.ts';
import { cutsData } from './rubble-data.ts';
import { aabb, transform3d, type Variant } from './variant.ts';

/** As `FORMAT` in the add-on's `baked_level.gd`. */
const FORMAT = 1;

/** The fields of the add-on's `structure.gd`. */
function structureData(structure: Structure): Variant {
  const depths = supportDepths(structure);
  const parts = [...depths.keys()];
  // The bond that leads most steeply to the ground comes last, so that a search for support tries it first.
  for (const part of parts) {
    const depthAcross = (bond: number): number => depths[structure.across(bond, part)] ?? GROUND;
    structure.bondsOf(part).sort((a, b) => depthAcross(b) - depthAcross(a) || a - b);
  }
  return {
    object_of: structure.objectOf,
    traits: structure.traits,
    bedrock: structure.bedrock,
    unbreakable: Uint8Array.from(parts, (part) => Number(structure.isUnbreakable(part))),
    strengths: Float64Array.from(parts, (part) => structure.strengthOf(part)),
    depths,
    bond_a: structure.bondA,
    bond_b: structure.bondB,
    bond_kinds: structure.bondKinds,
    bond_starts: structure.bondStarts,
    bonds_of_parts: structure.bondsOfParts,
  };
}

/** The bonds that go with an object's scenery. That of a model with no parts never goes. */
function footingsOnScenery(structure: Structure, base: number): Int32Array {
  const { scenery, parts } = structure.assetOfObject(base);
  const near = scenery && parts.count > 0 ? neighboursOf(structure, base) : [];
  return Int32Array.from(near.flatMap((object) => footingsOn(structure, object, base)));
}

function entityFields({ kind, fields, scale }: SceneEntity): Record<string, Variant> {
  const stretch = scale.map(Math.abs);
  if (kind === 'charge') return { ...fields, radius: (fields.radius as number) * Math.max(...stretch) };
  if (kind === 'marker') return { role: fields.role as string };
  if (kind !== 'trigger') return {};
  const [x, y, z] = fields.size as Vec3;
  const box = baseCentredBounds([x * stretch[0], y * scale[1], z * stretch[2]]);
  return { signal: String(fields.signal), box: aabb(box) };
}

/** The intact level as a GLB, which also holds every material, and all else that the add-on needs. */
export async function levelData(
  scene: BakedScene,
  controls: BakeControls,
): Promise<{ glb: Uint8Array; data: Record<string, Variant> }> {
  const pace = pacer(controls);
  const file = new GltfFile('Level');
  const writer = new GltfMeshes(file);
  const root = file.document.getRoot();
  const indexOf: MaterialIndex = ({ materials, images }, index) => {
    const material = writer.material(materials[index], images);
    return root.listMaterials().indexOf(material);
  };
  let meshCount = 0;
  const addMesh = (models: readonly Model[]): number => (writer.add(`mesh_${meshCount}`, models) ? meshCount++ : -1);

  const assets = [];
  for (const asset of scene.assets) {
    const meshes = {
      intact_mesh: addMesh(intactSurfaces(asset)),
      scenery_mesh: addMesh(scenerySurfaces(asset)),
    };
    assets.push({ ...meshes, ...assetData(asset, indexOf) });
    await pace(assets.length / scene.assets.length);
  }
  const meshes = root.listMeshes();
  for (const object of scene.objects) {
    const mesh = meshes[assets[object.asset].intact_mesh] ?? null;
    file.node(object.id, file.root, object.pose).setMesh(mesh).setExtras(labelsOf(object));
  }
  if (meshCount === 0) file.buffer.dispose();

  const { seed, groundPlane, rubble } = scene.settings;
  const labels = [
    ...scene.objects.map((object) => ({ of: object, own: {} })),
    ...scene.entities.map((entity) => ({ of: entity, own: entityFields(entity) })),
  ].map(({ of, own }) => ({ ...own, ...labelsOf(of), id: of.id, transform: transform3d(of.pose) }) as Variant);
  const structure = new Structure(scene);
  const data = {
    format: FORMAT,
    seed,
    bounds: scene.objects.length ? aabb(scene.objects.map(({ bounds }) => bounds).reduce(unite)) : undefined,
    ground_plane: groundPlane,
    rubble: { budget: rubble.max, seconds: rubble.seconds, blast_seconds: rubble.blastSeconds, piles: rubble.piles },
    cuts: cutsData(),
    structure: structureData(structure),
    assets,
    objects: scene.objects.map(({ id, asset, pose, firstPart, unbreakable, toughness }, object) => ({
      id,
      asset_index: asset,
      pose: transform3d(pose),
      first_part: firstPart,
      unbreakable,
      toughness,
      footings: footingsOnScenery(structure, object),
    })),
    hinges: hingesData(structure),
    labels,
  };
  return { glb: await file.write(), data };
}
