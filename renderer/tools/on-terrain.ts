import { applyAffine, findResolved, lerp, resolveLevel, type Vec3 } from '../../core/authoring.ts';
import { currentLevel } from '../state/document.ts';
import { worldBoundsOf, type Box } from '../viewport/box.ts';
import { solidsAlong } from '../viewport/picking.ts';
import { currentShapes } from '../viewport/shapes.ts';

const SHARES = [0.5, 0, 1];
/** A fixed object sinks into a slope by no more than this share of its height. */
const DEEPEST = 1 / 3;

/** Whether any of these objects is a prop. */
export function areLoose(ids: Iterable<string>): boolean {
  const level = resolveLevel(currentLevel());
  return [...ids]
    .map((id) => findResolved(level, id))
    .some((each) => each?.prop !== undefined || each?.fields.fixed === false);
}

/**
 * The height for the bottom of a box on the terrain over or under it. What is loose lies on top of a slope, and what
 * is fixed sinks into it until its downhill side stands too.
 */
export function baseOnTerrain(box: Box, isLoose: boolean, ignored?: ReadonlySet<string>): number | undefined {
  const tops = [...currentShapes().values()].flatMap(({ kind, worldBounds }) =>
    kind === 'terrain' ? worldBounds.max[1] : [],
  );
  if (tops.length === 0) return undefined;
  const { min, max } = box.bounds;
  const heights = SHARES.flatMap((across) =>
    SHARES.flatMap((along) => {
      const [x, , z] = applyAffine(box.world, [lerp(min, max, across)[0], min[1], lerp(min, max, along)[2]]);
      const origin: Vec3 = [x, Math.max(...tops) + 1, z];
      const hits = solidsAlong({ origin, direction: [0, -1, 0] });
      return hits.find(({ shape }) => shape.kind === 'terrain' && !ignored?.has(shape.owner))?.point[1] ?? [];
    }),
  );
  if (heights.length === 0) return undefined;
  const { min: low, max: high } = worldBoundsOf(box);
  return isLoose ? Math.max(...heights) : Math.max(Math.min(...heights), heights[0] - DEEPEST * (high[1] - low[1]));
}
