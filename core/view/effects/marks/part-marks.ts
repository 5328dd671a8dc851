import { Color } from 'three';
import { colorOf, materialOf, typicalPart } from '../../../looks/looks.ts';
import type { Mark } from '../../../runtime/frame.ts';
import type { Material } from '../../../structure/materials.ts';
import type { PartState } from '../../part-state.ts';
import { EARTH, POWDER } from '../dust.ts';
import { Art, holeArt } from './mark-art.ts';

const FROST = new Color(0xf2f7f7);

/** Of a mark's art, in radians. */
export const turnOf = ({ id }: Mark): number => (id * 2.4) % (2 * Math.PI);

/**
 * Keeps the table from which skins draw holes and scorch. It starts with a head for each part, then one for each object's
 * scenery. A head names a link, newest first, and a link the next link, a ball, a style, and a turn. A ball is a centre in
 * asset space and a radius; a style is the colour of the inside, and a layer of the art.
 */
export class PartMarks {
  private readonly state: PartState;
  /** By mark: its balls and styles, and pairs of a head and a link. */
  private readonly written = new Map<number, { readonly texels: number[]; readonly links: number[] }>();
  private free: number[] = [];
  private used = 0;

  constructor(state: PartState) {
    this.state = state;
  }

  add(mark: Mark): void {
    const { scene, marks } = this.state;
    const { table } = marks;
    const [texels, links]: number[][] = [[], []];
    this.used ||= scene.partCount + scene.objects.length;
    table.reserve(this.used + mark.sites.reduce((sum, { parts }) => sum + parts.length + 3, 0));
    for (const { object, point, parts, onScenery } of mark.sites) {
      const material = this.materialAt(object, mark.part, parts[0]);
      const art = mark.kind === 'scorch' ? Art.scorch : holeArt(material);
      const inside = art === Art.cracks ? FROST : material ? colorOf(material, true).lerp(POWDER, 0.25) : EARTH;
      const [ball, style] = [this.take(), this.take()];
      table.write(ball, ...point, mark.radius);
      table.write(style, inside.r, inside.g, inside.b, art);
      texels.push(ball, style);
      // Splinters run with the grain, which is mostly upright.
      const turn = art === Art.splinters ? Math.PI * (mark.id & 1) : turnOf(mark);
      for (const head of onScenery ? [...parts, scene.partCount + object] : parts) {
        const link = this.take();
        table.write(link, table.values[4 * head], ball, style, turn);
        table.write(head, link, 0, 0, 0);
        links.push(head, link);
      }
    }
    this.written.set(mark.id, { texels, links });
    marks.uniforms.markHeads.value.set(1, scene.partCount);
  }

  erase(id: number): void {
    const written = this.written.get(id);
    if (!written) return;
    const { table } = this.state.marks;
    const { values } = table;
    const { texels, links } = written;
    for (let at = 0; at < links.length; at += 2) {
      const link = links[at + 1];
      let before = links[at];
      while (values[4 * before] !== link) before = values[4 * before];
      table.write(before, values[4 * link], values[4 * before + 1], values[4 * before + 2], values[4 * before + 3]);
      this.free.push(link);
    }
    for (const texel of texels) this.free.push(texel);
    this.written.delete(id);
  }

  empty(): void {
    const { table, uniforms } = this.state.marks;
    // The next scene may have its heads where this one has links.
    table.empty();
    this.written.clear();
    this.free = [];
    this.used = uniforms.markHeads.value.x = 0;
  }

  private take(): number {
    return this.free.pop() ?? this.used++;
  }

  /** That of the part that was hit, if it is this object's, or else of one nearby. */
  private materialAt(object: number, hit: number, near: number | undefined): Material | undefined {
    const { objects, assets } = this.state.scene;
    const { firstPart } = objects[object];
    const asset = assets[objects[object].asset];
    const part = hit >= firstPart && hit < firstPart + asset.parts.count ? hit : near;
    if (part !== undefined) return materialOf(asset, part - firstPart);
    return asset.parts.count > 0 ? materialOf(asset, typicalPart(asset)) : undefined;
  }
}
