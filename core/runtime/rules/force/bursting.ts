import { boundsSize } from '../../../geometry/bounds.ts';
import { addScaled, distance, dot, scale, subtract, ZERO, type Vec3 } from '../../../geometry/vector.ts';
import { centerOfBody, vectorOf, VELOCITY } from '../../../physics/body.ts';
import { assetBounds } from '../../../structure/asset-trees.ts';
import type { Structure } from '../../../structure/structure.ts';
import { collapseBlow } from '../../../techniques/collapse-blow.ts';
import type { Island } from '../../state/islands.ts';
import type { Rules } from '../rules.ts';
import { holdingArea } from './bond-area.ts';

/** A prop is made to be knocked about: no slower stop bursts it, in m/s. That is a fall of 1.8 m. */
const LEAST_STOP = 6;
/** One with no seams to open bursts when the blow can break this share of it. */
const LEAST_BROKEN = 0.1;
/** The pieces fly apart at this share of the speed that was stopped. */
const SCATTER = 0.15;

/** The blows on a prop in ticks that follow each other, since a contact that is seen ahead takes two to stop it. */
export interface Jar {
  readonly tick: number;
  /** For breaking, in joules, and the velocity that it had before. */
  readonly energy: number;
  readonly velocity: Vec3;
}

/**
 * A prop is so small and stiff that stress over the time of a blow says too little of it, so it bursts by energy. The
 * seams between its objects open first, and the rest breaks the parts that lead. Gives the speed at which its pieces
 * scatter, which is 0 if it holds.
 */
export function burst(rules: Rules, island: Island, energy: number): number {
  const { structure, state, watches } = rules;
  const watch = watches.of(island);
  const last = watch.jar?.tick === state.tick - 1 ? watch.jar : undefined;
  const velocity = last?.velocity ?? vectorOf(island.body.before, VELOCITY);
  let left = energy + (last?.energy ?? 0);
  watch.jar = { tick: state.tick, energy: left, velocity };
  const lost = subtract(velocity, vectorOf(island.body.state, VELOCITY));
  const stop = distance(lost, ZERO);
  if (stop < LEAST_STOP) return 0;

  const parts = island.parts.filter((part) => structure.holders[part] === island.id && !structure.isUnbreakable(part));
  const seams = parts.flatMap((part) =>
    [...structure.bondsOf(part)].filter(
      (bond) => !structure.cut[bond] && structure.isOuterBond(bond) && structure.bondA[bond] === part,
    ),
  );
  const opening = seams.reduce((sum, bond) => sum + workToOpen(structure, bond), 0);
  if (seams.length > 0 && opening <= left) {
    for (const bond of seams) state.cut(bond, 'stress');
    left -= opening;
  } else if (left < LEAST_BROKEN * parts.reduce((sum, part) => sum + structure.strengthLeft(part), 0)) return 0;

  const leadOf = (part: number): number => dot(state.placeOf(part, structure.centroidOf(part)), lost);
  for (const [part] of parts.map((each) => [each, leadOf(each)]).sort((a, b) => b[1] - a[1])) {
    if ((left -= structure.strengthLeft(part)) < 0) break;
    rules.shatter(part, { ...collapseBlow(rules, part, stop / 4), cause: 'impact' });
  }
  watch.jar = undefined;
  return SCATTER * stop;
}

/** Away from their common centre of mass, which adds no momentum. `speed` is the root of the mean square. */
export function scatter({ state }: Rules, pieces: readonly Island[], speed: number): void {
  const mass = pieces.reduce((sum, { inertia }) => sum + inertia.mass, 0);
  const center = scale(
    pieces.reduce((sum, { body, inertia }) => addScaled(sum, centerOfBody(body), inertia.mass), ZERO),
    1 / mass,
  );
  const ways = pieces.map(({ body }) => subtract(centerOfBody(body), center));
  const spread = Math.sqrt(pieces.reduce((sum, { inertia }, at) => sum + inertia.mass * dot(ways[at], ways[at]), 0));
  // Pieces that share a centre, such as a tube and its core, have no way apart.
  if (spread < 1e-6) return;
  const rate = (speed * Math.sqrt(mass)) / spread;
  pieces.forEach((piece, at) => state.push(piece, addScaled(vectorOf(piece.body.state, VELOCITY), ways[at], rate)));
}

/** A seam tears out a strip of the weaker side, as deep as that is thick. In joules. */
function workToOpen(structure: Structure, bond: number): number {
  const perArea = (part: number): number =>
    (structure.strengthOf(part) / structure.volumeOf(part)) *
    Math.min(...boundsSize(assetBounds(structure.assetOf(part))));
  return holdingArea(structure, bond) * Math.min(perArea(structure.bondA[bond]), perArea(structure.bondB[bond]));
}
