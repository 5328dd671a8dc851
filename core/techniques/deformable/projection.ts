/** The nearest point of a triangle that has been offered so far. Reused, so that a search allocates nothing. */
export class Projection {
  squaredDistance = Infinity;
  /** The shares of the triangle's second and third corners. */
  u = 0;
  v = 0;
  private x = 0;
  private y = 0;
  private z = 0;

  start(x: number, y: number, z: number, within: number): void {
    this.x = x;
    this.y = y;
    this.z = z;
    this.squaredDistance = within * within;
  }

  /** Whether the triangle whose corners start at these places in `p` is nearer. It may be a line or a point. */
  // prettier-ignore
  offer(p: Float64Array, a: number, b: number, c: number): boolean {
    const ex = p[b] - p[a], ey = p[b + 1] - p[a + 1], ez = p[b + 2] - p[a + 2];
    const fx = p[c] - p[a], fy = p[c + 1] - p[a + 1], fz = p[c + 2] - p[a + 2];
    const gx = this.x - p[a], gy = this.y - p[a + 1], gz = this.z - p[a + 2];
    const ee = ex * ex + ey * ey + ez * ez, ef = ex * fx + ey * fy + ez * fz, ff = fx * fx + fy * fy + fz * fz;
    const eg = ex * gx + ey * gy + ez * gz, fg = fx * gx + fy * gy + fz * gz;
    const area = ee * ff - ef * ef;
    let u = (ff * eg - ef * fg) / area, v = (ee * fg - ef * eg) / area;
    if (!(area > 1e-12 * ee * ff && u >= 0 && v >= 0 && u + v <= 1)) {
      // The nearest point of each edge, compared by its squared distance less that of the first corner.
      const s = share(eg, ee), t = share(fg, ff), across = ee - 2 * ef + ff, along = fg - eg + ee - ef;
      const w = share(along, across);
      const first = s * (s * ee - 2 * eg), second = t * (t * ff - 2 * fg);
      const third = ee - 2 * eg + w * (w * across - 2 * along);
      const least = Math.min(first, second, third);
      u = least === first ? s : least === second ? 0 : 1 - w;
      v = least === first ? 0 : least === second ? t : w;
    }
    const dx = gx - u * ex - v * fx, dy = gy - u * ey - v * fy, dz = gz - u * ez - v * fz;
    const squared = dx * dx + dy * dy + dz * dz;
    if (!(squared < this.squaredDistance)) return false;
    this.squaredDistance = squared;
    this.u = u;
    this.v = v;
    return true;
  }

  /** Whether anything in the box that starts at `at` could be nearer. */
  mayImprove(boxes: Float64Array, at: number): boolean {
    const dx = Math.max(boxes[at] - this.x, 0, this.x - boxes[at + 3]);
    const dy = Math.max(boxes[at + 1] - this.y, 0, this.y - boxes[at + 4]);
    const dz = Math.max(boxes[at + 2] - this.z, 0, this.z - boxes[at + 5]);
    return dx * dx + dy * dy + dz * dz <= this.squaredDistance;
  }
}

function share(part: number, whole: number): number {
  return part <= 0 ? 0 : part >= whole ? 1 : part / whole;
}
