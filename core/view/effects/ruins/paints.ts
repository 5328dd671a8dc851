import { colorOf, isClear, lookOf, materialOf, typicalPart } from '../../../looks/looks.ts';
import { SurfaceWriter } from '../../../looks/surface-writer.ts';
import type { Asset } from '../../../structure/asset.ts';
import type { Material } from '../../../structure/materials.ts';
import type { Studio } from '../../studio.ts';
import { TexelTable } from '../../texel-table.ts';

/** The outer and the inner tint with their textures' sizes; their layers and glosses; and a plain colour with the build. */
export const PAINT_TEXELS = 4;

/** What the lumps of a material are shaped like. */
export const Build = { rock: 0, brick: 1, splinter: 2, shard: 3 } as const;

export function buildOf(material: Material): number {
  if (isClear(material, true)) return Build.shard;
  if (lookOf(material, false).grained) return Build.splinter;
  return material.pattern === 'brick' ? Build.brick : Build.rock;
}

/** Numbers the materials that have made rubble, and keeps their looks in a table for shaders. */
export class Paints {
  readonly table: TexelTable;
  private readonly studio: Studio;
  private readonly numbers = new Map<Material, number>();

  constructor(studio: Studio) {
    this.studio = studio;
    this.table = new TexelTable(studio.state.sheet);
  }

  ofPart(asset: Asset, row: number): number {
    const material = materialOf(asset, row);
    return this.numbers.get(material) ?? this.mix(asset, row, material);
  }

  ofObject(object: number): number {
    const { assets, objects } = this.studio.state.scene;
    const asset = assets[objects[object].asset];
    return asset.parts.count > 0 ? this.ofPart(asset, typicalPart(asset)) : 0;
  }

  empty(): void {
    this.numbers.clear();
  }

  private mix(asset: Asset, row: number, material: Material): number {
    const { table, numbers } = this;
    const [paint, at] = [numbers.size, PAINT_TEXELS * numbers.size];
    const writer = new SurfaceWriter(asset, this.studio.surfaces);
    const [outer, inner] = [writer.finishOf(row, false), writer.finishOf(row, true)];
    const { r, g, b } = colorOf(material, true);
    table.reserve(at + PAINT_TEXELS);
    [outer, inner].forEach(({ tint, size }, side) => table.write(at + side, tint.r, tint.g, tint.b, size));
    table.write(at + 2, outer.layer, outer.gloss, inner.layer, inner.gloss);
    table.write(at + 3, r, g, b, buildOf(material));
    numbers.set(material, paint);
    return paint;
  }
}
