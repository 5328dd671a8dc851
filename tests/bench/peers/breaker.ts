import { BoxGeometry, Mesh, Vector3 } from 'three';
import { ConvexObjectBreaker } from 'three/addons/misc/ConvexObjectBreaker.js';
import { Random } from '../../../core/geometry/random.ts';

const breaker = new ConvexObjectBreaker(0.01);

/** The breaker draws its cuts from `Math.random`. */
export function seedMathRandom(seed: number): void {
  const random = new Random(seed);
  Math.random = () => random.next();
}

/** Two radial and two random rounds of cuts, which make about 22 pieces. */
export function breakBox(size, center, impact, normal): Mesh[] {
  const box = new Mesh(new BoxGeometry(...size));
  box.position.fromArray(center);
  breaker.prepareBreakableObject(box, 14, new Vector3(), new Vector3(), true);
  return breaker.subdivideByImpact(box, new Vector3(...impact), new Vector3(...normal), 2, 2) as Mesh[];
}
