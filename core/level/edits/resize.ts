import { applyMatrix } from '../../geometry/affine.ts';
import { boundsSize } from '../../geometry/bounds.ts';
import { scale, type Vec3 } from '../../geometry/vector.ts';
import type { Opening } from '../../techniques/fields.ts';
import type { Level, ResolvedObject } from '../level.ts';
import { resolveLevel } from '../resolve-level.ts';
import { setFields, tidy, type Changes } from './fields.ts';
import { childrenOf } from './hierarchy.ts';
import { resizedPrism, sizedBounds } from './outlines.ts';
import { moveObjects } from './transform.ts';

/** In metres, before scale. */
const THINNEST = 0.01;

/**
 * Pushes one face of an object that has a `size` outward by `metres`, before scale. `axis` is 0, 1 or 2 for its own x,
 * y or z. Its other faces, its openings and its children stay where they are.
 */
export function pushFace(level: Level, id: string, axis: number, side: 1 | -1, metres: number): Level {
  const object = resolveLevel(level).objects.find((each) => each.id === id);
  if (!Array.isArray(object?.fields.size)) return level;
  if (axis !== 1 && object.fields.shape === 'prism' && (object.fields.outline || object.fields.holes))
    return stretchPrism(level, object, axis, side, metres);
  const { size, openings } = object.fields as { size: number[]; openings?: Opening[] };
  const growth = Math.max(metres, Math.min(THINNEST - size[axis], 0));
  if (!tidy(growth)) return level;
  const half = (side * growth) / 2;
  const shift: Vec3 = [axis === 0 ? half : 0, axis === 1 && side < 0 ? -growth : 0, axis === 2 ? half : 0];
  const resized = setFields(level, [id], (raw) => ({
    size: size.with(axis, tidy(size[axis] + growth)),
    ...(openings?.length && {
      openings: openings.map(({ through, x, y, z = 0, depth }, index) => ({
        ...(raw.openings as Changes[])[index],
        x: tidy(x - shift[0]),
        ...(through !== 'y' && { y: tidy(y - shift[1]) }),
        ...((through === 'y' || depth !== undefined) && { z: tidy(z - shift[2]) }),
      })),
    }),
  }));
  const offset = applyMatrix(object.world.linear, shift);
  const children = childrenOf(level, id).map((child) => child.id);
  return moveObjects(moveObjects(resized, [id], offset), children, scale(offset, -1));
}

function stretchPrism(level: Level, { id, fields }: ResolvedObject, axis: number, side: 1 | -1, metres: number): Level {
  const bounds = sizedBounds(fields);
  const size = boundsSize(bounds);
  const [x, y, z] = size.with(axis, Math.max(size[axis] + metres, Math.min(THINNEST, size[axis])));
  return tidy(metres)
    ? setFields(level, [id], resizedPrism(fields, [x, y, z], side > 0 ? bounds.min : bounds.max))
    : level;
}

/** Changes one opening of a wall or block. An index past the last adds one. */
export function setOpening(level: Level, id: string, index: number, opening: Partial<Opening>): Level {
  const rounded = Object.fromEntries(
    Object.entries(opening).map(([field, value]) => [field, typeof value === 'number' ? tidy(value) : value]),
  );
  return setFields(level, [id], (object) => {
    const openings: Changes[] = Array.isArray(object.openings) ? object.openings : [];
    return { openings: openings.toSpliced(index, 1, { ...openings[index], ...rounded }) };
  });
}
