import { bakeLevel } from '../../../../core/bake/bake-level.ts';
import { resolveLevel } from '../../../../core/level/resolve-level.ts';

const NO_FILES = { stat: async () => undefined, read: async () => new Uint8Array(), list: async () => [] };

/** Objects are blocks unless they say otherwise, and are given ids where they have none. */
export async function bakeBlocks(objects, level = {}) {
  const named = objects.map((object, index) => ({ id: `b${index}`, kind: 'block', ...object }));
  const { scene, problems } = await bakeLevel(resolveLevel({ spall: 1, ...level, objects: named }), {
    files: NO_FILES,
  });
  const error = problems.find((problem) => problem.severity === 'error');
  if (error) throw new Error(error.message);
  return scene;
}

export const sum = (values) => [...values].reduce((total, value) => total + value, 0);
