import { baseCentredBounds } from '../../../geometry/bounds.ts';
import { boxConvex, type Convex } from '../../../geometry/convex.ts';
import { extrude } from '../../../geometry/extrude.ts';
import type { Vec2 } from '../../../geometry/plane-figures.ts';
import { outlineFault, prismHulls } from '../../../geometry/outline.ts';
import { clamp } from '../../../geometry/vector.ts';
import { InputError } from '../../../input-error.ts';
import { LIMITS } from '../../../limits.ts';
import { outlineOf } from '../../fields.ts';
import { RISER, type BlockFields } from '../kinds.ts';
import { sphereWithin } from './sphere.ts';

/** A triangle in x and y, whose top is `peak` of the way from the middle to the +x side. */
function triangle({ size: [width, height, depth] }: BlockFields, peak: number): Convex[] {
  // prettier-ignore
  const corners: Vec2[] = [[-width / 2, 0], [width / 2, 0], [(peak * width) / 2, height]];
  return [extrude(corners, 2, -depth / 2, depth / 2)!];
}

function stairs({ size: [width, height, depth], steps: given }: BlockFields, heightFactor: number): Convex[] {
  const steps = given ?? clamp(Math.round((height * heightFactor) / RISER), 1, LIMITS.steps);
  return Array.from({ length: steps }, (_, step) =>
    boxConvex({
      min: [width * (step / steps - 0.5), 0, -depth / 2],
      max: [width * ((step + 1) / steps - 0.5), height * ((step + 1) / steps), depth / 2],
    }),
  );
}

function prism(fields: BlockFields): Convex[] {
  const [outline, holes] = [outlineOf(fields), fields.holes ?? []];
  const corners = holes.reduce((sum, hole) => sum + hole.length, outline.length);
  if (corners > LIMITS.outlineCorners) {
    const [has, most] = [corners, LIMITS.outlineCorners].map((count) => count.toLocaleString('en'));
    throw new InputError(`its outline and holes have ${has} corners, and the limit is ${most}. Make it two prisms.`);
  }
  const fault = outlineFault(outline, holes);
  if (fault) throw new InputError(fault);
  return prismHulls(outline, holes, fields.size[1]);
}

/** Disjoint hulls that fill a block that is no ring, before its scale and its openings. */
export function hullsOfShape(fields: BlockFields, heightFactor: number): Convex[] {
  switch (fields.shape) {
    case 'sphere':
      return [sphereWithin(fields.size)];
    case 'wedge':
      return triangle(fields, 1);
    case 'gable':
      return triangle(fields, 0);
    case 'stairs':
      return stairs(fields, heightFactor);
    case 'prism':
      return prism(fields);
    default:
      return [boxConvex(baseCentredBounds(fields.size))];
  }
}
