import { vertexMean } from '../../../geometry/convex-queries.ts';
import type { Convex } from '../../../geometry/convex.ts';
import { measureConvexes } from '../../../geometry/measure.ts';
import { fourCorneredPlates } from '../../../geometry/plates.ts';
import { applyPose, composePoses, IDENTITY_POSE, invertPose, unapplyPose } from '../../../geometry/pose.ts';
import { mixSeed, Random } from '../../../geometry/random.ts';
import { add, clamp, scale, vectorAt, ZERO } from '../../../geometry/vector.ts';
import { poseOfBody, SPIN, vectorOf, velocityAt } from '../../../physics/body.ts';
import { hullsOfPart } from '../../../structure/parts.ts';
import type { SceneObject } from '../../../structure/scene.ts';
import { collapseBlow } from '../../../techniques/collapse-blow.ts';
import { WHOLE, type Break, type Remains } from '../../../techniques/form.ts';
import type { Change, Puff } from '../../state/changes.ts';
import type { Queries } from '../../state/queries.ts';
import type { State } from '../../state/state.ts';
import { Flight } from './flight.ts';
import type { Pieces } from './pieces.ts';

export type VisibilityTest = (object: Pick<SceneObject, 'id' | 'bounds'>) => boolean;

const RUBBLE_STREAM = 0x7275_6262;
/** A piece's rim spins at about this share of its speed. */
const TUMBLE = 0.35;
const FASTEST_SPIN = 14;
/** Lifetimes differ by up to this share, so that the pieces of one part do not vanish together. */
const STAGGER = 0.15;

/**
 * Turns a broken part into rubble, chips and dust. Each break has a random stream of its own, and changes nothing else.
 * @internal
 */
export class Breakup {
  isVisible: VisibilityTest = () => true;
  private readonly state: State;
  private readonly queries: Queries;
  private readonly pieces: Pieces;
  private readonly puff: (puff: Puff) => void;

  constructor(state: State, queries: Queries, pieces: Pieces, puff: (puff: Puff) => void) {
    this.state = state;
    this.queries = queries;
    this.pieces = pieces;
    this.puff = puff;
  }

  /** Gives the number of pieces, rubble or chips. */
  scatter({ part, blow, carrier, intact }: Extract<Change, { type: 'broke' }>): number {
    const { structure, tick, timeStep } = this.state;
    const rubble = this.pieces;
    const random = this.randomFor(part, tick);
    const seconds = tick * timeStep;
    const object = structure.scene.objects[structure.objectOf[part]];
    const carried = carrier ? poseOfBody(carrier) : IDENTITY_POSE;
    const impact = unapplyPose(composePoses(carried, object.pose), blow.point);
    const isFirst = intact === structure.assetOf(part).parts.count - 1;
    const { launch, resting, ...remains } = this.remainsOf({ part, blow, impact, isFirst, random });
    const { seconds: life, blastSeconds } = structure.scene.settings.rubble;
    const flight = new Flight(structure, part, blow, carried);
    const { size } = flight;
    const centroid = vectorAt(structure.assetOf(part).parts.centroids, structure.rowOf(part));

    // Only with the true centroid do the pieces of a spinning part keep its momentum.
    const middleOf = carrier ? (shape: Convex) => measureConvexes([shape]).centroid : vertexMean;

    const spawn = (shape: Convex | undefined): boolean => {
      if (rubble.room <= 0 || (resting && !this.isVisible(object))) return false;
      const pivot = applyPose(object.pose, shape ? middleOf(shape) : centroid);
      const at = applyPose(carried, pivot);
      const { lead, velocity } = launch ? { lead: ZERO, velocity: launch } : flight.depart(at, !shape, random);
      const tumble = scale(random.direction(), Math.min((2 * TUMBLE * blow.speed) / size, FASTEST_SPIN));
      const motion = {
        pose: { position: add(carried.position, lead), rotation: carried.rotation },
        velocity: add(carrier ? velocityAt(carrier, at) : ZERO, velocity),
        spin: add(carrier ? vectorOf(carrier.state, SPIN) : ZERO, tumble),
      };
      const colliders = (shape ? [shape] : hullsOfPart(structure.assetOf(part), structure.rowOf(part)))
        .flatMap(fourCorneredPlates)
        .map((convex) => ({ convex }));
      const expires = resting
        ? Infinity
        : seconds + (blow.cause === 'blast' ? blastSeconds : life) * (1 - STAGGER * random.next());
      return rubble.spawn({
        part,
        shape,
        colliders,
        pivot,
        motion,
        expires,
        resting,
        ghost: launch !== undefined,
      });
    };
    const shapes = rubble.room > 0 ? (remains.cut?.() ?? [undefined]) : [];
    const chipped = Math.max(remains.pieces - shapes.filter(spawn).length, 0);
    if (resting && chipped > 0) rubble.lay(part, resting);

    const point = blow.cause === 'shot' ? blow.point : applyPose(carried, structure.centroidOf(part));
    const chips = Math.min(chipped + (remains.pieces === 0 ? 12 : 5), 40);
    this.puff({
      part,
      point,
      velocity: scale(flight.direction, blow.speed),
      chips,
      radius: clamp(size, 0.15, 2),
    });
    return remains.pieces;
  }

  /** Puts the piece of a part that was broken earlier where it lies, if its technique keeps it. */
  recall(part: number): void {
    const blow = collapseBlow(this.queries, part, 0);
    const { resting } = this.remainsOf({ part, blow, impact: ZERO, isFirst: false, random: this.randomFor(part, 0) });
    if (resting) this.pieces.lay(part, resting);
  }

  private randomFor(part: number, tick: number): Random {
    return new Random(mixSeed(this.state.scene.settings.seed, RUBBLE_STREAM, part, tick));
  }

  /** With `resting` as a motion in rest space. */
  private remainsOf(broken: Break): Remains {
    const object = this.state.structure.objectOf[broken.part];
    const remains = this.queries.formOf(object).remains?.(broken) ?? WHOLE;
    const { pose } = this.state.scene.objects[object];
    return remains.resting
      ? { ...remains, resting: composePoses(composePoses(pose, remains.resting), invertPose(pose)) }
      : remains;
  }
}
