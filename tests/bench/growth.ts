import assert from 'node:assert/strict';
import { BoxGeometry, Mesh } from 'three';
import { STLExporter } from 'three/addons/exporters/STLExporter.js';
import { exportScene, loadScene } from '../../core/authoring.ts';
import { createWorld } from '../../core/index.ts';
import { filesOf } from '../core/level/levels.ts';
import { sceneOf } from '../core/runtime/scenes.ts';
import { copiesOf, TICK } from './levels.ts';
import { bytesInUse, interleave, now, timedAsync, type Benchmark } from './measure.ts';

interface Sized {
  readonly objects: unknown[];
  readonly files?: Record<string, Uint8Array>;
}

const SMALL_WORLDS = 6;

const MEASURES = [
  { key: 'bake', work: 'Bake time', atMost: 12 },
  { key: 'load', work: 'Load time', atMost: 12 },
  { key: 'memory', work: 'Memory', atMost: 12, unit: 'bytes' },
  { key: 'export', work: 'Export size', atMost: 12, unit: 'bytes' },
  { key: 'hit', work: 'One hit and the next half second', atMost: 2 },
] as const;

/** A block of 12 m with rough walls. */
function roughBlock(triangles: number): Sized {
  const segments = Math.ceil(Math.sqrt(triangles / 12));
  const geometry = new BoxGeometry(12, 12, 12, segments, segments, segments);
  const { position } = geometry.attributes;
  for (let i = 0; i < position.count; i++) {
    const [x, y, z] = [position.getX(i), position.getY(i), position.getZ(i)];
    position.setXYZ(i, x + 0.05 * Math.sin(3 * y) * Math.sin(3 * z), y, z + 0.05 * Math.sin(3 * y) * Math.sin(3 * x));
  }
  const stl = new Uint8Array(new STLExporter().parse(new Mesh(geometry), { binary: true }).buffer);
  const block = { id: 'block', kind: 'model', source: 'block.stl', technique: 'alpha-clip', up: 'y', height: 12 };
  return { objects: [block], files: { 'block.stl': stl } };
}

/** All the work that one shot sets off: its rubble, and the stress solve to its end. */
function hit(world, [x, y]): number {
  const undamaged = world.saveDamage();
  const start = now();
  world.shoot({ from: [x, y, 20], toward: [x, y, 0], damage: 1e7 });
  for (let step = 0; step < 0.5 / TICK || !world.simulation.rules.stress.settled; step++) world.step();
  const time = now() - start;
  assert(world.advance(0).events.some(({ type }) => type === 'break'));
  world.restoreDamage(undamaged);
  return time;
}

async function measure({ objects, files }: Sized, aim, kept: unknown[], worlds = 1) {
  const [bytes, bake] = await timedAsync(() => sceneOf(objects, { files: filesOf(files) })).then(
    async ([scene, time]) => [await exportScene(scene), time] as const,
  );
  const [world, load] = await timedAsync(async () => createWorld(await loadScene(bytes.slice())));
  // WebAssembly memory never shrinks, so the next world would get a freed one's for nothing.
  kept.push(world);
  // The first load lets go of what the bake and the last world left, so memory is that of further worlds.
  const before = await bytesInUse();
  for (let more = 0; more < worlds; more++) kept.push(await createWorld(await loadScene(bytes.slice())));
  const memory = ((await bytesInUse()) - before) / worlds;
  world.advance(1);
  assert.equal(world.stats.islands, 0, 'it does not stand');
  return { bake, load, memory, export: bytes.length, hit: aim && Math.min(...[1, 2, 3].map(() => hit(world, aim))) };
}

/** Without an `aim`, nothing is shot. */
function tenfold(name: string, sizes: [string, string], make: (times: number) => Sized, rounds, aim?): Benchmark {
  const measures = MEASURES.filter(({ key }) => aim || key !== 'hit');
  return {
    rows: measures.map(({ key, work, ...row }) => ({
      ...row,
      name: `growth-${name}-${key}`,
      work: `${work}, ${sizes[1]}`,
      peer: sizes[0],
    })),
    async measure() {
      const kept = [];
      const pairs = await interleave(rounds, {
        // The small size warms the code up as well as the large one would.
        spall: (round) => measure(make(round === 0 ? 1 : 10), aim, kept),
        // One small world's memory is lost in the collector's noise, so it is the mean of several.
        peer: (round) => measure(make(1), aim, kept, round === 0 ? 1 : SMALL_WORLDS),
      });
      assert(
        pairs.every(({ spall, peer }) => Math.min(spall.memory, peer.memory) > 0),
        'memory was lost in noise',
      );
      const samplesOf = (key: string) => pairs.map(({ spall, peer }) => ({ spall: spall[key], peer: peer[key] }));
      return Object.fromEntries(measures.map(({ key }) => [`growth-${name}-${key}`, samplesOf(key)]));
    },
  };
}

const copies = (name: string, step: number[]) => (times: number) => ({ objects: copiesOf(name, times, step) });

export const growth = [
  tenfold('pillars', ['12 pillars', '120 pillars'], copies('hall', [12, 0, 0]), 2, [3, 1.5]),
  tenfold('storeys', ['5 storeys', 'ten buildings of 5 storeys'], copies('five-storeys', [12, 0, 0]), 5, [2, 3.1]),
  tenfold('tower', ['5 storeys', 'one tower of 50 storeys'], copies('five-storeys', [0, 16.25, 0]), 2),
  tenfold('model', ['40,000', '400,000 triangles'], (times) => roughBlock(40_000 * times), 1, [1, 6]),
];
