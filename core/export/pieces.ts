import type { Mesh, Node } from '@gltf-transform/core';
import { fanTriangles, type Convex } from '../geometry/convex.ts';
import { NO_ROTATION } from '../geometry/pose.ts';
import { vectorAt, type Vec3 } from '../geometry/vector.ts';
import { hullsOfPart } from '../structure/parts.ts';
import type { BakedScene, SceneObject } from '../structure/scene.ts';
import { bondGraphJson, pieceName } from './bond-graph.ts';
import { labelsOf } from './export-scene.ts';
import { GltfFile } from './gltf-file.ts';
import { GltfMeshes } from './gltf-meshes.ts';
import { lossReport, MARKS, ROUGH_BREAKS, SOUND, TERRAIN_PAINT, type Loss } from './losses.ts';
import { scenerySurfaces, solidSurfaces } from './part-surfaces.ts';
import { countOf, type ExportTarget } from './target.ts';

/** The meshes of one asset's part or scenery, shared by every object that has the asset. */
interface Solid {
  readonly mesh: Mesh | null;
  /** Indices into the file's shapes. */
  readonly shapes: readonly number[];
}

class PiecesFile {
  private readonly file = new GltfFile('Level');
  private readonly meshes = new GltfMeshes(this.file);
  private readonly solids = new Map<string, Solid>();
  private readonly shapes: { type: 'convex' | 'trimesh'; mesh: Mesh }[] = [];
  private readonly bodies = new Map<Node, object>();
  private readonly scene: BakedScene;
  private readonly bedrock: ReadonlySet<number>;

  constructor(scene: BakedScene) {
    this.scene = scene;
    this.bedrock = new Set(scene.bedrock);
    for (const object of scene.objects) {
      const node = this.file.node(object.id, this.file.root, object.pose).setExtras(labelsOf(object));
      this.addScenery(object, node);
      for (let part = 0; part < scene.assets[object.asset].parts.count; part++) this.addPart(object, part, node);
    }
    for (const entity of scene.entities) {
      this.file.node(entity.id, this.file.root, entity.pose).setExtras({ ...labelsOf(entity), fields: entity.fields });
    }
  }

  write(): Promise<Uint8Array> {
    if (this.shapes.length === 0) {
      this.file.buffer.dispose();
      return this.file.write();
    }
    this.file.extend('OMI_physics_shape', {
      write: ({ jsonDoc: { json }, meshIndexMap }) => {
        const shapes = this.shapes.map(({ type, mesh }) => ({ type, [type]: { mesh: meshIndexMap.get(mesh) } }));
        json.extensions = { ...json.extensions, OMI_physics_shape: { shapes } };
      },
    });
    this.file.extend('OMI_physics_body', {
      write: ({ jsonDoc: { json }, nodeIndexMap }) => {
        for (const [node, body] of this.bodies)
          json.nodes![nodeIndexMap.get(node)!].extensions = { OMI_physics_body: body };
      },
    });
    return this.file.write();
  }

  private addScenery(object: SceneObject, parent: Node): void {
    const asset = this.scene.assets[object.asset];
    const name = `${object.id}_scenery`;
    const solid = this.solid(`${object.asset}`, () => {
      const mesh = this.meshes.add(name, scenerySurfaces(asset));
      return { mesh, shapes: mesh ? [this.shapes.push({ type: 'trimesh', mesh }) - 1] : [] };
    });
    if (solid.mesh) this.addBody(this.file.node(name, parent), solid, { type: 'static' });
  }

  private addPart(object: SceneObject, part: number, parent: Node): void {
    const asset = this.scene.assets[object.asset];
    const name = pieceName(this.scene, object, part);
    const center = vectorAt(asset.parts.centroids, part);
    const solid = this.solid(`${object.asset} ${part}`, () => ({
      mesh: this.meshes.add(name, solidSurfaces(asset, [part], center)),
      shapes: hullsOfPart(asset, part).map(
        (hull) => this.shapes.push({ type: 'convex', mesh: this.hullMesh(`${name}_hull`, hull, center) }) - 1,
      ),
    }));
    const type = this.bedrock.has(object.firstPart + part) ? 'static' : 'dynamic';
    const node = this.file.node(name, parent, { position: center, rotation: NO_ROTATION });
    this.addBody(node, solid, { type, mass: asset.parts.masses[part] });
  }

  /** Importers make one thing of each node, so the mesh and the colliders are children of the body. */
  private addBody(node: Node, { mesh, shapes }: Solid, motion: object): void {
    this.bodies.set(node, { motion });
    if (mesh) this.file.node(`${node.getName()}_mesh`, node).setMesh(mesh);
    shapes.forEach((shape, index) => {
      this.bodies.set(this.file.node(`${node.getName()}_shape${index}`, node), { collider: { shape } });
    });
  }

  private hullMesh(name: string, hull: Convex, center: Vec3): Mesh {
    const positions = Float32Array.from(hull.vertices, (value, index) => value - center[index % 3]);
    const primitive = this.file.document
      .createPrimitive()
      .setAttribute('POSITION', this.file.accessor(positions, 'VEC3', 'POSITION'))
      .setIndices(this.file.accessor(fanTriangles(hull), 'SCALAR', 'indices'));
    return this.file.document.createMesh(name).addPrimitive(primitive);
  }

  private solid(key: string, make: () => Solid): Solid {
    if (!this.solids.has(key)) this.solids.set(key, make());
    return this.solids.get(key)!;
  }
}

const AS_EXTRAS = 'Their nodes have their fields as extras.';

const LOSSES: readonly Loss[] = [
  {
    title: 'The rules of breaking, and rubble',
    of: 'breaks',
    everywhere: true,
    outcome: "The bond graph gives each part's strength.",
  },
  { title: 'Stress', of: 'stress', outcome: "The bond graph gives each bond's area and limits." },
  { title: 'Hinges', of: 'hinges', outcome: AS_EXTRAS },
  { title: 'Ropes', of: 'ropes', outcome: AS_EXTRAS },
  { title: 'Charges', of: 'charges', outcome: AS_EXTRAS },
  { title: 'Triggers', of: 'triggers', outcome: AS_EXTRAS },
  { title: 'Roof sag and sliding tiles', of: 'roofs' },
  { title: 'Rebar', of: 'rebar' },
  { title: 'Bars in reinforced concrete', of: 'reinforcement' },
  { title: 'Dents', of: 'dents' },
  { title: 'Spilling sand', of: 'sand' },
  { title: 'Burning and dissolving', of: 'burning' },
  { title: 'Heaps', of: 'heaps', everywhere: true },
  TERRAIN_PAINT,
  ROUGH_BREAKS,
  MARKS,
  SOUND,
];

export const piecesTarget: ExportTarget = {
  name: 'pieces',
  title: 'Pieces',
  description: 'Named meshes with hulls and masses, and the bond graph as JSON, for your own runtime.',
  output: 'folder',
  script: 'unused',
  write: async (scene, { name }) => {
    const bonds = scene.objects.reduce(
      (sum, { asset }) => sum + scene.assets[asset].bonds.count,
      scene.outerBonds.count,
    );
    return {
      files: new Map([
        [`${name}.pieces.glb`, await new PiecesFile(scene).write()],
        [`${name}.bonds.json`, new TextEncoder().encode(bondGraphJson(scene))],
      ]),
      report: [
        `${countOf(scene.partCount, 'piece')} and ${countOf(bonds, 'bond')}.`,
        'Each piece is a free body: hold them by the bond graph, or they fall apart.',
        ...lossReport(scene, 'As pieces', LOSSES),
      ],
    };
  },
};
