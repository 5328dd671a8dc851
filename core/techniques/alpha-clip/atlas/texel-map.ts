import { BoxTree } from '../../../geometry/box-tree.ts';
import type { Unwrapped } from './unwrap.ts';

/** The finder keeps a bit for each texel of a run, in 64. */
const TILE = 8;
/** Half a texel's side, and a little more for the rounding of a rasteriser. */
const HALF = 0.52;
const PADDING = 2;

/** Where each texel lies on the model. It depends on no blob, so it is made once for each unwrap. */
export interface TexelMap {
  readonly size: number;
  /** Every texel that a triangle touches, in runs that are close together on the model. */
  readonly texels: Uint32Array;
  /** For each of those: the surface point nearest its centre, and the radius that holds all its surface. */
  readonly balls: Float32Array;
  readonly runStarts: Uint32Array;
  /** Over the boxes round each run's balls. */
  readonly runs: Pick<BoxTree, 'boxes' | 'links'>;
  /** Pairs, to be applied in order: an untouched texel, and the neighbour that it copies. */
  readonly padding: Uint32Array;
  /** The share of the texels that more than one chart touches. */
  readonly crowding: number;
}

/** Conservative: a triangle reaches every texel that it touches, however thin it is. */
class Rasteriser {
  readonly size: number;
  readonly balls: Float32Array;
  readonly charts: Int32Array;
  readonly shared: Uint8Array;
  /** From the texel's centre to its nearest triangle, in texels. */
  private readonly gaps: Float32Array;

  constructor(size: number) {
    this.size = size;
    this.balls = new Float32Array(4 * size * size);
    this.charts = new Int32Array(size * size).fill(-1);
    this.shared = new Uint8Array(size * size);
    this.gaps = new Float32Array(size * size);
  }

  // prettier-ignore
  draw(p: Float32Array, { indices, sources, charts, uvs }: Unwrapped, triangle: number): void {
    const { size } = this;
    const a = indices[3 * triangle], b = indices[3 * triangle + 1], c = indices[3 * triangle + 2];
    if (charts[a] < 0) return;
    // The triangle is its corner plus s times one edge and t times another: in the atlas (u, v) and on the model.
    const u0 = uvs[2 * a] * size, su = uvs[2 * b] * size - u0, tu = uvs[2 * c] * size - u0;
    const v0 = uvs[2 * a + 1] * size, sv = uvs[2 * b + 1] * size - v0, tv = uvs[2 * c + 1] * size - v0;
    const i = 3 * sources[a], j = 3 * sources[b], k = 3 * sources[c];
    const sx = p[j] - p[i], sy = p[j + 1] - p[i + 1], sz = p[j + 2] - p[i + 2];
    const tx = p[k] - p[i], ty = p[k + 1] - p[i + 1], tz = p[k + 2] - p[i + 2];
    const area = su * tv - sv * tu || 1e-20;
    const sU = tv / area, sV = -tu / area, tU = -sv / area, tV = su / area;
    const ss = sx * sx + sy * sy + sz * sz, st = sx * tx + sy * ty + sz * tz, tt = tx * tx + ty * ty + tz * tz;
    const span = (s: number, t: number): number => Math.sqrt(Math.max(s * s * ss + 2 * s * t * st + t * t * tt, 0));
    const diameter = Math.max(span(1, 0), span(0, 1), span(1, -1));
    const corner = HALF * Math.max(span(sU + sV, tU + tV), span(sU - sV, tU - tV));
    const slackS = HALF * (Math.abs(sU) + Math.abs(sV)), slackT = HALF * (Math.abs(tU) + Math.abs(tV));
    const slackSum = HALF * (Math.abs(sU + tU) + Math.abs(sV + tV));
    const first = (low: number): number => Math.max(Math.ceil(low - 0.5 - HALF), 0);
    const last = (high: number): number => Math.min(Math.floor(high - 0.5 + HALF), size - 1);
    const left = first(u0 + Math.min(0, su, tu)), right = last(u0 + Math.max(0, su, tu));
    for (let row = first(v0 + Math.min(0, sv, tv)), end = last(v0 + Math.max(0, sv, tv)); row <= end; row++) {
      for (let column = left; column <= right; column++) {
        const u = column + 0.5 - u0, v = row + 0.5 - v0;
        let s = sU * u + sV * v, t = tU * u + tV * v, gap = 0, radius = corner;
        if (s < -slackS || t < -slackT || s + t > 1 + slackSum) continue;
        if (s < 0 || t < 0 || s + t > 1) {
          const onS = along(u, v, su, sv), onT = along(u, v, tu, tv), across = along(u - su, v - sv, tu - su, tv - sv);
          const gapS = squared(u - onS * su, v - onS * sv), gapT = squared(u - onT * tu, v - onT * tv);
          gap = Math.min(gapS, gapT, squared(u - su - across * (tu - su), v - sv - across * (tv - sv)));
          const nearS = gap === gapS ? onS : gap === gapT ? 0 : 1 - across;
          const nearT = gap === gapS ? 0 : gap === gapT ? onT : across;
          radius += span(s - nearS, t - nearT);
          s = nearS;
          t = nearT;
        }
        this.add(row * size + column, charts[a], gap, radius < diameter ? radius : diameter,
          p[i] + s * sx + t * tx, p[i + 1] + s * sy + t * ty, p[i + 2] + s * sz + t * tz);
      }
    }
  }

  private add(texel: number, chart: number, gap: number, radius: number, x: number, y: number, z: number): void {
    const { balls, charts, gaps } = this;
    const at = 4 * texel;
    if (charts[texel] >= 0) {
      if (charts[texel] !== chart) this.shared[texel] = 1;
      const apart = Math.sqrt(squared(x - balls[at], y - balls[at + 1]) + squared(z - balls[at + 2], 0));
      if (gap >= gaps[texel]) {
        balls[at + 3] = Math.max(balls[at + 3], apart + radius);
        return;
      }
      radius = Math.max(radius, apart + balls[at + 3]);
    }
    charts[texel] = chart;
    gaps[texel] = gap;
    balls[at] = x;
    balls[at + 1] = y;
    balls[at + 2] = z;
    balls[at + 3] = radius;
  }
}

function squared(u: number, v: number): number {
  return u * u + v * v;
}

/** How far along an edge from the origin its point nearest (u, v) is, from 0 to 1. */
function along(u: number, v: number, edgeU: number, edgeV: number): number {
  const share = (u * edgeU + v * edgeV) / squared(edgeU, edgeV);
  return share > 0 ? (share < 1 ? share : 1) : 0;
}

/** A run is one chart's texels in one tile. */
function sortIntoRuns({ size, charts }: Rasteriser): { texels: Uint32Array; runStarts: Uint32Array } {
  const texels = new Uint32Array(size * size);
  const runStarts = [0];
  const waiting = new Uint32Array(TILE * TILE);
  let count = 0;
  for (let top = 0; top < size; top += TILE) {
    for (let left = 0; left < size; left += TILE) {
      let remaining = 0;
      for (let row = top; row < Math.min(top + TILE, size); row++) {
        for (let texel = row * size + left; texel < row * size + Math.min(left + TILE, size); texel++) {
          if (charts[texel] >= 0) waiting[remaining++] = texel;
        }
      }
      while (remaining) {
        const chart = charts[waiting[0]];
        const end = remaining;
        remaining = 0;
        for (let i = 0; i < end; i++) {
          if (charts[waiting[i]] === chart) texels[count++] = waiting[i];
          else waiting[remaining++] = waiting[i];
        }
        runStarts.push(count);
      }
    }
  }
  return { texels: texels.slice(0, count), runStarts: new Uint32Array(runStarts) };
}

/** Grows the charts outward, ring by ring. */
function findPadding(size: number, texels: Uint32Array): Uint32Array {
  const filled = new Uint8Array(size * size);
  const pairs = new Uint32Array(2 * (filled.length - texels.length));
  let count = 0;
  const spread = (from: number): void => {
    const column = from % size;
    if (column > 0 && !filled[from - 1]) fill(from - 1, from);
    if (column < size - 1 && !filled[from + 1]) fill(from + 1, from);
    if (from >= size && !filled[from - size]) fill(from - size, from);
    if (from < filled.length - size && !filled[from + size]) fill(from + size, from);
  };
  const fill = (texel: number, from: number): void => {
    filled[texel] = 1;
    pairs[count++] = texel;
    pairs[count++] = from;
  };
  for (let i = 0; i < texels.length; i++) filled[texels[i]] = 1;
  for (let i = 0; i < texels.length; i++) spread(texels[i]);
  for (let ring = 1, at = 0; ring < PADDING; ring++) for (const end = count; at < end; at += 2) spread(pairs[at]);
  return pairs.slice(0, count);
}

export function mapTexels(positions: Float32Array, unwrapped: Unwrapped): TexelMap {
  const { size } = unwrapped;
  const raster = new Rasteriser(size);
  for (let triangle = 0; 3 * triangle < unwrapped.indices.length; triangle++)
    raster.draw(positions, unwrapped, triangle);
  const { texels, runStarts } = sortIntoRuns(raster);
  const balls = new Float32Array(4 * texels.length);
  const runBoxes = new Float64Array(6 * (runStarts.length - 1));
  let shared = 0;
  for (let run = 0; run + 1 < runStarts.length; run++) boxRun(raster.balls, texels, runStarts, run, balls, runBoxes);
  for (let i = 0; i < texels.length; i++) shared += raster.shared[texels[i]];
  const padding = findPadding(size, texels);
  return {
    size,
    texels,
    balls,
    runStarts,
    runs: new BoxTree(runBoxes),
    padding,
    crowding: shared / texels.length,
  };
}

/** Copies a run's balls into their place, and boxes them. */
// prettier-ignore
function boxRun(from: Float32Array, texels: Uint32Array, starts: Uint32Array, run: number, balls: Float32Array, boxes: Float64Array): void {
  let x0 = Infinity, y0 = Infinity, z0 = Infinity, x1 = -Infinity, y1 = -Infinity, z1 = -Infinity;
  for (let i = starts[run], end = starts[run + 1]; i < end; i++) {
    const at = 4 * texels[i];
    const x = (balls[4 * i] = from[at]), y = (balls[4 * i + 1] = from[at + 1]), z = (balls[4 * i + 2] = from[at + 2]);
    const radius = (balls[4 * i + 3] = from[at + 3]);
    if (x - radius < x0) x0 = x - radius;
    if (y - radius < y0) y0 = y - radius;
    if (z - radius < z0) z0 = z - radius;
    if (x + radius > x1) x1 = x + radius;
    if (y + radius > y1) y1 = y + radius;
    if (z + radius > z1) z1 = z + radius;
  }
  boxes.set([x0, y0, z0, x1, y1, z1], 6 * run);
}
