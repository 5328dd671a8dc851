import type { Convex } from '../geometry/convex.ts';
import { vertexMean } from '../geometry/convex-queries.ts';
import { measureConvexes } from '../geometry/measure.ts';
import { applyPose, composePoses, IDENTITY_POSE, invertPose, unapplyPose, type Pose } from '../geometry/pose.ts';
import { fourCorneredPlates } from '../geometry/plates.ts';
import { mixSeed, Random } from '../geometry/random.ts';
import { add, clamp, scale, vectorAt, ZERO } from '../geometry/vector.ts';
import { poseOfBody, SPIN, vectorOf, velocityAt, type Body } from '../physics/body.ts';
import { hullsOfPart } from '../structure/parts.ts';
import type { SceneObject } from '../structure/scene.ts';
import type { Structure } from '../structure/structure.ts';
import type { Behaviour, Blow } from '../techniques/behaviour.ts';
import { Flight } from './flight.ts';
import type { Outbox } from './outbox.ts';
import type { Rubble } from './rubble.ts';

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
export class Debris {
  isVisible: VisibilityTest = () => true;
  private readonly structure: Structure;
  private readonly rubble: Rubble;
  private readonly outbox: Outbox;

  constructor(structure: Structure, rubble: Rubble, outbox: Outbox) {
    this.structure = structure;
    this.rubble = rubble;
    this.outbox = outbox;
  }

  /** `carrier` is the island that held the part. Gives the number of pieces, rubble or chips. */
  scatter(part: number, blow: Blow, behaviour: Behaviour, carrier: Body | undefined, tick: number): number {
    const { structure, rubble } = this;
    const random = this.randomFor(part, tick);
    const seconds = tick / structure.scene.settings.tickRate;
    const object = structure.scene.objects[structure.objectOf[part]];
    const carried = carrier ? poseOfBody(carrier) : IDENTITY_POSE;
    const shapes = behaviour.pieces?.(part, blow, unapplyPose(composePoses(carried, object.pose), blow.point), random);
    const resting = shapes ? undefined : this.restingPose(part, behaviour);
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
      const launch = shape ? undefined : behaviour.launch?.(part, blow, random);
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
    const pieces = shapes ?? [undefined];
    const chipped = pieces.filter((shape) => !spawn(shape)).length;
    if (resting && chipped > 0) rubble.lay(part, resting);

    const point = blow.cause === 'shot' ? blow.point : applyPose(carried, structure.centroidOf(part));
    const chips = Math.min(chipped + (pieces.length === 0 ? 12 : 5), 40);
    this.outbox.puff({
      part,
      point,
      velocity: scale(flight.direction, blow.speed),
      chips,
      radius: clamp(size, 0.15, 2),
    });
    return pieces.length;
  }

  /** Puts the piece of a part that was broken earlier where it lies, if its technique keeps it. */
  recall(part: number, blow: Blow, behaviour: Behaviour): void {
    const resting = this.restingPose(part, behaviour);
    if (resting && !behaviour.pieces?.(part, blow, ZERO, this.randomFor(part, 0))) this.rubble.lay(part, resting);
  }

  private randomFor(part: number, tick: number): Random {
    return new Random(mixSeed(this.structure.scene.settings.seed, RUBBLE_STREAM, part, tick));
  }

  private restingPose(part: number, behaviour: Behaviour): Pose | undefined {
    const motion = behaviour.restingPose?.(part);
    const { pose } = this.structure.scene.objects[this.structure.objectOf[part]];
    return motion && composePoses(composePoses(pose, motion), invertPose(pose));
  }
}
