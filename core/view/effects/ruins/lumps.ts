import { Group, Vector3 } from 'three';
import { boundsAround, overlaps } from '../../../geometry/bounds.ts';
import { Random } from '../../../geometry/random.ts';
import { clamp } from '../../../geometry/vector.ts';
import { Spill, SPILL_ROW, SPILL_SECONDS, SpillKind, type Frame, type Impact } from '../../../runtime/frame.ts';
import { STANDING } from '../../../structure/holders.ts';
import type { PartState } from '../../part-state.ts';
import type { Skin } from '../../skin.ts';
import type { Studio } from '../../studio.ts';
import type { GroundPiece } from './game-ground.ts';
import type { Heaps } from './heaps.ts';
import { LumpFlight } from './lump-flight.ts';
import { LumpMaker } from './lump-maker.ts';
import { Lump, LUMP_ATTRIBUTES, LUMP_FLIGHT, LUMP_ROW, NEVER } from './lump-rows.ts';
import { lumpGeometry, lumpSkin } from './lump-shape.ts';
import { Obstacles, ON_GROUND, ON_HEAP } from './obstacles.ts';
import type { Paints } from './paints.ts';
import { Rows } from './rows.ts';

/** Breaks share the room up to this many lumps in the air. Past it each gets one, up to the most. */
const CROWDED = 5400;
export const MOST_FLYING = 8192;
export const MOST_LYING = 49_152;
/** So many that start together set off over this many seconds, which spreads their first hops over several frames. */
const STAGGER = 0.08;
/** A blast throws the lumps at its centre this fast, in m/s. */
const GUST_SPEED = 9;

const [center, away] = [new Vector3(), new Vector3()];

/** The rubble that has no body: lumps that fly on curves, bounce, and lie where they land. */
export class Lumps extends Group {
  readonly flying: Rows;
  readonly lying: Rows;
  private readonly state: PartState;
  private readonly heaps: Heaps;
  private readonly clock = { value: 0 };
  private readonly skin: Skin;
  private readonly random = new Random(1);
  private readonly maker: LumpMaker;
  private readonly obstacles: Obstacles;
  private readonly flight: LumpFlight;
  private readonly scratch = new Float32Array(LUMP_ROW);
  /** The parts that lumps have come to lie on. */
  private readonly floors = new Set<number>();
  /** When the first of those that lie is gone. */
  private nextExpiry = NEVER;

  constructor(studio: Studio, paints: Paints, heaps: Heaps) {
    super();
    const { state } = studio;
    this.skin = lumpSkin(studio, paints, { ...LUMP_FLIGHT, uniforms: { lumpSeconds: this.clock } });
    this.state = state;
    this.heaps = heaps;
    this.maker = new LumpMaker(state, paints, this.random);
    this.obstacles = new Obstacles(state, heaps);
    this.flight = new LumpFlight(state, heaps, this.obstacles, this.random);
    [this.flying, this.lying] = ['flying lumps', 'lying lumps'].map((name) =>
      Object.assign(new Rows(lumpGeometry(1), this.skin, LUMP_ATTRIBUTES), { name }),
    );
    this.add(this.flying, this.lying);
  }

  show(frame: Frame): void {
    // The clock starts again whenever nothing reads it, as a float would be too coarse after some days of play.
    if (this.flying.rowCount === 0 && this.nextExpiry === NEVER) this.maker.epoch = frame.seconds;
    const seconds = (this.clock.value = frame.seconds - this.maker.epoch);
    if (frame.sweptParts.length > 0) this.sweep(new Set(frame.sweptParts));
    if (seconds >= this.nextExpiry) this.expire(seconds);
    const fallen = frame.parts.filter((part, i) => frame.holders[i] !== STANDING && this.floors.delete(part));
    if (fallen.length > 0 || !this.heaps.sunk.isEmpty()) this.undermine(seconds);
    if (frame.gameGround) this.dropFrom(this.obstacles.game.show(frame.gameGround), seconds);
    if (frame.spills.length > 0) this.spill(frame.spills, seconds);
    for (const impact of frame.impacts) if (impact.cause === 'blast') this.blow(impact, seconds);
    this.fly(seconds);
  }

  empty(): void {
    this.flying.resize(0);
    this.lying.resize(0);
    this.nextExpiry = NEVER;
    this.floors.clear();
    this.obstacles.game.empty();
    this.random.state = 1;
  }

  override dispose(): void {
    this.flying.dispose();
    this.lying.dispose();
    this.skin.dispose();
  }

  private spill(spills: Float64Array, seconds: number): void {
    const { maker, flying, scratch } = this;
    const hasLanded = (at: number): boolean =>
      spills[at + Spill.kind] === SpillKind.strewn ||
      maker.epoch + seconds - spills[at + Spill.seconds] > SPILL_SECONDS;
    const wanted = [0, 0];
    for (let at = 0; at < spills.length; at += SPILL_ROW) wanted[Number(hasLanded(at))] += maker.wanted(spills, at);
    const shares = [CROWDED - flying.rowCount, MOST_LYING].map((room, i) => clamp(room / Math.max(wanted[i], 1), 0, 1));
    const stagger = (STAGGER * wanted[0] * shares[0]) / CROWDED;
    // With too little room even for one each, every so many breaks get one.
    const least = Math.min(((MOST_FLYING - flying.rowCount) * SPILL_ROW) / spills.length / 2, 1);
    for (let at = 0, owed = 0.5; at < spills.length; at += SPILL_ROW) {
      const isStrewn = hasLanded(at);
      owed += Math.max(maker.wanted(spills, at) * shares[Number(isStrewn)], isStrewn ? 0 : least);
      const count = Math.floor(owed);
      owed -= count;
      if (count > 0) maker.open(spills, at);
      for (let lump = 0; lump < count; lump++) {
        if (isStrewn) {
          maker.make(scratch, 0, count, true);
          if (scratch[Lump.expires] > seconds && this.flight.lay(scratch, 0) === 'landed') this.land(scratch, 0);
        } else if (flying.rowCount < MOST_FLYING) {
          const row = flying.append();
          maker.make(flying.values, LUMP_ROW * row, count, false);
          const wait = stagger * this.random.next();
          flying.values[LUMP_ROW * row + Lump.start] = flying.values[LUMP_ROW * row + Lump.end] += wait;
        }
      }
    }
  }

  private fly(seconds: number): void {
    const { flying, flight } = this;
    const { values } = flying;
    for (let row = flying.rowCount - 1; row >= 0; row--) {
      const at = LUMP_ROW * row;
      if (values[at + Lump.end] > seconds) continue;
      let fate = flight.hop(values, at);
      while (fate === 'flying' && values[at + Lump.end] <= seconds) fate = flight.hop(values, at);
      if (fate === 'landed') this.land(values, at);
      if (fate === 'flying') flying.touch(row);
      else flying.drop(row);
    }
  }

  /** With no room left it takes the place of a small one, from anywhere, so that old ruins thin out and none is cleared. */
  private land(values: Float32Array, at: number): void {
    const { lying, random } = this;
    let row: number;
    if (lying.rowCount < MOST_LYING) row = lying.append();
    else {
      const [a, b] = [random.integer(0, MOST_LYING - 1), random.integer(0, MOST_LYING - 1)];
      row = lying.values[LUMP_ROW * a + Lump.halves] < lying.values[LUMP_ROW * b + Lump.halves] ? a : b;
      lying.touch(row);
    }
    for (let i = 0; i < LUMP_ROW; i++) lying.values[LUMP_ROW * row + i] = values[at + i];
    if (values[at + Lump.floor] >= 0) this.floors.add(values[at + Lump.floor]);
    this.nextExpiry = Math.min(this.nextExpiry, values[at + Lump.expires]);
  }

  /** Has a lump that lies fly again. Gives where its row starts among those that fly, or -1 where they have no room. */
  private lift(row: number, seconds: number): number {
    const { flying, lying } = this;
    const to = flying.rowCount < MOST_FLYING ? LUMP_ROW * flying.append() : -1;
    if (to >= 0) {
      const { values } = flying;
      for (let i = 0; i < LUMP_ROW; i++) values[to + i] = lying.values[LUMP_ROW * row + i];
      values[to + Lump.position + 1] += 0.3 * values[to + Lump.halves + 1];
      values[to + Lump.start] = values[to + Lump.end] = seconds;
      values[to + Lump.bounces] = 0;
      values[to + Lump.floor] = NaN;
    }
    lying.drop(row);
    return to;
  }

  /** Lets fall those whose floor has gone, or whose heap has sunk. */
  private undermine(seconds: number): void {
    const { lying, state, heaps } = this;
    const { values } = lying;
    const { min, max } = heaps.sunk;
    for (let row = lying.rowCount - 1; row >= 0; row--) {
      const at = LUMP_ROW * row;
      const floor = values[at + Lump.floor];
      if (floor >= 0) {
        if (state.holderOf(floor) !== STANDING) this.lift(row, seconds);
      } else if (floor === ON_HEAP) {
        // prettier-ignore
        const x = values[at], y = values[at + 1], z = values[at + 2];
        if (x < min.x || x > max.x || z < min.y || z > max.y) continue;
        if (heaps.heightAt(x, y, z) < y - values[at + Lump.halves + 1] - 0.02) this.lift(row, seconds);
      }
    }
  }

  /** Lets fall those that may have lain on these pieces of a game's ground. */
  private dropFrom(gone: readonly GroundPiece[], seconds: number): void {
    const { lying, state } = this;
    for (let row = lying.rowCount - 1; row >= 0 && gone.length > 0; row--) {
      const at = LUMP_ROW * row;
      if (lying.values[at + Lump.floor] !== ON_GROUND) continue;
      center.fromArray(lying.values, at).add(state.placements.origin);
      const around = boundsAround(center.toArray(), 2 * lying.values[at + Lump.halves + 1]);
      if (gone.some(({ bounds }) => overlaps(bounds, around))) this.lift(row, seconds);
    }
  }

  private blow({ point, radius = 0 }: Impact, seconds: number): void {
    const { lying, flying, random } = this;
    center.fromArray(point).sub(this.state.placements.origin);
    for (let row = lying.rowCount - 1; row >= 0 && flying.rowCount < CROWDED; row--) {
      if (Math.abs(lying.values[LUMP_ROW * row] - center.x) > radius) continue;
      const nearness =
        1 -
        away
          .fromArray(lying.values, LUMP_ROW * row)
          .sub(center)
          .length() /
          radius;
      if (!(nearness > 0)) continue;
      const to = this.lift(row, seconds);
      away.setY(0).normalize().setY(random.between(0.3, 1.2));
      away
        .multiplyScalar(GUST_SPEED * Math.sqrt(nearness) * random.between(0.4, 1))
        .toArray(flying.values, to + Lump.velocity);
      away.set(2 * away.z, 0, -2 * away.x).toArray(flying.values, to + Lump.spin);
    }
  }

  private sweep(parts: ReadonlySet<number>): void {
    for (const rows of [this.flying, this.lying])
      for (let row = rows.rowCount - 1; row >= 0; row--)
        if (parts.has(rows.values[LUMP_ROW * row + Lump.part])) rows.drop(row);
  }

  private expire(seconds: number): void {
    const { lying } = this;
    this.nextExpiry = NEVER;
    for (let row = lying.rowCount - 1; row >= 0; row--) {
      const expires = lying.values[LUMP_ROW * row + Lump.expires];
      if (expires <= seconds) lying.drop(row);
      else this.nextExpiry = Math.min(this.nextExpiry, expires);
    }
  }
}
