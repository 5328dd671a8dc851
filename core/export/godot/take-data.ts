import type { Mesh } from '@gltf-transform/core';
import { applyPose, type Pose } from '../../geometry/pose.ts';
import { distance, vectorAt, type Vec3 } from '../../geometry/vector.ts';
import { STANDING } from '../../structure/holders.ts';
import type { TakeFile } from '../take/take-file.ts';
import { TAKE_RATE, type Track } from '../take/track.ts';
import { EXPORT_FACETS } from '../techniques/list.ts';
import { clockwise } from './mesh-arrays.ts';
import { transform3d, vector3, vector3s, type Variant } from './variant.ts';

/** An island that ends a take faster than this, in m/s, has not come to rest. */
const MOVING_SPEED = 0.3;

function isMoving({ frames, values }: Track<Pose>, point: Vec3, lastFrame: number): boolean {
  if (frames.at(-1)! < lastFrame || frames.length < 2) return false;
  const [before, last] = values.slice(-2).map((pose) => applyPose(pose, point));
  return distance(before, last) * TAKE_RATE > MOVING_SPEED;
}

/** For the add-on's `heaps.gd`. What is walked on is the smooth surface, without the lumps that are drawn on it. */
function heapsData({ lastHeaps }: TakeFile, meshes: ReadonlyMap<Mesh, number>): Variant[] {
  return lastHeaps.map(({ mesh, surface: { origin, positions, indices, cells } }) => ({
    mesh: meshes.get(mesh),
    origin: vector3(origin),
    faces: vector3s([...clockwise(indices)].flatMap((vertex) => vectorAt(positions, vertex))),
    givers: Int32Array.from(new Set(cells.map(({ object }) => object))),
  }));
}

/** How a take leaves the level, so that the ruin is live again once the take has played. */
export function takeData(film: TakeFile): Variant {
  const { structure, recording } = film;
  const { scene } = structure;
  const holders = new Int32Array(scene.partCount).fill(STANDING);
  const islands = new Map<number, number>();
  const poses: Variant[] = [];
  const moving: number[] = [];
  for (const [part, track] of recording.holders) {
    const holder = track.values.at(-1)!;
    if (holder >= 0 && !islands.has(holder)) {
      const motion = recording.actorOf(track).poses;
      if (isMoving(motion, structure.centroidOf(part), recording.lastFrame)) moving.push(poses.length);
      islands.set(holder, poses.push(transform3d(motion.values.at(-1)!)) - 1);
    }
    holders[part] = islands.get(holder) ?? holder;
  }
  const ends = [...recording.records].flatMap(([object, { values }]) => {
    const [entry, { technique }] = [values.at(-1), scene.assets[scene.objects[object].asset]];
    return entry ? { object, entry, technique } : [];
  });
  const own = [...EXPORT_FACETS].map(([name, facet]) =>
    facet.godotTake?.(ends.filter((end) => end.technique === name)),
  );
  const meshes = new Map(
    film.file.document
      .getRoot()
      .listMeshes()
      .map((mesh, index) => [mesh, index]),
  );
  const stubs = film.lastStubs.map(({ object, rows, middle, mesh }) => ({
    object,
    rows: Int32Array.from(rows),
    middle: vector3(middle),
    mesh: meshes.get(mesh),
  }));
  return Object.assign(
    {
      holders,
      poses,
      moving: Int32Array.from(moving),
      hinges: Int32Array.from(recording.joints),
      heaps: heapsData(film, meshes),
      stubs,
    },
    ...own,
  );
}
