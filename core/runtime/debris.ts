import { boundsSize } from '../geometry/bounds.ts';
import type { Convex } from '../geometry/convex.ts';
import { vertexMean } from '../geometry/convex-queries.ts';
import {
  applyPose,
  composePoses,
  conjugate,
  IDENTITY_POSE,
  invertPose,
  rotate,
  unapplyPose,
  type Pose,
} from '../geometry/pose.ts';
import { fourCorneredPlates } from '../geometry/plates.ts';
import { mixSeed, Random } from '../geometry/random.ts';
import {
  add,
  addScaled,
  clamp,
  dot,
  length,
  normalize,
  scale,
  subtract,
  UP,
  vectorAt,
  ZERO,
  type Vec3,
} from '../geometry/vector.ts';
import { poseOfBody, SPIN, vectorOf, velocityAt, type Body } from '../physics/body.ts';
import { GROUND } from '../structure/bonds.ts';
import { hullsOfPart } from '../structure/parts.ts';
import type { SceneObject } from '../structure/scene.ts';
import type { Structure } from '../structure/structure.ts';
import type { Behaviour, Blow } from '../techniques/behaviour.ts';
import type { Outbox } from './outbox.ts';
import type { Rubble } from './rubble.ts';

export type VisibilityTest = (object: Pick<SceneObject, 'id' | 'bounds'>) => boolean;

const RUBBLE_STREAM = 0x7275_6262;
/** How far pieces stray from the way they are thrown, and lift, as shares of their speed. */
const SCATTER = 0.55;
const LIFT = 0.25;
/** In metres: about one tick's flight. */
const MOST_LEAD = 0.04;
/** Pieces in a blind hole start this share of the way to the impact, and at most about this many metres along it. */
const FUNNEL = 0.6;
const MOST_FUNNEL = 0.2;
/** A piece's rim spins at about this share of its speed. */
const TUMBLE = 0.35;
const FASTEST_SPIN = 14;
/** Lifetimes differ by up to this share, so that the pieces of one part do not vanish together. */
const STAGGER = 0.15;

/** Turns a broken part into rubble, chips and dust. Each break has a random stream of its own, and changes nothing else. */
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
    const backed = blow.cause === 'shot' && this.isBacked(part, rotate(conjugate(carried.rotation), blow.direction));
    const thrown = scale(blow.direction, backed ? -1 : 1);
    const size = length(boundsSize(structure.boxOf(part)));
    const centroid = vectorAt(structure.assetOf(part).parts.centroids, structure.rowOf(part));

    const spawn = (shape: Convex | undefined): boolean => {
      if (rubble.room <= 0 || (resting && !this.isVisible(object))) return false;
      const ghost = !shape && 'launch' in behaviour;
      const pivot = applyPose(object.pose, shape ? vertexMean(shape) : centroid);
      const at = applyPose(carried, pivot);
      // Out of a blind hole, the only way is the one that the shot came by.
      const exit = backed && shape ? normalize(subtract(addScaled(blow.point, thrown, size / 2), at)) : thrown;
      const away = blow.blast ? normalize(subtract(at, blow.blast.center)) : exit;
      // Pieces would wedge in their own socket, so they start on their way out of it.
      const whole =
        ghost || blow.blast ? ZERO : scale(thrown, Math.min(...boundsSize(structure.boxOf(part)), MOST_LEAD));
      const lead = !shape
        ? whole
        : backed
          ? scale(subtract(blow.point, at), Math.min(FUNNEL, MOST_FUNNEL / size))
          : ZERO;
      const kick =
        (shape ? undefined : behaviour.launch?.(part, blow, random)) ??
        scale(
          addScaled(addScaled(away, random.direction(), backed && shape ? SCATTER / 2 : SCATTER), UP, LIFT),
          blow.speed * random.between(0.6, 1.2),
        );
      const tumble = scale(random.direction(), Math.min((2 * TUMBLE * blow.speed) / size, FASTEST_SPIN));
      const motion = {
        pose: { position: add(carried.position, lead), rotation: carried.rotation },
        velocity: add(carrier ? velocityAt(carrier, at) : ZERO, kick),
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
        ghost,
      });
    };
    const pieces = shapes ?? [undefined];
    const chipped = pieces.filter((shape) => !spawn(shape)).length;
    if (resting && chipped > 0) rubble.lay(part, resting);

    const point = blow.cause === 'shot' ? blow.point : applyPose(carried, structure.centroidOf(part));
    const chips = Math.min(chipped + (pieces.length === 0 ? 12 : 5), 40);
    this.outbox.puff({ part, point, velocity: scale(thrown, blow.speed), chips, radius: clamp(size, 0.15, 2) });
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

  /** Whether something unbroken lies behind the part, along a direction in rest space. */
  private isBacked(part: number, onward: Vec3): boolean {
    const { structure } = this;
    return structure.bondsOf(part).some((bond) => {
      const other = structure.across(bond, part);
      if (other !== GROUND && structure.isBroken(other)) return false;
      return dot(structure.patchOf(bond).normal, onward) * (structure.bondA[bond] === part ? 1 : -1) > 0.5;
    });
  }
}
