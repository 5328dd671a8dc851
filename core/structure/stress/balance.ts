import { GROUND } from '../bonds.ts';
import { BondLoad, type Framework } from './framework.ts';
import { inSlices, type Work } from './work.ts';

/**
 * The largest load that any part leaves unbalanced, as a share of all that passes through that part. Judged part by
 * part, so that one that dangles and sags a long way cannot hide the errors of the rest.
 */
export function* worstImbalance(
  framework: Framework,
  carrying: Uint8Array,
  motion: Float64Array,
  residual: Float64Array,
): Work<number> {
  const { a, b, areas, centers, centroids } = framework;
  const forces = new Float64Array(centers.length / 3);
  const moments = new Float64Array(forces.length);
  const load = new BondLoad();
  const add = (part: number, bond: number, force: number): void => {
    if (part === GROUND) return;
    let arm = framework.halfWidths[2 * bond];
    for (let axis = 0; axis < 3; axis++) arm += Math.abs(centroids[3 * bond + axis] - centers[3 * part + axis]);
    forces[part] += force;
    moments[part] += force * arm;
  };
  yield* inSlices(a.length, 130 * a.length, (from, to) => {
    for (let bond = from; bond < to; bond++) {
      if (!carrying[bond]) continue;
      const { compression, tension, shear } = load.measure(framework, motion, bond);
      const force = areas[bond] * Math.max(compression, tension, shear);
      add(a[bond], bond, force);
      add(b[bond], bond, force);
    }
  });
  let worst = 0;
  for (let part = 0; part < forces.length; part++) {
    for (let axis = 0, i = 6 * part + 6; axis < 3 && forces[part] > 0; axis++, i++) {
      worst = Math.max(worst, Math.abs(residual[i]) / forces[part], Math.abs(residual[i + 3]) / moments[part]);
    }
  }
  return worst;
}
