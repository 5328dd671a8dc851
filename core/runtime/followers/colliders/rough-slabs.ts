import { nearestInBounds } from '../../../geometry/bounds.ts';
import { addScaled, scale } from '../../../geometry/vector.ts';
import { BROKEN } from '../../../structure/holders.ts';
import { Trait } from '../../../structure/parts.ts';
import type { Structure } from '../../../structure/structure.ts';
import type { RoughShape } from './rough-shapes.ts';
import { DEPTHS, DIAGONALS, EXTENT, sheetsOf, type Sheet } from './sheets.ts';

/** Parts collide as a slab where each of its square metres has this share of the volume that it has in the intact sheet. */
const FILL = 0.4;

/** What one holder has of a framed object, such as a roof, as the few largest flat slabs that it covers. */
export function roughSlabs(structure: Structure, object: number, holder: number): RoughShape[] {
  const { holders, traits } = structure;
  const asset = structure.assetOfObject(object);
  const { firstPart } = structure.scene.objects[object];
  const { volumes, count } = asset.parts;
  const found: RoughShape[] = [];
  let firstNode = 0;
  for (const sheet of sheetsOf(asset)) {
    const { rows, links } = sheet;
    const volumeOf = (places: readonly number[]): number => places.reduce((sum, at) => sum + volumes[rows[at]], 0);
    const visit = (node: number, from: number, to: number): void => {
      const [all, own]: number[][] = [[], []];
      let hasStranger = false;
      for (let at = from; at < to; at++) {
        const part = firstPart + rows[at];
        all.push(at);
        if (holders[part] === holder) own.push(at);
        // A loose tile is only lifted out of its place. A timber would be thrown.
        else hasStranger ||= holders[part] !== BROKEN && !(traits[part] & Trait.sheathing);
      }
      if (own.length === 0) return;
      const [key, volume] = [(firstNode + node) * (count + 1) + own.length, volumeOf(own)];
      const box = structure.boxOfParts(own.map((at) => firstPart + rows[at]));
      if (own.length === 1) return void found.push({ key, volume, box, solid: rows[own[0]] });
      const outline = outlineOf(sheet, own);
      const area = areaOf(outline);
      const isFull =
        area * (outline[DEPTHS + 1] - outline[DEPTHS]) > volume / 2 &&
        volume * areaOf(outlineOf(sheet, all)) >= FILL * volumeOf(all) * area;
      if (isFull && !hasStranger) return void found.push({ key, volume, box, solid: cornersOf(sheet, outline, box) });
      const middle = from + (links[node] - node) / 2;
      visit(node + 1, from, middle);
      visit(links[node], middle, to);
    };
    visit(0, 0, rows.length);
    firstNode += links.length;
  }
  return found;
}

/** The extent of the parts at these places in the sheet, taken together. */
function outlineOf({ extents }: Sheet, places: readonly number[]): Float64Array {
  const outline = extents.slice(EXTENT * places[0], EXTENT * (places[0] + 1));
  for (const place of places) {
    const at = EXTENT * place;
    for (let way = 0; way < DEPTHS; way += 2) {
      const [u, v] = [extents[at + way], extents[at + way + 1]];
      if (DIAGONALS[way] * (u - outline[way]) + DIAGONALS[way + 1] * (v - outline[way + 1]) <= 0) continue;
      outline[way] = u;
      outline[way + 1] = v;
    }
    outline[DEPTHS] = Math.min(outline[DEPTHS], extents[at + DEPTHS]);
    outline[DEPTHS + 1] = Math.max(outline[DEPTHS + 1], extents[at + DEPTHS + 1]);
  }
  return outline;
}

/** Half the cross product of its diagonals. */
function areaOf(at: Float64Array): number {
  return Math.abs((at[0] - at[4]) * (at[3] - at[7]) - (at[1] - at[5]) * (at[2] - at[6])) / 2;
}

/** They are kept within the parts' box, or the foot of a slope would reach into the wall under it. */
function cornersOf({ axes: [u, v, normal] }: Sheet, outline: Float64Array, box: RoughShape['box']): Float32Array {
  const corners = new Float32Array(24);
  for (let corner = 0; corner < 8; corner++) {
    const inPlane = addScaled(scale(u, outline[corner & 6]), v, outline[(corner & 6) + 1]);
    corners.set(nearestInBounds(box, addScaled(inPlane, normal, outline[DEPTHS + (corner & 1)])), 3 * corner);
  }
  return corners;
}
