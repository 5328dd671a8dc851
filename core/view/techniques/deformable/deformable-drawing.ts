import { BufferAttribute, DynamicDrawUsage, type BufferGeometry } from 'three';
import { memoize } from '../../../memoize.ts';
import type { Frame } from '../../../runtime/frame.ts';
import type { Asset, PartMesh } from '../../../structure/asset.ts';
import type { DeformableData } from '../../../techniques/deformable/data.ts';
import { blend, dentMeshes, type DentedMesh } from '../../../techniques/deformable/skinning.ts';
import { AssetDrawing, groupByMaterial } from '../../asset-drawing.ts';
import { markParts, meshGeometry, vertexParts } from '../../model-geometry.ts';
import type { PartState } from '../../part-state.ts';
import type { Skin } from '../../skin.ts';
import type { Studio } from '../../studio.ts';
import { SCUFF_PATCH, skeletonScuffs } from './scuffs.ts';

/** The offsets that a view is drawing, by object. A changed dent is a new array. */
export const shownDents = memoize<PartState, Map<number, Float32Array>>(() => new Map());

/** Buffers for one dented object. A repaired object hands them on to the next. */
interface DentedCopy {
  object: number | undefined;
  /** Windows into the attributes, for each mesh of the part model. */
  readonly meshes: (DentedMesh & { readonly scuffs: Float32Array })[];
  readonly attributes: BufferAttribute[];
}

/** Undented objects are drawn together. A dented one has its own vertices, written only while its skeleton moves. */
export class DeformableDrawing extends AssetDrawing<DeformableData> {
  private readonly batches: readonly { meshes: readonly PartMesh[]; skin: Skin }[];
  private readonly dented = new Map<number, DentedCopy>();
  private readonly spare: DentedCopy[] = [];
  private members = new Set<number>();

  constructor(asset: Asset<DeformableData>, studio: Studio) {
    super(asset, studio);
    const model = asset.partModel ?? { meshes: [], materials: [], images: [] };
    this.batches = groupByMaterial(model.meshes).map((meshes) => ({
      meshes,
      skin: this.modelSkin(model, meshes, SCUFF_PATCH),
    }));
    for (const { meshes, skin } of this.batches) {
      this.addLayer({ geometry: () => this.restGeometry(meshes), skin, only: (object) => !this.dented.has(object) });
    }
  }

  override setObjects(objects: readonly number[]): void {
    this.members = new Set(objects);
    for (const object of this.dented.keys()) this.straighten(object);
    super.setObjects(objects);
  }

  override show({ reset, records }: Frame): void {
    let regrouped = false;
    if (reset) for (const object of this.dented.keys()) regrouped = this.straighten(object);
    for (const { object, entry } of records) {
      if (!this.members.has(object)) continue;
      const fits = entry?.length === this.asset.data.skeleton.positions.length;
      if (fits ? this.dent(object, entry) : this.straighten(object)) regrouped = true;
    }
    if (regrouped) this.refresh();
  }

  override dispose(): void {
    for (const object of this.dented.keys()) this.straighten(object);
    super.dispose();
  }

  /** True if the object had no dent before. */
  private dent(object: number, offsets: Float32Array): boolean {
    const known = this.dented.get(object);
    const copy = known ?? this.spare.pop() ?? this.addCopy();
    copy.object = object;
    this.dented.set(object, copy);
    shownDents(this.studio.state).set(object, offsets);
    const { data } = this.asset;
    const scuffs = skeletonScuffs(data, offsets);
    dentMeshes(this.asset, offsets, copy.meshes).forEach((_, index) => {
      blend(data.skins[index], data.skeleton, scuffs, copy.meshes[index].scuffs);
    });
    for (const attribute of copy.attributes) attribute.needsUpdate = true;
    return !known;
  }

  /** True if the object had a dent. */
  private straighten(object: number): boolean {
    const copy = this.dented.get(object);
    if (!copy) return false;
    copy.object = undefined;
    shownDents(this.studio.state).delete(object);
    this.spare.push(copy);
    return this.dented.delete(object);
  }

  private addCopy(): DentedCopy {
    const copy: DentedCopy = { object: undefined, meshes: [], attributes: [] };
    const windows = new Map<PartMesh, DentedCopy['meshes'][number]>();
    for (const { meshes, skin } of this.batches) {
      const geometry = this.restGeometry(meshes);
      const count = geometry.getAttribute('position').count;
      geometry.setAttribute('scuff', new BufferAttribute(new Float32Array(3 * count), 3));
      const attributes = ['position', 'normal', 'scuff'].map((name) => geometry.getAttribute(name) as BufferAttribute);
      for (const attribute of attributes) copy.attributes.push(attribute.setUsage(DynamicDrawUsage));
      let start = 0;
      for (const mesh of meshes) {
        const end = start + mesh.positions.length;
        const [positions, normals, scuffs] = attributes.map(({ array }) =>
          (array as Float32Array).subarray(start, end),
        );
        windows.set(mesh, { positions, normals, scuffs });
        start = end;
      }
      this.addLayer({ geometry: () => geometry, skin, only: (object) => object === copy.object });
    }
    // A mesh with no triangles is in no batch, and has no vertices to write.
    const none = new Float32Array(0);
    for (const mesh of this.asset.partModel?.meshes ?? []) {
      copy.meshes.push(windows.get(mesh) ?? { positions: none, normals: none, scuffs: none });
    }
    return copy;
  }

  private restGeometry(meshes: readonly PartMesh[]): BufferGeometry {
    return markParts(meshGeometry(meshes), this.asset.parts, vertexParts(meshes));
  }
}
