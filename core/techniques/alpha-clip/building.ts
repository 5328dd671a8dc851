import type { Convex } from '../../geometry/convex.ts';
import { orientOutward } from '../../geometry/mesh/orient.ts';
import { dropRepeats } from '../../geometry/mesh/repeats.ts';
import type { MeshSolid } from '../../geometry/mesh/solid.ts';
import { memoize } from '../../memoize.ts';
import type { Model, ModelMesh } from '../../models/model.ts';
import { pickVertices } from '../../models/surface.ts';
import { pickRows } from '../../models/weld-rows.ts';
import type { Crew } from '../contract.ts';
import { chartSurface, type Charted } from './atlas/chart-surface.ts';
import type { TexelMap } from './atlas/texel-map.ts';
import { surfaceOf, type Unwrapped } from './atlas/unwrap.ts';
import { automaticBlobs } from './blobs/automatic.ts';
import { meshBlobs, type Blob } from './blobs/placed.ts';
import { sendErrand } from './errands.ts';

export interface Layout {
  /** The building's meshes, split along the seams of the atlas, which is their last set of texture coordinates. */
  readonly meshes: readonly ModelMesh[];
  readonly texels: TexelMap;
}

/** What the bake learns of a model that no blob or scale changes. It lives as long as the model does. */
export class Building {
  /** Facing outward, and without the `blob*` ones. */
  readonly meshes: readonly ModelMesh[];
  readonly solid: MeshSolid;
  readonly meshBlobs: readonly Blob[];
  private lastLayout?: { size: number; layout: Layout };
  private sent?: { size: number; charted: Promise<Charted | undefined> };
  private lastBlobs?: { pieces: number; seed: number; hulls: Convex[] };

  constructor(model: Model) {
    const single = dropRepeats(model.meshes.filter((mesh) => !mesh.guide));
    ({ meshes: this.meshes, solid: this.solid } = orientOutward(single.meshes, single.solid));
    this.meshBlobs = meshBlobs(model.meshes.filter((mesh) => mesh.guide));
  }

  /** Has another thread start on what `layout` will need. */
  sendForLayout(size: number, crew: Crew | undefined): void {
    if (!crew?.countFree() || this.lastLayout?.size === size || this.sent?.size === size) return;
    this.sent = { size, charted: sendErrand(crew, 'chart', { surface: surfaceOf(this.solid), size }) };
  }

  async layout(size: number): Promise<Layout> {
    if (this.lastLayout?.size !== size) {
      const sent = this.sent?.size === size ? await this.sent.charted : undefined;
      this.sent = undefined;
      const { unwrapped, texels } = sent ?? (await chartSurface({ surface: surfaceOf(this.solid), size }));
      this.lastLayout = { size, layout: { meshes: splitAlongSeams(this.meshes, unwrapped), texels } };
    }
    return this.lastLayout.layout;
  }

  automaticBlobs(pieces: number, seed: number): readonly Convex[] {
    if (this.lastBlobs?.pieces !== pieces || this.lastBlobs.seed !== seed) {
      this.lastBlobs = { pieces, seed, hulls: automaticBlobs(this.solid, pieces, seed) };
    }
    return this.lastBlobs.hulls;
  }
}

export const buildingOf = memoize((model: Model) => new Building(model));

function splitAlongSeams(meshes: readonly ModelMesh[], { indices, sources, uvs }: Unwrapped): ModelMesh[] {
  let firstCorner = 0;
  let firstVertex = 0;
  const renumbered = new Int32Array(sources.length).fill(-1);
  return meshes.map((mesh) => {
    const used: number[] = [];
    const own = indices.slice(firstCorner, (firstCorner += mesh.indices.length)).map((vertex) => {
      if (renumbered[vertex] < 0) renumbered[vertex] = used.push(vertex) - 1;
      return renumbered[vertex];
    });
    const vertices = pickVertices(
      mesh,
      used.map((vertex) => sources[vertex] - firstVertex),
    );
    firstVertex += mesh.positions.length / 3;
    return { ...mesh, ...vertices, uvs: [...vertices.uvs, pickRows(uvs, 2, used)], indices: own };
  });
}
