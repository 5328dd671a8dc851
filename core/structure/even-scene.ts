import type { Pose } from '../geometry/pose.ts';
import type { Vec3 } from '../geometry/vector.ts';
import type { Asset } from './asset.ts';
import { like } from './excerpt.ts';
import type { BakedScene } from './scene.ts';

/**
 * An equal scene, for one that was parsed or cloned. There V8 may keep each number of a vector in a box of its own, and
 * any compiled function that meets one such vector goes on to box all the others. Assets get the same keys, too.
 */
export function evenScene(scene: BakedScene): BakedScene {
  return like(scene, {
    assets: scene.assets.map(evenAsset),
    objects: scene.objects.map((object) =>
      like(object, {
        pose: plainPose(object.pose),
        bounds: { min: plain(object.bounds.min), max: plain(object.bounds.max) },
      }),
    ),
    entities: scene.entities.map((entity) =>
      like(entity, { pose: plainPose(entity.pose), scale: plain(entity.scale), fields: plainTree(entity.fields) }),
    ),
  });
}

const plain = (vector: Vec3): Vec3 => [vector[0], vector[1], vector[2]];

/** The same for every vector in a tree of plain values. */
function plainTree<Value>(value: Value): Value {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return value;
  if (!Array.isArray(value))
    return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, plainTree(each)])) as Value;
  const isVector = value.length === 3 && value.every((each) => typeof each === 'number');
  return (isVector ? plain(value as unknown as Vec3) : value.map(plainTree)) as Value;
}

function plainPose({ position, rotation }: Pose): Pose {
  return { position: plain(position), rotation: [rotation[0], rotation[1], rotation[2], rotation[3]] };
}

function evenAsset(asset: Asset): { [Key in keyof Required<Asset>]: Asset[Key] } {
  const { technique, materials, parts, hulls, bonds, solids, solidHulls, curve } = asset;
  const { reach, scenery, heightField, partModel, triangles, data } = asset;
  // prettier-ignore
  return {
    technique, materials, parts, hulls, bonds, solids, solidHulls, curve,
    reach, scenery, heightField: plainTree(heightField), partModel, triangles, data: plainTree(data),
  };
}
