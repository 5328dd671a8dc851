import { expect, test } from 'vitest';
import { InputError } from '../../../core/index.ts';
import { bareWorld } from './trials.ts';
import { cube } from './worlds.ts';

test("an action may be an instance of a game's own class", async () => {
  class Removal {
    #target = 'a';
    get type() {
      return 'remove';
    }
    get object() {
      return this.#target;
    }
  }
  const world = await bareWorld([cube('a', [0, 0, 0])]);
  world.act(new Removal());
  world.step();
  expect(world.report('a').standing).toBe(0);
});

test('a malformed action is refused with an InputError', async () => {
  const world = await bareWorld([cube('a', [0, 0, 0])]);
  const centers = [undefined, null, 'abc', [0, 0], [0, NaN, 0], [[0], 0, 0], Array(3), { x: 0, y: 0, z: 0 }];
  for (const action of [null, undefined, 7, 'shot', [], {}, ...centers.map((center) => ({ type: 'blast', center }))])
    expect(() => world.act(action)).toThrow(InputError);
});
