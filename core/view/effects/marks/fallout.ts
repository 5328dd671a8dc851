import { Box2, Vector2, Vector3 } from 'three';
import { boundsSize, EMPTY_BOUNDS, grow, unite } from '../../../geometry/bounds.ts';
import type { Frame, Mark } from '../../../runtime/frame.ts';
import type { PartState } from '../../part-state.ts';
import { dustColor } from '../dust.ts';
import { ART_SIDE } from './mark-art.ts';
import { THICKEST } from './mark-shader.ts';

/** Metres round what can break in which dust settles, and how far above its source. */
const MARGIN = 18;
const RISE = 3.5;
/** The density that one m³ of breakage leaves at the middle of its patch, and the most that one patch leaves. */
const DENSITY = 0.4;
const DENSEST_PATCH = 0.8;
/** Seconds in which all but 1/e of it settles. */
const SETTLING = 3;
/** Patches that a frame lays, and the seconds between two layings of one. */
const AT_ONCE = 4;
const PAUSE = 0.25;

interface Patch {
  mark: Mark;
  laid: number;
  seconds: number;
}

const corner = new Vector2();

/** The dust that has settled, as a map seen from above: how dense it lies, and up to what height. */
export class Fallout {
  /** Round all of it, in x and z of drawing space. */
  readonly extent = new Box2();
  private readonly state: PartState;
  private readonly densities = new Float32Array(ART_SIDE * ART_SIDE);
  private readonly patches = new Map<number, Patch>();
  /** The one that has waited longest is first. */
  private readonly settling = new Set<Patch>();
  private seconds = 0;
  private total = 0;

  constructor(state: PartState) {
    this.state = state;
  }

  add(mark: Mark): void {
    if (this.patches.size === 0) this.fit();
    const patch = this.patches.get(mark.id) ?? { mark, laid: 0, seconds: mark.seconds };
    if (!this.settling.has(patch)) patch.seconds = mark.seconds;
    patch.mark = mark;
    this.patches.set(mark.id, patch);
    this.settling.add(patch);
  }

  erase(id: number): void {
    const patch = this.patches.get(id);
    if (!patch) return;
    this.lay(patch, -patch.laid);
    this.patches.delete(id);
    this.settling.delete(patch);
    if (this.patches.size === 0) this.empty();
  }

  show({ seconds, reset }: Frame): void {
    // After a jump in time, no more frames may come to finish the work.
    let left = reset || seconds - this.seconds > PAUSE ? this.settling.size : AT_ONCE;
    this.seconds = seconds;
    for (const patch of this.settling) {
      if (left === 0) break;
      if (seconds - patch.seconds < PAUSE) continue;
      left--;
      const aloft = Math.min(DENSITY * patch.mark.volume, DENSEST_PATCH) - patch.laid;
      const stays = aloft * Math.exp((patch.seconds - seconds) / SETTLING);
      patch.seconds = seconds;
      this.settling.delete(patch);
      if (stays > 0.01) this.settling.add(patch);
      this.lay(patch, stays > 0.01 ? aloft - stays : aloft);
    }
  }

  empty(): void {
    const { dusty } = this.state.marks.uniforms;
    if (dusty.value) {
      this.densities.fill(0);
      this.state.marks.editFallout().fill(0);
    }
    dusty.value = false;
    this.total = 0;
    this.extent.makeEmpty();
    this.patches.clear();
    this.settling.clear();
  }

  private fit(): void {
    const { scene, placements, marks } = this.state;
    const breakable = scene.objects.filter(({ asset }) => scene.assets[asset].parts.count > 0);
    const bounds = grow(
      breakable.reduce((all, object) => unite(all, object.bounds), EMPTY_BOUNDS),
      MARGIN,
    );
    marks.uniforms.falloutCorner.value.fromArray(bounds.min).sub(placements.origin);
    marks.uniforms.falloutScale.value.set(1, 1, 1).divide(new Vector3(...boundsSize(bounds)));
  }

  private lay(patch: Patch, density: number): void {
    const { state } = this;
    const { dusty, dustColor: color, falloutCorner, falloutScale } = state.marks.uniforms;
    const { point, radius, part } = patch.mark;
    const center = new Vector3(...point).sub(state.placements.origin);
    this.extent.expandByPoint(corner.set(center.x, center.z).addScalar(1.5 * radius));
    this.extent.expandByPoint(corner.subScalar(3 * radius));
    patch.laid += density;
    if (density > 0) color.value.lerp(dustColor(state.materialOf(part)), density / (this.total += density));

    center.y += RISE;
    const { x, y, z } = center.sub(falloutCorner.value).multiply(falloutScale.value);
    const [column, row, top] = [x * ART_SIDE - 0.5, z * ART_SIDE - 0.5, Math.min(255 * y, 255) | 0];
    const [wide, deep] = [radius * falloutScale.value.x * ART_SIDE, radius * falloutScale.value.z * ART_SIDE];
    this.spread(density, column, row, wide, deep, top);
    dusty.value = true;
  }

  /** Over an ellipse of the map, with this middle and these half sides in texels. */
  private spread(density: number, column: number, row: number, wide: number, deep: number, top: number): void {
    const { densities } = this;
    const texels = this.state.marks.editFallout();
    const narrowing = 1 / (wide * wide);
    // The rim stays clean, as it stands for all that lies beyond the map.
    const lastRow = Math.min(Math.floor(row + deep), ART_SIDE - 2) | 0;
    for (let v = Math.max(Math.ceil(row - deep), 1) | 0; v <= lastRow; v++) {
      const across = Math.max(1 - ((v - row) * (v - row)) / (deep * deep), 0);
      const half = wide * Math.sqrt(across);
      const last = Math.min(Math.floor(column + half), ART_SIDE - 2) | 0;
      for (let u = Math.max(Math.ceil(column - half), 1) | 0; u <= last; u++) {
        const near = across - (u - column) * (u - column) * narrowing;
        const at = v * ART_SIDE + u;
        const byte = ((densities[at] += density * near * near) * (255 / THICKEST) + 0.5) | 0;
        texels[4 * at] = byte < 255 ? byte : 255;
        if (texels[4 * at + 1] < top) texels[4 * at + 1] = top;
      }
    }
  }
}
