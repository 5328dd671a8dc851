import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseLevel, parseScript } from '../../../core/authoring.ts';
import { Random } from '../../../core/geometry/random.ts';
import { Playout } from '../../../core/network/playout.ts';
import { gapBetween, predict, readCorrections, trackOf, writeCorrection } from '../../../core/network/tracks.ts';
import { worldOf } from '../runtime/worlds.ts';
import { playOverLink } from './jittery-link.ts';

const caseFile = (name) => readFileSync(new URL(`../../cases/${name}`, import.meta.url));

test('five storeys fall in 140 kB, smoothly at 150 ± 50 ms, for a late client too', { timeout: 120_000 }, async () => {
  const world = await worldOf(parseLevel(caseFile('five-storeys.spall'), 'level'));
  world.schedule(parseScript(caseFile('five-storeys-topple.json'), 'script'));
  const { bytes, hashes, errors, jumps } = await playOverLink(world, { seconds: 14, lateAt: 5 });
  expect(world.report('slab-4').standing).toBe(0);
  expect(hashes).toEqual([world.hash(), world.hash()]);
  expect(bytes).toBeLessThan(140_000);
  // Pieces land at over 15 m/s: one update that came late and was not smoothed would be a jump of 0.5 m.
  expect(errors.length).toBeGreaterThan(10_000);
  expect(errors[errors.length >> 1]).toBeLessThan(0.01);
  expect(errors.at(-1)).toBeLessThan(0.25);
  expect(jumps.at(-1)).toBeLessThan(0.1);
});

test('a track in free flight follows the parabola and turns at its spin', () => {
  const { position, rotation } = predict(trackOf([0, 20, 0, 0, 0, 0, 1, 3, 4, 0, 0, 1, 0], [0, 0, 0], 1, 9.81), 2);
  expect(position).toEqual([3, expect.closeTo(24 - 9.81 / 2), 0]);
  expect(rotation).toEqual([0, expect.closeTo(Math.sin(0.5), 3), 0, expect.closeTo(Math.cos(0.5), 3)]);
});

test('a client reads the very track that the server expects of it, within 2 mm of the truth, near the origin or far', () => {
  const random = new Random(4);
  let known;
  for (let update = 0; update < 300; update++) {
    const some = (count, size) => Array.from({ length: count }, () => random.between(-size, size));
    const state = [...some(3, update % 3 ? 10 : 1e8), ...some(4, 1), ...some(6, 50)];
    const track = trackOf(state, [0.5, 0, -2], update / 30, random.between(0, 9.81));
    const bytes = [];
    const written = writeCorrection(bytes, { id: update * 50, track, known });
    const read = (length) => readCorrections(new Uint8Array(bytes.slice(0, length)), track.seconds, () => known);
    expect(read(bytes.length)).toEqual(new Map([[update * 50, written]]));
    expect(() => read(bytes.length - 1)).toThrow('malformed');
    expect(gapBetween(track, written, 3)).toBeLessThan(0.002);
    known = update % 10 ? written : undefined;
  }
});

test('updates wait only on an unsteady link, and a stall leaves no lasting delay', () => {
  const waits = (arrivalOf) => {
    let tick = 0;
    const waited = [];
    const playout = new Playout(1 / 120, ({ came }) => waited.push(tick - came));
    for (let next = 0; next < 600; tick++) {
      for (; arrivalOf(next) <= tick; next++) playout.add({ t: 4, came: tick }, 4 * next);
      playout.step();
    }
    return waited;
  };
  expect(Math.max(...waits((update) => 4 * update + 18))).toBe(0);
  // Every tenth is 12 ticks late, so the others must wait as long.
  expect(Math.max(...waits((update) => 4 * update + (update % 10 ? 0 : 12)))).toBe(12);
  for (const stall of [30, 300])
    expect(Math.max(...waits((update) => 4 * update + (update === 20 ? stall : 0)).slice(-100))).toBe(0);
});
