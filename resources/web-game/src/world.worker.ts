import type { World } from 'spall';
import { serveWorld } from 'spall/worker';
import { findStart } from './start.ts';
import { countParts } from './tally.ts';

/** Each asks the world many questions, so it runs beside it. */
const commands = (world: World) => ({
  findStart: () => findStart(world.scene, world),
  countParts: () => countParts(world.scene, world),
});

export type Commands = ReturnType<typeof commands>;
serveWorld({ commands });
