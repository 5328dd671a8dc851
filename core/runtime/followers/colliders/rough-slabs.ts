import { nearestInBounds } from '../../../geometry/bounds.ts';
import { addScaled, scale } from '../../../geometry/vector.ts';
import { BROKEN } from '../../../structure/holders.ts';
import { Trait } from '../../../structure/parts.ts';
import type { Structure } from '../../../structure/structure.ts';
import type { RoughShape } from './rough-shapes.ts';
import { areaOf, DEPTHS, outlineOf, sheetsOf, type Sheet } from './sheets.ts';

/** Parts collide as a slab where each of its square metres has this share of the volume that it has in the intact sheet. */
const FILL = 0.4;
/** A slab's corners are drawn in by this many metres, but no further than to this share, or lapped pieces would wedge. */
const PLAY = 0.1;
const LEAST_KEPT = 0.85;

/** What one holder has of a framed object, such as a roof, as the few largest flat slabs that it covers. */
export function roughSlabs(structure: Structure, object: number, holder: number): RoughShape[] {
  const asset = structure.assetOfObject(object);
  const { firstPart } = structure.scene.objects[object];
  const { volumes, count } = asset.parts;
  const found: RoughShape[] = [];
  let firstNode = 0;
  for (const sheet of sheetsOf(asset)) {
    const { rows, links, densities } = sheet;
    const { own, strangers } = sortOut(structure, firstPart, sheet, holder);
    const visit = (node: number, from: number, places: readonly number[], others: readonly number[]): void => {
      if (places.length === 0) return;
      if (others.length === 0 || places.length === 1) {
        const key = (firstNode + node) * (count + 1) + places.length;
        const volume = places.reduce((sum, at) => sum + volumes[rows[at]], 0);
        const box = structure.boxOfParts(new Int32Array(places).map((at) => firstPart + rows[at]));
        if (places.length === 1) return void found.push({ key, volume, box, solid: rows[places[0]] });
        const outline = outlineOf(sheet.extents, places);
        const area = areaOf(outline);
        if (area * (outline[DEPTHS + 1] - outline[DEPTHS]) > volume / 2 && volume >= FILL * densities[node] * area)
          return void found.push({ key, volume, box, solid: cornersOf(sheet, outline, box) });
      }
      const middle = from + (links[node] - node) / 2;
      const [isLow, isHigh] = [(at: number) => at < middle, (at: number) => at >= middle];
      visit(node + 1, from, places.filter(isLow), others.filter(isLow));
      visit(links[node], middle, places.filter(isHigh), others.filter(isHigh));
    };
    visit(0, 0, own, strangers);
    firstNode += links.length;
  }
  return found;
}

/** Places in the sheet: those of the holder's parts, and those of timbers that others have, which a slab would throw. A loose tile is only lifted. */
function sortOut({ holders, traits }: Structure, firstPart: number, { rows }: Sheet, holder: number) {
  const [own, strangers]: number[][] = [[], []];
  for (let at = 0; at < rows.length; at++) {
    const part = firstPart + rows[at];
    if (holders[part] === holder) own.push(at);
    else if (holders[part] !== BROKEN && !(traits[part] & Trait.sheathing)) strangers.push(at);
  }
  return { own, strangers };
}

/** They are kept within the parts' box, or the foot of a slope would reach into the wall under it. */
function cornersOf({ axes: [u, v, normal] }: Sheet, outline: readonly number[], box: RoughShape['box']): Float32Array {
  const corners = new Float32Array(3 * DEPTHS);
  // prettier-ignore
  let middleU = 0, middleV = 0;
  for (let at = 0; at < DEPTHS; at += 2) {
    middleU += (2 * outline[at]) / DEPTHS;
    middleV += (2 * outline[at + 1]) / DEPTHS;
  }
  for (let corner = 0; corner < DEPTHS; corner++) {
    const [across, along] = [outline[corner & ~1] - middleU, outline[corner | 1] - middleV];
    const kept = Math.max(1 - PLAY / Math.sqrt(across * across + along * along), LEAST_KEPT);
    const inPlane = addScaled(scale(u, middleU + kept * across), v, middleV + kept * along);
    corners.set(nearestInBounds(box, addScaled(inPlane, normal, outline[DEPTHS + (corner & 1)])), 3 * corner);
  }
  return corners;
}
