import { clamp, lerp, type Vec3 } from '../../geometry/vector.ts';

/** From no load to the limit. Lightness rises all the way, so it reads the same with any colour vision. */
export const HEAT_STOPS = ['#1b2a80', '#6a2fa0', '#c04a82', '#f58a45', '#fbf04a'] as const;

const STOPS = HEAT_STOPS.map((hex): Vec3 => {
  const bits = Number.parseInt(hex.slice(1), 16);
  return [bits >> 16, (bits >> 8) & 255, bits & 255];
});

/** sRGB bytes for a share of the scale, which is clamped. */
export function heatColor(share: number): Vec3 {
  const at = clamp(share, 0, 1) * (STOPS.length - 1);
  const below = Math.min(Math.floor(at), STOPS.length - 2);
  return lerp(STOPS[below], STOPS[below + 1], at - below);
}
