// Engines round Math.sin, cos, pow, exp, cbrt and hypot differently. Whatever feeds the hash uses these instead,
// which are built from arithmetic and sqrt alone.

/** Taylor series; exact to rounding for |x| ≤ π/4. */
function series(x: number, firstPower: 0 | 1): number {
  let sum = 1;
  for (let n = 18 + firstPower; n > 1; n -= 2) sum = 1 - (sum * x * x) / (n * (n - 1));
  return firstPower ? sum * x : sum;
}

/** Exact at every right angle. */
export function sinDegrees(degrees: number): number {
  const quarters = Math.round(degrees / 90);
  const rest = ((degrees - 90 * quarters) * Math.PI) / 180;
  const quadrant = ((quarters % 4) + 4) % 4;
  const value = series(rest, quadrant % 2 ? 0 : 1);
  return quadrant < 2 ? value : 0 - value;
}

export function cosDegrees(degrees: number): number {
  return sinDegrees(degrees + 90);
}

export function cubeRoot(value: number): number {
  if (value <= 0) return value < 0 ? -cubeRoot(-value) : 0;
  // Newton's method falls steadily from any start above the root.
  let root = Math.max(Math.sqrt(value), Math.sqrt(Math.sqrt(value)));
  for (;;) {
    const next = (2 * root + value / (root * root)) / 3;
    if (!(next < root)) return root;
    root = next;
  }
}
