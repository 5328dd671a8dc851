import { readFileSync } from 'node:fs';
import { onTestFinished } from 'vitest';
import { parseLevel, parseScript } from '../../../core/authoring.ts';
import { createWorld } from '../../../core/index.ts';
import { sceneOf } from './scenes.ts';

const caseFile = (name) => readFileSync(new URL(`../../cases/${name}`, import.meta.url));
export const caseLevel = (name) => parseLevel(caseFile(`${name}.spall`), name);
export const caseScript = (name) => parseScript(caseFile(`${name}.json`), name);

export { sceneOf };

export async function worldOf(level, options?) {
  const world = await createWorld(level.assets ? level : await sceneOf(level, options));
  onTestFinished(() => world.dispose());
  return world;
}

/** A block in one piece. */
export const cube = (id, position, size = [1, 1, 1], fields = {}) => ({
  id,
  kind: 'block',
  position,
  size,
  pieces: 1,
  ...fields,
});

/** Along -z, from 5 m in front of the point. */
export const shotAt = (x, y, z = 0) => ({ from: [x, y, z + 5] as const, toward: [x, y, z] as const });

export const breaksOf = (events, role?) =>
  events.filter((event) => event.type === 'break' && (!role || event.role === role));
export const collapsesOf = (events) => events.filter((event) => event.type === 'collapse');

/** The nine shots that fail one layer of a default pillar, one a tick. */
export function shootThrough(world, x = 0, z = 0, y = 1.575) {
  for (const offset of [-0.225, 0.075, 0.225]) {
    for (let shot = 0; shot < 3; shot++) {
      world.shoot({ from: [x + offset, y, z + 1], toward: [x + offset, y, z] });
      world.step();
    }
  }
}
