import { NO_ROTATION, IDENTITY_POSE, type Pose } from '../../geometry/pose.ts';
import { distance, type Vec3 } from '../../geometry/vector.ts';
import { POSE_ROW, type Frame, type RubblePiece } from '../../runtime/frame.ts';
import { BROKEN, STANDING } from '../../structure/holders.ts';
import { HeapStages } from './heap-stages.ts';
import { Track, trackFrom } from './track.ts';

/** Something that a take moves. Its poses take rest space to world space. */
export interface Actor {
  readonly poses: Track<Pose>;
  /** Whether it is drawn. */
  readonly shown: Track<boolean>;
}

export interface RubbleActor extends Actor {
  readonly piece: RubblePiece;
}

/** Its poses give its centre. */
export interface BallActor extends Actor {
  readonly radius: number;
}

function entering(frame: number): Actor {
  const shown = trackFrom(false);
  shown.set(frame, true);
  return { poses: new Track(), shown };
}

function forEachPose(rows: Float64Array, visit: (id: number, pose: Pose) => void): void {
  for (let at = 0; at < rows.length; at += POSE_ROW) {
    const [id, x, y, z, ...rotation] = rows.subarray(at, at + POSE_ROW);
    visit(id, { position: [x, y, z], rotation: rotation as [number, number, number, number] });
  }
}

/** Everything that a run of frames did, sorted by what it happened to. */
export class Recording {
  /** Of the parts that did not stand throughout. */
  readonly holders = new Map<number, Track<number>>();
  readonly rubble: RubbleActor[] = [];
  readonly balls: BallActor[] = [];
  readonly heaps = new HeapStages();
  /** A technique's entries in the damage record, by object. */
  readonly records = new Map<number, Track<Float32Array | undefined>>();
  /** Whether the frames had each of the things that are not recorded. */
  readonly had = { marks: false, dust: false, lumps: false, noise: false };
  /** The hinges and ropes that hold at the end, by their indices among the entities. */
  joints: readonly number[] = [];
  lastFrame = -1;
  private readonly islands = new Map<number, Track<Pose>>();
  private readonly liveRubble = new Map<number, RubbleActor>();
  private liveBalls: BallActor[] = [];

  add(frame: Frame): void {
    const now = ++this.lastFrame;
    frame.parts.forEach((part, index) => {
      const holder = frame.holders[index];
      if (holder !== (this.holders.get(part)?.values.at(-1) ?? STANDING)) trackOf(this.holders, part).set(now, holder);
    });
    forEachPose(frame.islandPoses, (id, pose) => trackOf(this.islands, id).set(now, pose));
    for (const id of frame.removedRubble) {
      this.liveRubble.get(id)?.shown.set(now, false);
      this.liveRubble.delete(id);
    }
    for (const piece of frame.addedRubble) {
      const actor = { ...entering(now), piece };
      actor.poses.set(now, IDENTITY_POSE);
      this.rubble.push(actor);
      this.liveRubble.set(piece.id, actor);
    }
    forEachPose(frame.rubblePoses, (id, pose) => this.liveRubble.get(id)?.poses.set(now, pose));
    for (const { object, entry } of frame.records) trackOf(this.records, object).set(now, entry?.slice());
    this.addBalls(frame.balls, now);
    this.heaps.add(frame.heaps, now);
    this.had.marks ||= frame.marks.length > 0;
    this.had.dust ||= frame.puffs.length > 0;
    this.had.lumps ||= frame.spills.length > 0;
    this.had.noise ||= frame.impacts.length + frame.landings.length + frame.puffs.length > 0;
  }

  poseAt(holder: number, frame: number): Pose {
    return this.islands.get(holder)?.at(frame) ?? IDENTITY_POSE;
  }

  hasMoved(holder: number, frame: number): boolean {
    return this.poseAt(holder, frame) !== this.poseAt(holder, frame - 1);
  }

  /** The actor for parts whose holders were these. */
  actorOf(holders: Track<number> | undefined): Actor {
    const actor = { poses: trackFrom(IDENTITY_POSE), shown: trackFrom(true) };
    holders?.values.forEach((holder, index) => {
      const [start, end = Infinity] = holders.frames.slice(index, index + 2);
      actor.shown.set(start, holder !== BROKEN);
      if (holder === STANDING) actor.poses.set(start, IDENTITY_POSE);
      else if (this.islands.has(holder)) actor.poses.follow(this.islands.get(holder)!, start, end);
    });
    return actor;
  }

  /** Balls have no ids: each is taken for the nearest one of its size in the frame before. */
  private addBalls(rows: Float64Array, now: number): void {
    const earlier = new Set(this.liveBalls);
    this.liveBalls = [];
    for (let at = 0; at < rows.length; at += 4) {
      const position: Vec3 = [rows[at], rows[at + 1], rows[at + 2]];
      const radius = rows[at + 3];
      const away = (ball: BallActor): number => distance(ball.poses.values.at(-1)!.position, position);
      const [same] = [...earlier].filter((ball) => ball.radius === radius).sort((a, b) => away(a) - away(b));
      const ball = same ?? { ...entering(now), radius };
      if (!earlier.delete(ball)) this.balls.push(ball);
      ball.poses.set(now, { position, rotation: NO_ROTATION });
      this.liveBalls.push(ball);
    }
    for (const gone of earlier) gone.shown.set(now, false);
  }
}

function trackOf<Value>(tracks: Map<number, Track<Value>>, key: number): Track<Value> {
  if (!tracks.has(key)) tracks.set(key, new Track());
  return tracks.get(key)!;
}
