import type { Mesh, Node } from '@gltf-transform/core';
import { normalizeRotation, type Pose } from '../../geometry/pose.ts';
import { distance, lerp, subtract, ZERO, type Vec3 } from '../../geometry/vector.ts';
import { groupBy } from '../../group-by.ts';
import { BAR_RADIUS } from '../../looks/reinforcement.ts';
import type { Structure } from '../../structure/structure.ts';
import type { GltfFile } from '../gltf-file.ts';
import type { GltfMeshes } from '../gltf-meshes.ts';
import { EXPORT_FACETS } from '../techniques/list.ts';
import { barModel } from './bar-model.ts';
import { cageTracks, stubTracks } from './bar-tracks.ts';
import type { Recording } from './recording.ts';
import type { TakeAnimation } from './take-animation.ts';

/** A bar that bends is a chain of so many straight rods. */
const RODS = 4;

/** Bars that stick out of some parts of reinforced concrete. Their mesh lies about `middle`, in asset space. */
export interface Stubs {
  readonly object: number;
  readonly rows: readonly number[];
  readonly middle: Vec3;
  readonly mesh: Mesh;
}

interface Take {
  readonly file: GltfFile;
  readonly writer: GltfMeshes;
  readonly animation: TakeAnimation;
  readonly structure: Structure;
  readonly recording: Recording;
  readonly lastStubs: Stubs[];
}

/** A node that shows some parts, and the point of asset space that is its origin. */
export interface PieceNode {
  readonly node: Node;
  readonly middle: Vec3;
}

function pointAlong(points: readonly Vec3[], share: number): Vec3 {
  const place = share * (points.length - 1);
  const before = Math.min(Math.floor(place), points.length - 2);
  return lerp(points[before], points[before + 1], place - before);
}

/** It takes the y axis to the line between two points, by the shortest turn. */
function rodPose([from, to]: readonly Vec3[]): Pose {
  const [x, y, z] = subtract(to, from);
  const w = distance(from, to) + y;
  return { position: from, rotation: w > 1e-9 ? normalizeRotation([z, 0, -x, w]) : [1, 0, 0, 0] };
}

/** Gives a damaged object its rebar. A bar that keeps its shape is a child of its piece, and so needs no keys to move. */
export function addBars(take: Take, object: number, parent: Node, pieces: ReadonlyMap<number, PieceNode>): void {
  const { file, writer, animation, structure, recording } = take;
  const asset = structure.assetOfObject(object);
  const cage = EXPORT_FACETS.get(asset.technique)?.cage?.(asset);
  const radius = cage?.barRadius ?? BAR_RADIUS;
  const { rigid, bending } = cage
    ? cageTracks(structure, recording, object, cage)
    : stubTracks(structure, recording, object);
  let count = 0;
  const nextName = (): string => `${structure.scene.objects[object].id}_rebar_${count++}`;

  for (const [piece, own] of groupBy(rigid, ({ row }) => (row === undefined ? undefined : pieces.get(row)))) {
    for (const bars of groupBy(own, ({ shown }) => JSON.stringify(shown)).values()) {
      const name = nextName();
      const model = barModel(
        bars.map(({ points }) => points),
        radius,
        piece?.middle ?? ZERO,
      );
      const [mesh, { shown }] = [writer.add(name, [model])!, bars[0]];
      animation.show(file.node(name, piece?.node ?? parent).setMesh(mesh), shown);
      if (!cage && shown.values.at(-1))
        take.lastStubs.push({ object, rows: [...new Set(bars.map(({ row }) => row!))], middle: piece!.middle, mesh });
    }
  }
  for (const { points, shown } of bending) {
    const name = nextName();
    const chain = file.node(name, parent);
    const mesh = writer.shared(`rod ${radius}`, 'rod', () => [barModel([[ZERO, [0, 1, 0]]], radius, ZERO)]);
    animation.show(chain, shown);
    for (let rod = 0; rod < RODS; rod++) {
      const ends = points.map((line) => [rod, rod + 1].map((end) => pointAlong(line, end / RODS)));
      const lengths = ends.map(([from, to]) => distance(from, to) + radius / 2);
      const node = file.node(`${name}_${rod}`, chain).setMesh(mesh);
      animation.move(node, ends.map(rodPose), Math.max(...lengths.values));
      animation.stretch(node, lengths);
    }
  }
}
