import { Float32BufferAttribute, type BufferGeometry } from 'three';
import { isClear, materialOf } from '../looks/looks.ts';
import { isSack, writeSacks } from '../looks/sacks.ts';
import { SurfaceWriter } from '../looks/surface-writer.ts';
import type { Asset, PartModel } from '../structure/asset.ts';
import { hullsOfPart } from '../structure/parts.ts';
import { AssetDrawing, groupByMaterial } from './asset-drawing.ts';
import { markParts, meshGeometry, vertexParts } from './model-geometry.ts';
import type { Studio } from './studio.ts';
import { surfaceGeometry } from './surfaces/surface-geometry.ts';

/** Draws an asset as its scenery and its parts, whatever its technique. */
export class PartDrawing extends AssetDrawing {
  constructor(asset: Asset, studio: Studio) {
    super(asset, studio);
    const { parts, partModel, scenery } = asset;
    const all = Array.from({ length: parts.count }, (_, part) => part);
    if (scenery) this.addScenery(scenery);
    if (partModel) {
      this.addPartModel(partModel, all);
      return;
    }
    const bags = all.filter((part) => isSack(asset, part));
    if (bags.length > 0) this.addLayer({ geometry: () => this.sackGeometry(bags), skin: studio.solid });
    const hulled = all.filter((part) => !isSack(asset, part));
    for (const inner of [false, true]) {
      this.addFaces(hulled, inner, (writer, part) => {
        for (const hull of hullsOfPart(asset, part)) writer.hull(part, hull, (side) => side === inner);
      });
    }
  }

  private sackGeometry(bags: readonly number[]): BufferGeometry {
    const writer = new SurfaceWriter(this.asset, this.studio.surfaces);
    const sags = new Float32BufferAttribute(writeSacks(writer, bags), 3);
    return surfaceGeometry(writer).setAttribute('sag', sags);
  }

  private addPartModel(model: PartModel, parts: readonly number[]): void {
    for (const meshes of groupByMaterial(model.meshes.filter((mesh) => !mesh.inner))) {
      const geometry = (): BufferGeometry => markParts(meshGeometry(meshes), this.asset.parts, vertexParts(meshes));
      this.addLayer({ geometry, skin: this.modelSkin(model, meshes) });
    }
    const caps = model.meshes.filter((mesh) => mesh.inner);
    if (caps.length === 0) return;
    this.addFaces(parts, true, (writer, part) => {
      for (const mesh of caps) writer.caps(part, mesh, mesh.triangleStarts[part], mesh.triangleStarts[part + 1]);
    });
  }

  /** One layer for the parts whose surface on that side is glass, and one for the others. */
  private addFaces(
    parts: readonly number[],
    inner: boolean,
    write: (writer: SurfaceWriter, part: number) => void,
  ): void {
    const { state, surfaces, solid, lining, glass } = this.studio;
    const opened = (object: number): boolean => state.isDamaged(object) || state.uniforms.explode.value > 0;
    for (const skin of [inner ? lining : solid, glass]) {
      const own = parts.filter((part) => isClear(materialOf(this.asset, part), inner) === (skin === glass));
      if (own.length === 0) continue;
      const geometry = (): BufferGeometry => {
        const writer = new SurfaceWriter(this.asset, surfaces);
        for (const part of own) write(writer, part);
        return surfaceGeometry(writer);
      };
      this.addLayer({ geometry, skin, inner, only: inner ? opened : undefined });
    }
  }
}
