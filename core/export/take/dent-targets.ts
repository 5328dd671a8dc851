import type { Node } from '@gltf-transform/core';
import type { Vec3 } from '../../geometry/vector.ts';
import type { ModelMesh } from '../../models/model.ts';
import type { Asset } from '../../structure/asset.ts';
import type { GltfFile } from '../gltf-file.ts';
import { solidSurfaces } from '../part-surfaces.ts';
import { EXPORT_FACETS } from '../techniques/list.ts';
import { TAKE_TOLERANCE, type TakeAnimation } from './take-animation.ts';
import { reduceKeys, trackFrom, type Track } from './track.ts';

/** An entry in the damage record, in metres; undefined for no dent. */
type Offsets = Float32Array | undefined;

/** Each is a whole copy of the mesh. An object that is dented more often blends across several dents. */
const MOST_TARGETS = 64;

function dentMiss(from: Offsets, to: Offsets, share: number, offsets: Offsets): number {
  let most = 0;
  for (let i = 0; i < (offsets ?? from ?? to ?? []).length; i++) {
    const blend = (from?.[i] ?? 0) * (1 - share) + (to?.[i] ?? 0) * share;
    most = Math.max(most, Math.abs(blend - (offsets?.[i] ?? 0)));
  }
  return most;
}

function keyDents(dents: Track<Offsets>, tolerance: number): { keys: Track<Offsets>; shapes: Float32Array[] } {
  const keys = reduceKeys(dents, (...blend) => dentMiss(...blend) / tolerance);
  const shapes = [...new Set(keys.values)].filter((offsets) => offsets !== undefined);
  return shapes.length > MOST_TARGETS ? keyDents(dents, 2 * tolerance) : { keys, shapes };
}

/** Gives a node that shows `solidSurfaces` a morph target for each stage of its dents, and animates them. */
export function addDents(
  { file, animation }: { file: GltfFile; animation: TakeAnimation },
  node: Node,
  { asset, rows, middle }: { asset: Asset; rows: readonly number[]; middle: Vec3 },
  records: Track<Offsets>,
): void {
  const dents = trackFrom<Offsets>(undefined);
  dents.follow(records, 0, Infinity);
  const { keys, shapes } = keyDents(dents, TAKE_TOLERANCE / 2);
  if (shapes.length === 0) return;

  const surfaces = (offsets?: Float32Array): ModelMesh[] => {
    const dented = offsets ? EXPORT_FACETS.get(asset.technique)!.dented!(asset, offsets) : [];
    const meshes = asset.partModel!.meshes.map((mesh, index) => ({ ...mesh, ...dented[index] }));
    const models = solidSurfaces({ ...asset, partModel: { ...asset.partModel!, meshes } }, rows, middle);
    return models.flatMap((model) => model.meshes).filter(({ indices }) => indices.length);
  };
  const rest = surfaces();
  const mesh = node.getMesh()!;
  shapes.forEach((offsets, shape) => {
    surfaces(offsets).forEach((dented, index) => {
      const change = (name: 'positions' | 'normals') =>
        file.accessor(
          dented[name].map((value, i) => value - rest[index][name][i]),
          'VEC3',
          `moved ${name}`,
        );
      const target = file.document.createPrimitiveTarget(`dent_${shape}`);
      mesh
        .listPrimitives()
        [index].addTarget(
          target.setAttribute('POSITION', change('positions')).setAttribute('NORMAL', change('normals')),
        );
    });
  });
  mesh.setWeights(shapes.map(() => 0));
  const weights = keys.values.flatMap((offsets) => shapes.map((shape) => Number(shape === offsets)));
  animation.channel(node, 'weights', keys.frames, weights);
}
