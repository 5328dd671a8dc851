export type Vec2 = readonly [number, number];

/** Twice the area of the triangle: positive where it turns from the first axis towards the second. */
export function turn(a: Vec2, b: Vec2, c: Vec2): number {
  return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

export function signedArea(polygon: readonly Vec2[]): number {
  let sum = 0;
  for (let i = 2; i < polygon.length; i++) sum += turn(polygon[0], polygon[i - 1], polygon[i]);
  return sum / 2;
}

export function apart(a: Vec2, b: Vec2): number {
  return Math.sqrt((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]));
}

/** The sine of the angle by which a way through the three points bends. */
export function bend(a: Vec2, b: Vec2, c: Vec2): number {
  return turn(a, b, c) / (apart(a, b) * apart(b, c));
}
