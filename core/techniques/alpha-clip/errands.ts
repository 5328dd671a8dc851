import { capsOf, Cells, type Cap, type Faces } from '../../geometry/mesh/cut-mesh.ts';
import { pointsOf, type Polygon } from '../../geometry/mesh/flat-polygon.ts';
import type { Mesh } from '../../geometry/mesh/mesh.ts';
import { MeshSolid } from '../../geometry/mesh/solid.ts';
import { flatten, vectorAt } from '../../geometry/vector.ts';
import { packHulls, unpackHulls, type Hulls } from '../../structure/hulls.ts';
import type { Crew } from '../contract.ts';
import { chartSurface } from './atlas/chart-surface.ts';
import { bulkOf, type Bulk, type Wrapping } from './chunks.ts';
import type { Work } from './share-out.ts';

// What a free thread can do for a bake. Polygons and hulls cross in typed arrays, as many small arrays are slow to copy.

const ERRANDS = {
  chart: chartSurface,

  caps({ mesh, hulls, items }: { mesh: Mesh; hulls: Hulls; items: readonly number[] }) {
    const cells = new Cells(solidOf(mesh), unpackHulls(hulls));
    const lists = items.map((cell) => capsOf(cells, cell));
    const caps = lists.flat();
    return {
      counts: lists.map((list) => list.length),
      polygons: packPolygons(caps),
      normals: new Float64Array(flatten(caps.map((cap) => cap.normal))),
      neighbours: Int32Array.from(caps, (cap) => cap.neighbour),
    };
  },

  bulks({
    mesh,
    wrapping,
    polygons,
    counts,
  }: {
    mesh: Mesh;
    wrapping: Wrapping;
    polygons: Polygons;
    counts: number[];
  }) {
    const solid = solidOf(mesh);
    const lists = split(unpackPolygons(polygons), counts);
    const bulks: Bulk[] = [];
    for (let at = 0; at < lists.length; at += 2)
      bulks.push(bulkOf(solid, { facets: lists[at], caps: lists[at + 1] }, wrapping));
    return {
      counts: bulks.map(({ colliders }) => 1 + colliders.length),
      hulls: packHulls(bulks.flatMap(({ hull, colliders }) => [hull, ...colliders])),
      volumes: bulks.map(({ volume }) => volume),
    };
  },
};

type Errands = typeof ERRANDS;

export async function runErrand({ name, input }: { name: keyof Errands; input: never }): Promise<unknown> {
  return ERRANDS[name](input);
}

/** Undefined where no thread ran it. */
export function sendErrand<Name extends keyof Errands>(crew: Crew, name: Name, input: Parameters<Errands[Name]>[0]) {
  return crew.send({ name, input }) as Promise<Awaited<ReturnType<Errands[Name]>> | undefined>;
}

export function findingCaps(cells: Cells): Work<Cap[]> {
  return {
    count: cells.convexes.length,
    doHere: (cell) => capsOf(cells, cell),
    async send(crew, items) {
      const done = await sendErrand(crew, 'caps', { mesh: cells.solid.mesh, hulls: packHulls(cells.convexes), items });
      if (!done) return undefined;
      const caps = unpackPolygons(done.polygons).map(({ points }, cap) => ({
        points,
        normal: vectorAt(done.normals, cap),
        neighbour: done.neighbours[cap],
      }));
      return split(caps, done.counts);
    },
  };
}

export function findingBulks(solid: MeshSolid, pieces: readonly Faces[], wrapping: Wrapping): Work<Bulk> {
  return {
    count: pieces.length,
    doHere: (piece) => bulkOf(solid, pieces[piece], wrapping),
    async send(crew, items) {
      const lists = items.flatMap((piece) => [pieces[piece].facets, pieces[piece].caps]);
      const [polygons, counts] = [packPolygons(lists.flat()), lists.map((list) => list.length)];
      const done = await sendErrand(crew, 'bulks', { mesh: solid.mesh, wrapping, polygons, counts });
      if (!done) return undefined;
      return split(unpackHulls(done.hulls), done.counts).map(([hull, ...colliders], at) => ({
        hull,
        colliders,
        volume: done.volumes[at],
      }));
    },
  };
}

/** A bake sends several errands about one mesh. Weak, so that a thread that is left idle can let go of a large one. */
let lastSolid: WeakRef<MeshSolid> | undefined;

function solidOf(mesh: Mesh): MeshSolid {
  const last = lastSolid?.deref();
  if (last && areEqual(last.mesh.positions, mesh.positions) && areEqual(last.mesh.indices, mesh.indices)) return last;
  const solid = new MeshSolid([mesh]);
  lastSolid = new WeakRef(solid);
  return solid;
}

function areEqual(a: Float32Array | Uint32Array, b: Float32Array | Uint32Array): boolean {
  return a.length === b.length && a.every((value, at) => Object.is(value, b[at]));
}

interface Polygons {
  readonly points: Float64Array;
  readonly lengths: Uint32Array;
}

function packPolygons(faces: Faces['caps']): Polygons {
  const polygons = faces.map((face) => face.points);
  return { points: new Float64Array(pointsOf(polygons)), lengths: new Uint32Array(polygons.map((p) => p.length)) };
}

function unpackPolygons({ points, lengths }: Polygons): { points: Polygon }[] {
  let at = 0;
  return Array.from(lengths, (length) => {
    const polygon: number[] = [];
    while (polygon.length < length) polygon.push(points[at++]);
    return { points: polygon };
  });
}

/** Into runs of these lengths. */
function split<Item>(items: readonly Item[], counts: readonly number[]): Item[][] {
  let end = 0;
  return counts.map((count) => items.slice(end, (end += count)));
}
