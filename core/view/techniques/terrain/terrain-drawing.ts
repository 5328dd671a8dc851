import { BufferAttribute, type BufferGeometry, type Object3D } from 'three';
import type { Mat3 } from '../../../geometry/affine.ts';
import type { HeightGrid } from '../../../geometry/height-grid.ts';
import { length } from '../../../geometry/vector.ts';
import type { Asset } from '../../../structure/asset.ts';
import { sidesOf, topOf, writeTop, type Surface } from '../../../techniques/terrain/surface.ts';
import { AssetDrawing } from '../../asset-drawing.ts';
import { Copies } from '../../copies.ts';
import { meshGeometry } from '../../model-geometry.ts';
import type { Skin } from '../../skin.ts';
import type { Studio } from '../../studio.ts';
import { finishTerrain, MaterialSkin } from './material-skin.ts';
import { TerrainSkin } from './terrain-skin.ts';

function geometryOf(surfaces: readonly Surface[], { heightField, materials }: Asset, studio: Studio): BufferGeometry {
  const { span } = heightField!;
  const bare = { path: [], properties: {}, material: 0, uvs: [], colors: undefined };
  const geometry = meshGeometry(surfaces.map((surface) => ({ ...surface, ...bare })));
  if (materials.length > 0) return finishTerrain(geometry, materials[0], studio.surfaces);
  const half = [length(span[0]) / 2, length(span[2]) / 2];
  const halves = new Float32Array(2 * geometry.attributes.position.count).map((_, at) => half[at & 1]);
  return geometry.setAttribute('halfSize', new BufferAttribute(halves, 2));
}

/** Heights that one object shows in place of its baked ones. */
interface Preview {
  readonly object: number;
  readonly grid: HeightGrid;
  readonly top: Copies;
  sides?: Copies;
}

export class TerrainDrawing extends AssetDrawing {
  private readonly skin: Skin;
  private readonly span: Mat3;
  private previewed?: Preview;

  constructor(asset: Asset, studio: Studio) {
    super(asset, studio);
    // Each stroke of a brush brings a new asset, which must not bring a new shader to compile.
    this.skin = asset.materials.length > 0 ? studio.sharedSkin(MaterialSkin) : studio.sharedSkin(TerrainSkin);
    this.span = asset.heightField!.span;
    const geometry = () => geometryOf(asset.scenery!.meshes, asset, studio);
    this.addLayer({ geometry, skin: this.skin, only: (object) => object !== this.previewed?.object });
  }

  override setObjects(objects: readonly number[]): void {
    this.dropPreview();
    super.setObjects(objects);
  }

  /** See `previewTerrain`. */
  preview(id: string | undefined, grid: HeightGrid | undefined, [first, end]: readonly number[]): void {
    const object = this.objects.find((each) => this.studio.state.scene.objects[each].id === id);
    if (object === undefined || !grid) {
      this.dropPreview();
      return this.refresh();
    }
    if (this.previewed?.grid !== grid) {
      this.dropPreview();
      this.previewed = { object, grid, top: this.draw(topOf(grid, this.span), object) };
      this.refresh();
    } else if (first < end) {
      const { position, normal } = this.previewed.top.geometry.attributes as Record<string, BufferAttribute>;
      // The normals of the rows on either side turn too.
      const [from, to] = [Math.max(first - 1, 0), Math.min(end + 1, grid.rows)];
      writeTop(
        { positions: position.array as Float32Array, normals: normal.array as Float32Array },
        grid,
        this.span,
        from,
        to,
      );
      for (const attribute of [position, normal]) {
        attribute.addUpdateRange(3 * from * grid.columns, 3 * (to - from) * grid.columns);
        attribute.needsUpdate = true;
      }
    } else return;
    this.previewed.sides?.removeFromParent().dispose();
    this.previewed.sides = this.draw(sidesOf(grid, this.span), object);
  }

  override dispose(): void {
    this.dropPreview();
    super.dispose();
  }

  private draw(surface: Surface, object: number): Copies {
    const copies = new Copies(geometryOf([surface], this.asset, this.studio), this.skin);
    copies.setObjects(this.studio.state.scene, surface.indices.length > 0 ? [object] : []);
    this.add(copies);
    return copies;
  }

  private dropPreview(): void {
    for (const copies of [this.previewed?.top, this.previewed?.sides]) copies?.removeFromParent().dispose();
    this.previewed = undefined;
  }
}

/**
 * Has a view show these heights for a terrain until it gets its next scene, or with no arguments the baked ones again.
 * `changed` are the first row that differs since the last call with this grid, and the row after the last.
 */
export function previewTerrain(view: Object3D, id?: string, grid?: HeightGrid, changed: readonly number[] = []): void {
  const drawings: TerrainDrawing[] = [];
  view.traverse((child) => child instanceof TerrainDrawing && drawings.push(child));
  for (const drawing of drawings) drawing.preview(id, grid, changed);
}
