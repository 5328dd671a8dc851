import type { Mesh, Node } from '@gltf-transform/core';
import { SphereGeometry } from 'three';
import {
  boundsAt,
  boundsCenter,
  boundsOfPoints,
  boundsSize,
  EMPTY_BOUNDS,
  unite,
  type Bounds,
} from '../../geometry/bounds.ts';
import { composePoses, invertPose, NO_ROTATION } from '../../geometry/pose.ts';
import { length, type Vec3 } from '../../geometry/vector.ts';
import { groupBy } from '../../group-by.ts';
import { PLAIN_MATERIAL } from '../../models/model-builder.ts';
import type { Model } from '../../models/model.ts';
import type { HeapSurface } from '../../structure/heap-field.ts';
import type { BakedScene, SceneObject } from '../../structure/scene.ts';
import { Structure } from '../../structure/structure.ts';
import { labelsOf } from '../export-scene.ts';
import { GltfFile } from '../gltf-file.ts';
import { GltfMeshes } from '../gltf-meshes.ts';
import { intactSurfaces, pieceSurfaces, scenerySurfaces, solidSurfaces } from '../part-surfaces.ts';
import { EXPORT_FACETS } from '../techniques/list.ts';
import { addBars, type PieceNode, type Stubs } from './bar-nodes.ts';
import { addDents } from './dent-targets.ts';
import type { GivenCell } from './heap-stages.ts';
import { heapSurfaces } from './heap-surfaces.ts';
import type { Actor, BallActor, Recording, RubbleActor } from './recording.ts';
import { TakeAnimation } from './take-animation.ts';
import { TAKE_RATE, trackFrom, type Track } from './track.ts';

/** Lumps on each triangle of a heap, and the most in a take. */
const STUDS = 2.5;
const MOST_STUDS = 12_000;

function ballModel(radius: number): Model {
  const { attributes, index } = new SphereGeometry(radius, 24, 16);
  const [positions, normals] = [attributes.position, attributes.normal].map(({ array }) => new Float32Array(array));
  return {
    meshes: [
      { path: [], properties: {}, material: 0, positions, normals, uvs: [], indices: new Uint32Array(index!.array) },
    ],
    materials: [{ ...PLAIN_MATERIAL, name: 'ball', color: [0.2, 0.2, 0.22, 1], metallic: 0.9, roughness: 0.35 }],
    images: [],
  };
}

/**
 * A recording as plain glTF. Each object is a node at its place. Parts that shared their whole fate are one child of
 * it, as is each piece of its rubble; all that moves has its origin at its middle, so that few keys describe it.
 */
export class TakeFile {
  readonly animation: TakeAnimation;
  actorCount = 0;
  /** The bars and the heaps as the take leaves them. */
  readonly lastStubs: Stubs[] = [];
  readonly lastHeaps: { readonly surface: HeapSurface<GivenCell>; readonly mesh: Mesh }[] = [];
  readonly file = new GltfFile('Take');
  readonly writer = new GltfMeshes(this.file);
  readonly structure: Structure;
  readonly recording: Recording;
  private readonly objectNodes: readonly Node[];

  constructor(scene: BakedScene, recording: Recording) {
    this.structure = new Structure(scene);
    this.recording = recording;
    this.animation = new TakeAnimation(this.file, 'Take', recording.lastFrame);
    this.objectNodes = scene.objects.map((object) =>
      this.file.node(object.id, this.file.root, object.pose).setExtras(labelsOf(object)),
    );
    scene.objects.forEach((object, index) => this.addObject(object, index));
    recording.rubble.forEach((actor, index) => this.addRubble(actor, index));
    recording.balls.forEach((actor, index) => this.addBall(actor, index));
    this.addHeaps();
  }

  write(): Promise<Uint8Array> {
    return this.file.write();
  }

  private addObject(object: SceneObject, index: number): void {
    const { recording, structure } = this;
    const asset = structure.assetOfObject(index);
    const node = this.objectNodes[index];
    const records = recording.records.get(index);
    const { isRazed, dented } = EXPORT_FACETS.get(asset.technique) ?? {};
    const dents = dented && records;
    if (!records && !structure.partsOf(index).some((part) => recording.holders.has(part))) {
      node.setMesh(this.writer.shared(`${object.asset}`, object.id, () => intactSurfaces(asset)));
      return;
    }
    if (asset.scenery) {
      const name = `${object.id}_scenery`;
      const mesh = this.writer.shared(`${object.asset} scenery`, name, () => scenerySurfaces(asset));
      const shown = trackFrom(true);
      const standing = isRazed && records?.map((entry) => !isRazed(entry));
      if (standing) shown.follow(standing, 0, Infinity);
      this.animation.show(this.file.node(name, node).setMesh(mesh), shown);
    }
    const fateOf = (row: number): string => JSON.stringify(recording.holders.get(object.firstPart + row) ?? null);
    const fates = groupBy(asset.parts.roles.keys(), fateOf);
    const pieces = new Map<number, PieceNode>();
    [...fates.values()].forEach((rows, group) => {
      const actor = recording.actorOf(recording.holders.get(object.firstPart + rows[0]));
      const piece = this.addParts(`${object.id}_piece_${group}`, index, rows, actor, dents);
      this.animation.show(piece.node, actor.shown);
      for (const row of rows) pieces.set(row, piece);
    });
    addBars(this, index, node, pieces);
  }

  private addRubble(actor: RubbleActor, number: number): void {
    const { part, shape, expires } = actor.piece;
    const [object, row] = [this.structure.objectOf[part], this.structure.rowOf(part)];
    const name = `${this.structure.scene.objects[object].id}_rubble_${number}`;
    const node = shape
      ? this.addActor(name, object, boundsOfPoints(shape.vertices), actor, (middle) =>
          this.writer.add(name, pieceSurfaces(this.structure.assetOf(part), row, shape, middle)),
        )
      : this.addParts(name, object, [row], actor).node;
    this.animation.show(node, actor.shown, actor.shown.frames.at(-1)! >= expires * TAKE_RATE - 1);
  }

  private addParts(
    name: string,
    object: number,
    rows: readonly number[],
    actor: Actor,
    dents?: Track<Float32Array | undefined>,
  ): PieceNode {
    const asset = this.structure.assetOfObject(object);
    const box = rows.reduce((all, row) => unite(all, boundsAt(asset.parts.bounds, row)), EMPTY_BOUNDS);
    const key = dents ? `dented ${object} ${rows}` : `${this.structure.scene.objects[object].asset} ${rows}`;
    const node = this.addActor(name, object, box, actor, (middle) =>
      this.writer.shared(key, name, () => solidSurfaces(asset, rows, middle)),
    );
    if (dents) addDents(this, node, { asset, rows, middle: boundsCenter(box) }, dents);
    return { node, middle: boundsCenter(box) };
  }

  /** Keys are relative to the object's node, which keeps them precise in a level far from the origin. */
  private addActor(
    name: string,
    object: number,
    box: Bounds,
    actor: Actor,
    meshAbout: (middle: Vec3) => Mesh | null,
  ): Node {
    const { pose } = this.structure.scene.objects[object];
    const middle = boundsCenter(box);
    const [rest, intoObject] = [composePoses(pose, { position: middle, rotation: NO_ROTATION }), invertPose(pose)];
    const node = this.file.node(name, this.objectNodes[object]).setMesh(meshAbout(middle));
    const local = actor.poses.map((motion) => composePoses(intoObject, composePoses(motion, rest)));
    this.animation.move(node, local, length(boundsSize(box)) / 2);
    this.actorCount++;
    return node;
  }

  /** Each shape of each tile is a node, shown until the next. Only those that last have lumps. */
  private addHeaps(): void {
    const stages = this.recording.heaps
      .tracks()
      .flatMap(({ frames, values }) =>
        values.map((surface, index) => {
          const [start, end = Infinity] = frames.slice(index, index + 2);
          return { surface, start, end, lasts: end - start > TAKE_RATE };
        }),
      )
      .filter(({ surface }) => surface.indices.length > 0);
    if (stages.length === 0) return;
    const triangles = stages.reduce((sum, { surface, lasts }) => sum + (Number(lasts) * surface.indices.length) / 3, 0);
    const studs = Math.min(MOST_STUDS / triangles, STUDS);
    const heaps = this.file.node('heaps', this.file.root);
    stages.forEach(({ surface, start, end, lasts }, number) => {
      const name = `heap_${number}`;
      const mesh = this.writer.add(name, heapSurfaces(this.structure, surface, lasts ? studs : 0));
      const shown = trackFrom(false);
      shown.set(start, true);
      if (end < Infinity) shown.set(end, false);
      else this.lastHeaps.push({ surface, mesh: mesh! });
      const node = this.file.node(name, heaps, { position: surface.origin, rotation: NO_ROTATION });
      this.animation.show(node.setMesh(mesh), shown);
    });
  }

  private addBall({ radius, poses, shown }: BallActor, number: number): void {
    const [start] = poses.values;
    const mesh = this.writer.shared(`ball ${radius}`, 'ball', () => [ballModel(radius)]);
    const node = this.file
      .node(`ball_${number}`, this.file.node(`throw_${number}`, this.file.root, start))
      .setMesh(mesh);
    this.animation.move(
      node,
      poses.map((pose) => composePoses(invertPose(start), pose)),
      radius,
    );
    this.animation.show(node, shown);
    this.actorCount++;
  }
}
