import { addScaled, cross, normalize, perpendicular, subtract, add, type Vec3 } from '../../core/authoring.ts';

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** Points to aim at, spread evenly over a cone `degrees` across. The pattern turns from tick to tick. */
export function spreadPellets(aim: { from: Vec3; toward: Vec3; tick: number }, count: number, degrees: number): Vec3[] {
  const ahead = normalize(subtract(aim.toward, aim.from));
  const side = perpendicular(ahead);
  const over = cross(ahead, side);
  const edge = Math.tan((degrees * Math.PI) / 360);
  return Array.from({ length: count }, (_, pellet) => {
    const radius = edge * Math.sqrt(pellet / count);
    const angle = (pellet + aim.tick) * GOLDEN_ANGLE;
    return addScaled(addScaled(add(aim.from, ahead), side, radius * Math.cos(angle)), over, radius * Math.sin(angle));
  });
}
