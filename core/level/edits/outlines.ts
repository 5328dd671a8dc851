import { baseCentredBounds, boundsCenter, boundsOfPoints, boundsSize, type Bounds } from '../../geometry/bounds.ts';
import { facePolygon } from '../../geometry/convex.ts';
import { signedArea, type Vec2 } from '../../geometry/plane-figures.ts';
import { outlineFault, prismHulls, type Outline } from '../../geometry/outline.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import { outlineOf } from '../../techniques/fields.ts';
import type { Level } from '../level.ts';
import { setFields, tidy, type Changes } from './fields.ts';

type Fields = Readonly<Record<string, unknown>>;

/** Of an object that has a `size`, in its own space. A prism takes only its height from that. */
export function sizedBounds({ size, shape, outline }: Fields): Bounds {
  const box = baseCentredBounds(size as Vec3);
  if (shape !== 'prism' || !outline) return box;
  return boundsOfPoints((outline as Outline).flatMap(([x, z]) => [x, 0, z, x, box.max[1], z]));
}

/** A prism's outline and then its holes, from its resolved fields. Any other object has none. */
export function loopsOf(fields: Fields): Outline[] {
  if (fields.shape !== 'prism') return [];
  return [outlineOf(fields as { size: Vec3 }), ...((fields.holes as Outline[] | undefined) ?? [])];
}

export function loopsFault([outline, ...holes]: readonly Outline[]): string | undefined {
  return outlineFault(outline, holes);
}

function fieldsFrom(loops: readonly Outline[]): Changes {
  const [outline, ...holes] = loops.map((loop) => loop.map((corner) => corner.map(tidy)));
  return { outline, holes: holes.length ? holes : undefined };
}

export function setLoops(level: Level, id: string, loops: readonly Outline[]): Level {
  return setFields(level, [id], fieldsFrom(loops));
}

/** What gives a prism another size. Its corners spread in proportion from the point `still`. */
export function resizedPrism(fields: Fields, size: Vec3, still = boundsCenter(sizedBounds(fields))): Changes {
  const now = boundsSize(sizedBounds(fields));
  const moved = (value: number, axis: number): number =>
    now[axis] ? still[axis] + ((value - still[axis]) * size[axis]) / now[axis] : value;
  const loops = loopsOf(fields).map((loop) => loop.map(([x, z]): Vec2 => [moved(x, 0), moved(z, 2)]));
  return { size: size.map(tidy), ...fieldsFrom(loops) };
}

/** A hole that fits: a small copy of the largest convex room that the prism has. */
export function spareHole(loops: readonly Outline[]): Outline {
  const hulls = loopsFault(loops) ? [] : prismHulls(loops[0], loops.slice(1), 1);
  const rooms = hulls.length ? hulls.map((hull) => facePolygon(hull, 0).map(([x, , z]): Vec2 => [x, z])) : [loops[0]];
  const room = rooms.reduce((best, each) => (Math.abs(signedArea(each)) > Math.abs(signedArea(best)) ? each : best));
  const [x, z] = [0, 1].map((axis) => room.reduce((sum, corner) => sum + corner[axis], 0) / room.length);
  const stride = Math.ceil(room.length / 4.5);
  return room
    .filter((_, index) => room.length < 6 || index % stride === 0)
    .map((corner): Vec2 => [tidy(x + (corner[0] - x) / 4), tidy(z + (corner[1] - z) / 4)]);
}
