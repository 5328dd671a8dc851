import { bakeLevel, resolveLevel } from '../../../core/authoring.ts';
import { filesOf } from '../level/levels.ts';

/** From a level, or just its objects. Throws on any error in it. */
export async function sceneOf(level, options = {}) {
  const resolved = resolveLevel(Array.isArray(level) ? { spall: 1, objects: level } : { spall: 1, ...level });
  const { scene, problems } = await bakeLevel(resolved, { files: filesOf(), ...options });
  const error = problems.find((problem) => problem.severity === 'error');
  if (error) throw new Error(error.message);
  return scene;
}
