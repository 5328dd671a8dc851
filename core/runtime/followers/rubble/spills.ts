import { Quaternion, Vector3 } from 'three';
import type { Quat } from '../../../geometry/pose.ts';
import type { Vec3 } from '../../../geometry/vector.ts';
import { POSITION, ROTATION, SPIN, VELOCITY } from '../../../physics/body.ts';
import { Spill, SPILL_ROW, SPILL_SECONDS, SpillKind, type Frame } from '../../frame.ts';
import type { Change } from '../../state/changes.ts';
import type { State } from '../../state/state.ts';

const FIRST_ROWS = 2048;
/** So many rows within so many seconds are a large collapse. */
const POURING = { rows: 64, seconds: 2 };

const [place, motion, other] = [new Vector3(), new Vector3(), new Vector3()];
const [turn, carried] = [new Quaternion(), new Quaternion()];

/** Rubble that gets no body: one row each, which the view turns into lumps. Recent rows are kept, for a reset to show again. */
export class Spills {
  private readonly state: State;
  private rows = new Float64Array(SPILL_ROW * FIRST_ROWS);
  /** Where the rows end, and where those that the view has had end. */
  private end = 0;
  private sent = 0;
  private readonly swept = new Set<number>();

  constructor(state: State) {
    this.state = state;
  }

  get isPouring(): boolean {
    const at = this.end - SPILL_ROW * POURING.rows;
    return at >= 0 && this.ageAt(at) < POURING.seconds;
  }

  /** Thousands may come in a tick, so it makes no objects. */
  addBreak({ part, blow, carrier }: Extract<Change, { type: 'broke' }>, share: number): void {
    const { structure, scene } = this.state;
    const { pose, asset, firstPart } = scene.objects[structure.objectOf[part]];
    const { centroids } = scene.assets[asset].parts;
    const { position, rotation } = pose;
    const row = 3 * (part - firstPart);
    turn.set(rotation[0], rotation[1], rotation[2], rotation[3]);
    place.set(centroids[row], centroids[row + 1], centroids[row + 2]).applyQuaternion(turn);
    place.add(other.set(position[0], position[1], position[2]));
    motion.setScalar(0);
    if (carrier) {
      const { state, pivot, center } = carrier;
      turn.premultiply(carried.fromArray(state, ROTATION).normalize());
      place.sub(other.fromArray(pivot)).applyQuaternion(carried);
      other.fromArray(center).applyQuaternion(carried).subVectors(place, other);
      motion.fromArray(state, SPIN).cross(other).add(other.fromArray(state, VELOCITY));
      place.add(other.fromArray(state, POSITION));
    }
    const at = this.add(part, SpillKind.burst, share);
    for (let axis = 0; axis < 3; axis++) this.rows[at + Spill.kick + axis] = blow.direction[axis] * blow.speed;
    const { ruins, rubble } = scene.settings;
    if (!ruins) this.rows[at + Spill.life] = blow.cause === 'blast' ? rubble.blastSeconds : rubble.seconds;
  }

  /** `rotation` is from rest space. */
  addPiece(part: number, share: number, position: Vec3, rotation: Quat, velocity: Vec3): void {
    const { pose } = this.state.scene.objects[this.state.structure.objectOf[part]];
    turn.set(...rotation).multiply(carried.set(...pose.rotation));
    place.fromArray(position);
    motion.fromArray(velocity);
    this.add(part, SpillKind.piece, share);
  }

  addStrewn(part: number, position: Vec3): void {
    turn.identity();
    place.fromArray(position);
    motion.setScalar(0);
    this.add(part, SpillKind.strewn, 1);
  }

  sweep(parts: readonly number[]): void {
    const { swept, rows } = this;
    const gone = new Set(parts);
    for (const part of parts) swept.add(part);
    this.keep((at) => !gone.has(rows[at + Spill.part]));
  }

  clear(): void {
    this.end = this.sent = 0;
  }

  /** Has the next frame list the recent rows again, and gives their parts. */
  resend(): Set<number> {
    const { rows } = this;
    this.keep((at) => rows[at + Spill.kind] === SpillKind.burst && this.ageAt(at) < SPILL_SECONDS);
    this.sent = 0;
    this.swept.clear();
    const parts = new Set<number>();
    for (let at = 0; at < this.end; at += SPILL_ROW) parts.add(rows[at + Spill.part]);
    return parts;
  }

  take(): Pick<Frame, 'sweptParts' | 'spills'> {
    const taken = {
      sweptParts: [...this.swept],
      spills: this.rows.slice(this.sent, this.end),
    };
    if (this.swept.size > 0) this.swept.clear();
    this.sent = this.end;
    if (this.end > 0 && this.ageAt(0) > 2 * SPILL_SECONDS) this.keep((at) => this.ageAt(at) < SPILL_SECONDS);
    return taken;
  }

  save(): Float64Array<ArrayBuffer> {
    return this.rows.slice(0, this.end);
  }

  load(rows: Float64Array<ArrayBuffer>): void {
    if (rows.length > this.rows.length) this.rows = rows;
    else this.rows.set(rows);
    this.end = this.sent = rows.length;
  }

  private ageAt(at: number): number {
    return this.state.tick * this.state.timeStep - this.rows[at + Spill.seconds];
  }

  private keep(test: (at: number) => boolean): void {
    const { rows, end, sent } = this;
    this.clear();
    for (let at = 0; at < end; at += SPILL_ROW) {
      if (!test(at)) continue;
      rows.copyWithin(this.end, at, at + SPILL_ROW);
      this.end += SPILL_ROW;
      if (at < sent) this.sent = this.end;
    }
  }

  /** Takes `place`, `turn` and `motion` too. Gives where the row starts. */
  private add(part: number, kind: number, share: number): number {
    const at = this.end;
    if (at === this.rows.length) {
      const full = this.rows;
      (this.rows = new Float64Array(2 * at)).set(full);
    }
    const { rows, state } = this;
    rows[at + Spill.part] = part;
    rows[at + Spill.kind] = kind;
    rows[at + Spill.share] = share;
    rows[at + Spill.seconds] = state.tick * state.timeStep;
    for (let axis = 0; axis < 3; axis++) {
      rows[at + Spill.position + axis] = place.getComponent(axis);
      rows[at + Spill.velocity + axis] = motion.getComponent(axis);
    }
    rows[at + Spill.rotation] = turn.x;
    rows[at + Spill.rotation + 1] = turn.y;
    rows[at + Spill.rotation + 2] = turn.z;
    rows[at + Spill.rotation + 3] = turn.w;
    rows[at + Spill.kick] = rows[at + Spill.kick + 1] = rows[at + Spill.kick + 2] = 0;
    rows[at + Spill.life] = Infinity;
    this.end += SPILL_ROW;
    return at;
  }
}
