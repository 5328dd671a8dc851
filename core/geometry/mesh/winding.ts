import type { TriangleTree } from './triangle-tree.ts';

/** Numbers a node: its centre, its radius squared, and its summed area vector. */
const ROW = 7;

/** Within 0.0016 rad, from arithmetic alone. */
function roughAtan2(y: number, x: number): number {
  const steep = Math.abs(y) > Math.abs(x);
  const ratio = steep ? Math.abs(x / y) : Math.abs(y / x) || 0;
  let angle = ratio * (Math.PI / 4 + (1 - ratio) * (0.2447 + 0.0663 * ratio));
  if (steep) angle = Math.PI / 2 - angle;
  if (x < 0) angle = Math.PI - angle;
  return y < 0 ? -angle : angle;
}

/** How many times a surface wraps round a point: 1 inside a closed shell, 0 outside, and in between near its holes. */
export class WindingField {
  private readonly tree: TriangleTree;
  private readonly dipoles: Float64Array;

  // prettier-ignore
  constructor(tree: TriangleTree) {
    this.tree = tree;
    const { nodeCount, skips, starts, points: p } = tree;
    const dipoles = (this.dipoles = new Float64Array(ROW * nodeCount));
    // Running totals over the slots: area, area times middle, and area vector.
    const totals = new Float64Array(7 * (tree.triangles.length + 1));
    for (let t = 0, at = 7; t < p.length; t += 9, at += 7) {
      const ux = p[t + 3] - p[t], uy = p[t + 4] - p[t + 1], uz = p[t + 5] - p[t + 2];
      const vx = p[t + 6] - p[t], vy = p[t + 7] - p[t + 1], vz = p[t + 8] - p[t + 2];
      const x = (totals[at + 4] = (uy * vz - uz * vy) / 2);
      const y = (totals[at + 5] = (uz * vx - ux * vz) / 2);
      const z = (totals[at + 6] = (ux * vy - uy * vx) / 2);
      const area = (totals[at] = Math.sqrt(x * x + y * y + z * z));
      for (let i = 0; i < 3; i++) totals[at + 1 + i] = (area * (p[t + i] + p[t + 3 + i] + p[t + 6 + i])) / 3;
      for (let i = 0; i < 7; i++) totals[at + i] += totals[at - 7 + i];
    }
    for (let node = 0; node < nodeCount; node++) {
      const first = starts[node], end = starts[skips[node]], at = ROW * node;
      const area = totals[7 * end] - totals[7 * first];
      for (let i = 0; i < 3; i++) {
        dipoles[at + i] = area > 0 ? (totals[7 * end + 1 + i] - totals[7 * first + 1 + i]) / area : p[9 * first + i];
        dipoles[at + 4 + i] = totals[7 * end + 4 + i] - totals[7 * first + 4 + i];
      }
      let farthest = 0;
      for (let t = 9 * first; t < 9 * end; t += 3) {
        const x = p[t] - dipoles[at], y = p[t + 1] - dipoles[at + 1], z = p[t + 2] - dipoles[at + 2];
        if (x * x + y * y + z * z > farthest) farthest = x * x + y * y + z * z;
      }
      dipoles[at + 3] = farthest;
    }
  }

  /** A node more than `radii` of its own radii away counts as one dipole: 2 is within a few hundredths. */
  // prettier-ignore
  at(x: number, y: number, z: number, radii: number): number {
    const { dipoles: d } = this;
    const { nodeCount, skips, starts, points: p } = this.tree;
    let angle = 0;
    for (let node = 0; node < nodeCount; ) {
      const at = ROW * node;
      const dx = d[at] - x, dy = d[at + 1] - y, dz = d[at + 2] - z;
      const squared = dx * dx + dy * dy + dz * dz;
      if (squared > radii * radii * d[at + 3]) {
        angle += (dx * d[at + 4] + dy * d[at + 5] + dz * d[at + 6]) / (squared * Math.sqrt(squared));
        node = skips[node];
        continue;
      }
      if (skips[node] !== ++node) continue;
      for (let t = 9 * starts[node - 1]; t < 9 * starts[node]; t += 9) {
        const ax = p[t] - x, ay = p[t + 1] - y, az = p[t + 2] - z;
        const bx = p[t + 3] - x, by = p[t + 4] - y, bz = p[t + 5] - z;
        const cx = p[t + 6] - x, cy = p[t + 7] - y, cz = p[t + 8] - z;
        const a = Math.sqrt(ax * ax + ay * ay + az * az);
        const b = Math.sqrt(bx * bx + by * by + bz * bz);
        const c = Math.sqrt(cx * cx + cy * cy + cz * cz);
        const triple = ax * (by * cz - bz * cy) + ay * (bz * cx - bx * cz) + az * (bx * cy - by * cx);
        const spread = a * b * c + (ax * bx + ay * by + az * bz) * c + (bx * cx + by * cy + bz * cz) * a +
          (cx * ax + cy * ay + cz * az) * b;
        angle += 2 * roughAtan2(triple, spread);
      }
    }
    return angle / (4 * Math.PI);
  }
}
