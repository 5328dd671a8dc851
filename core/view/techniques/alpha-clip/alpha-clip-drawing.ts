import { BufferAttribute, BufferGeometry, DoubleSide, Float32BufferAttribute, MeshStandardMaterial } from 'three';
import type { Bounds } from '../../../geometry/bounds.ts';
import { joinColumn, longestSide } from '../../../geometry/mesh/mesh.ts';
import { modelBounds } from '../../../models/measure-model.ts';
import type { ModelMesh } from '../../../models/model.ts';
import type { Frame } from '../../../runtime/frame.ts';
import type { Asset, PartMesh, PartModel } from '../../../structure/asset.ts';
import { boundsOfParts } from '../../../structure/parts.ts';
import type { AlphaClipData, BuildingMesh } from '../../../techniques/alpha-clip/data.ts';
import { AssetDrawing, groupByMaterial } from '../../asset-drawing.ts';
import { markParts, meshGeometry, vertexParts } from '../../model-geometry.ts';
import type { ShaderPatch } from '../../part-shader.ts';
import { Skin } from '../../skin.ts';
import type { Studio } from '../../studio.ts';
import { AtlasClip } from './atlas-clip.ts';
import { brokenFaces } from './broken-faces.ts';
import { BuildingStates } from './building-states.ts';
import { demolition } from './demolition.ts';

/** A cap shows while exactly one of its sides stands, and takes that side's colour. */
const BACKSIDES: ShaderPatch = {
  vertexHead: 'attribute vec2 sides;',
  vertex: /* glsl */ `
    ivec2 sideParts = ivec2(sides) + vFirstPart * ivec2(sign(sides)) - 1;
    bool behindStands = partState(sideParts.x).standing;
    shown = behindStands != partState(sideParts.y).standing;
    scenePart = behindStands ? sideParts.x : sideParts.y;`,
};

/** An intact building culls its back faces as its material says; a damaged one shows them as its inside. */
const INTACT_CULLING: ShaderPatch = {
  clip: /* glsl */ `
    #ifndef SHADOW_PASS
      if (!gl_FrontFacing && vDamaged == 0.0) discard;
    #endif`,
};

/** A model's two maps are one image. Reading it once keeps a building with every map within 16 textures. */
const METALNESS_WITH_ROUGHNESS: ShaderPatch = {
  fragmentHead: /* glsl */ `
    #if defined(PICTURE_PASS) && defined(USE_ROUGHNESSMAP)
      #define metalnessMap roughnessMap
    #endif`,
};

/** A mesh of the chunks, or of the scenery, which joins them for a demolition. */
type ChunkMesh = PartMesh & { readonly burns: Uint8Array };

/** Draws every copy of a building in three calls for a single material: the building, its backsides and its chunks. */
export class AlphaClipDrawing extends AssetDrawing<AlphaClipData> {
  private readonly states: BuildingStates;
  private readonly clip: AtlasClip;
  private readonly model: PartModel;
  private readonly whole: (ModelMesh & BuildingMesh)[];
  private readonly bounds: Bounds;

  constructor(asset: Asset<AlphaClipData>, studio: Studio) {
    super(asset, studio);
    this.states = new BuildingStates(studio.state);
    this.clip = new AtlasClip(asset.data, studio.state.sheet);
    this.model = asset.partModel!;
    this.whole = asset.data.building.map((mesh) => ({ ...mesh, path: [], properties: {} }));
    this.bounds = modelBounds({ meshes: this.whole });
    this.addBuilding();
    this.addBacksides();
    this.addChunks();
  }

  override setObjects(objects: readonly number[]): void {
    this.states.setObjects(objects);
    super.setObjects(objects);
  }

  override show(frame: Frame): void {
    if (this.states.show(frame)) this.refresh();
  }

  override dispose(): void {
    super.dispose();
    this.states.dispose();
    this.clip.dispose();
  }

  /** Otherwise it is drawn as its chunks. */
  private isWhole(object: number): boolean {
    return !this.states.isRazed(object) && this.studio.state.uniforms.explode.value === 0;
  }

  private broken(condition: string): ShaderPatch {
    return brokenFaces(this.asset.materials[0], longestSide(this.bounds), this.studio.surfaces, condition);
  }

  /** Whether the material leaves its back faces for the inside of the building to use. */
  private hasFreeBack(meshes: readonly ModelMesh[]): boolean {
    const { doubleSided, alphaMode } = this.model.materials[meshes[0].material];
    return !doubleSided && alphaMode === 'OPAQUE';
  }

  private withInside(skin: Skin, twoSided: boolean): Skin {
    if (twoSided) skin.material.side = DoubleSide;
    skin.material.onBeforeRender = () => this.studio.surfaces.update();
    return skin;
  }

  private addBuilding(): void {
    for (const meshes of groupByMaterial(this.whole)) {
      const lined = this.hasFreeBack(meshes);
      const patches = [
        this.states.patch,
        this.clip.patch,
        METALNESS_WITH_ROUGHNESS,
        ...(lined ? [INTACT_CULLING, this.broken('!gl_FrontFacing')] : []),
      ];
      const atlasUvs = (): Float32Array => joinColumn(meshes, 2, (mesh) => mesh.atlasUvs);
      this.addLayer({
        geometry: () => meshGeometry(meshes).setAttribute('atlasUv', new BufferAttribute(atlasUvs(), 2)),
        skin: this.withInside(this.modelSkin(this.model, meshes, ...patches), lined),
        only: (object) => this.isWhole(object),
      });
    }
  }

  private addBacksides(): void {
    const { positions, normals, indices, sides } = this.asset.data.backsides;
    if (indices.length === 0) return;
    const { state } = this.studio;
    const skin = new Skin(new MeshStandardMaterial({ name: 'backsides' }), state, [BACKSIDES, this.broken('true')]);
    this.addLayer({
      geometry: () =>
        new BufferGeometry()
          .setIndex(new BufferAttribute(indices, 1))
          .setAttribute('position', new BufferAttribute(positions, 3))
          .setAttribute('normal', new BufferAttribute(normals, 3))
          .setAttribute('sides', new Float32BufferAttribute(sides, 2)),
      skin: this.withInside(this.own(skin), true),
      only: (object) => this.isWhole(object) && state.isDamaged(object),
      inner: true,
    });
  }

  private addChunks(): void {
    const { parts, scenery, data } = this.asset;
    const { materials } = this.model;
    const still = (scenery?.meshes ?? []).map((mesh) => ({
      ...mesh,
      triangleStarts: new Uint32Array(),
      inner: mesh.material >= materials.length,
    }));
    const all = [...this.model.meshes, ...still].map((mesh, index): ChunkMesh => ({
      ...mesh,
      burns: data.burns[index],
    }));
    const groups = groupByMaterial(all.filter((mesh) => !mesh.inner));
    const caps = all.filter((mesh) => mesh.inner);
    // Caps ride along with an opaque material, which saves their draw call.
    const carrier = groups.find(([mesh]) => materials[mesh.material].alphaMode === 'OPAQUE');
    if (carrier) carrier.push(...caps);
    else if (caps.length > 0) groups.push(caps);

    const falling = demolition(parts.count > 0 ? boundsOfParts(parts) : this.bounds, this.bounds);
    for (const meshes of groups) {
      const lined = meshes === caps || this.hasFreeBack(meshes);
      const patches = [
        this.states.patch,
        this.broken(lined ? 'vFate.x > 0.0 || !gl_FrontFacing' : 'vFate.x > 0.0'),
        falling,
      ];
      const skin =
        meshes === caps
          ? this.own(new Skin(new MeshStandardMaterial(), this.studio.state, patches))
          : this.modelSkin(this.model, meshes, ...patches);
      this.addLayer({
        geometry: () => this.chunkGeometry(meshes),
        skin: this.withInside(skin, lined),
        only: (object) => !this.isWhole(object) || this.studio.state.isDamaged(object),
        inner: true,
      });
    }
  }

  private chunkGeometry(meshes: readonly ChunkMesh[]): BufferGeometry {
    const owners = vertexParts(meshes);
    const fates = new Float32Array(2 * owners.length);
    let vertex = 0;
    for (const { burns, inner, triangleStarts } of meshes) {
      if (triangleStarts.length === 0) owners.fill(-1, vertex, vertex + burns.length);
      for (const flag of burns) {
        fates[2 * vertex] = Number(inner);
        fates[2 * vertex++ + 1] = flag;
      }
    }
    const geometry = meshGeometry(meshes).setAttribute('fate', new BufferAttribute(fates, 2));
    return markParts(geometry, this.asset.parts, owners);
  }
}
