import { baseCentredBounds } from '../../../geometry/bounds.ts';
import { cosDegrees } from '../../../geometry/portable-math.ts';
import { clamp, scale, type Vec3 } from '../../../geometry/vector.ts';
import type { Model } from '../../../models/model.ts';
import { joinSurfaces, type Surface } from '../../../models/surface.ts';
import { skeletonSpacing } from '../generate-skeleton.ts';
import type { SheetFields } from '../kinds.ts';
import { BARE_STEEL, box, loft, metalworkModel, paintOf, steps, type Metalwork, type Paint } from './metalwork.ts';
import { weather } from './weathering.ts';

const SHADOW: Paint = [0.015, 0.015, 0.017];
/** The side of a drawn cell, in skeleton spacings. */
const CELL = 0.55;
/** Metres from one ridge of corrugated steel to the next. */
const PITCH = 0.11;
/** Shares of a guard rail's height: its beam starts here, and its posts are this wide. */
const BEAM_FOOT = 0.58;
const POST_WIDTH = 0.13;

/** A wall of metal in the x-y plane: where it lies, how thick it is, and the z of its middle. */
interface Panel {
  readonly bottom: number;
  readonly gauge: number;
  middle(x: number, y: number): number;
}

export function sheetModel(fields: SheetFields): Model {
  const { size, style } = fields;
  const [width, height, depth] = size;
  // A box, or a plate that lies along another axis, has no use for a flat skeleton across z.
  const isPanel = style !== 'locker' && 2 * depth <= Math.min(width, height);
  const area = isPanel ? width * height : 2 * (width * height + height * depth + depth * width);
  const gap = skeletonSpacing(area, Math.max(...size), fields.spacing);
  const { drawn, proxy, skeleton } = { plate, corrugated, door, locker, rail }[style](
    fields,
    gap,
    paintOf(fields.color),
  );
  const nearGround = ([, y]: Vec3): number => clamp(1 - (6 * y) / height, 0, 1);
  const weathered = weather(drawn, nearGround);
  return metalworkModel(
    style,
    { drawn: weathered, proxy, skeleton: isPanel ? skeleton : undefined },
    style === 'door' || style === 'locker' ? 0.3 : 0.65,
  );
}

function plate(fields: SheetFields, gap: number, paint: Paint): Metalwork {
  const slab = box(baseCentredBounds(fields.size), CELL * gap, paint);
  return { drawn: slab, proxy: slab, skeleton: panelSkeleton(fields, gap, flat(fields.size[2])) };
}

function corrugated(fields: SheetFields, gap: number, paint: Paint): Metalwork {
  const [width, height, depth] = fields.size;
  const ridges = clamp(Math.round(width / PITCH), 1, 60);
  const panel: Panel = {
    bottom: 0,
    gauge: 0.2 * depth,
    middle: (x) => 0.4 * depth * cosDegrees((360 * ridges * x) / width),
  };
  const drawn = pressed(
    panel,
    steps(-width / 2, width / 2, 8 * ridges),
    steps(0, height, Math.ceil(height / (CELL * gap))),
    paint,
  );
  return { drawn, proxy: box(baseCentredBounds(fields.size), CELL * gap), skeleton: panelSkeleton(fields, gap, panel) };
}

function door(fields: SheetFields, gap: number, paint: Paint): Metalwork {
  const block = blocksIn(fields.size, gap);
  const trim = scale(paint, 0.72);
  const slab = block([0, 1], [0, 1], [0.32, 0.68], paint);
  const drawn = joinSurfaces([
    slab,
    ...[0.002, 0.938].map((x) => block([x, x + 0.06], [0.001, 0.999], [0.26, 0.74], trim)),
    block([0.062, 0.938], [0.97, 0.999], [0.26, 0.74], trim),
    block([0.062, 0.938], [0.001, 0.11], [0.27, 0.73], BARE_STEEL),
    ...[0.14, 0.5, 0.86].map((y) => block([0.001, 0.03], [y - 0.03, y + 0.03], [0.15, 0.85], BARE_STEEL)),
    block([0.33, 0.67], [0.775, 0.895], [0.28, 0.72], SHADOW),
    ...steps(0.77, 0.89, 5).map((y) => block([0.32, 0.68], [y, y + 0.012], [0.22, 0.78], trim)),
    block([0.845, 0.905], [0.43, 0.53], [0.25, 0.75], BARE_STEEL),
    block([0.864, 0.886], [0.495, 0.505], [0.02, 0.98], BARE_STEEL),
    ...[0, 0.88].map((z) => block([0.74, 0.89], [0.494, 0.506], [z, z + 0.12], BARE_STEEL)),
  ]);
  return { drawn, proxy: slab, skeleton: panelSkeleton(fields, gap, flat(0.36 * fields.size[2])) };
}

function locker({ size }: SheetFields, gap: number, paint: Paint): Metalwork {
  const block = blocksIn(size, gap);
  const vent = (y: number): Surface[] => [
    block([0.28, 0.72], [y, y + 0.006], [0.96, 0.982], SHADOW),
    block([0.27, 0.73], [y + 0.006, y + 0.013], [0.96, 0.992], paint),
  ];
  const drawn = joinSurfaces([
    block([0, 1], [0, 1], [0, 0.95], scale(paint, 0.8)),
    block([0.05, 0.95], [0.052, 0.988], [0.94, 0.96], SHADOW),
    block([0.065, 0.935], [0.055, 0.985], [0.94, 0.974], paint),
    ...[...steps(0.86, 0.93, 3), ...steps(0.1, 0.17, 3)].flatMap(vent),
    block([0.38, 0.62], [0.78, 0.805], [0.96, 0.983], [0.75, 0.73, 0.65]),
    block([0.79, 0.86], [0.47, 0.56], [0.96, 1], BARE_STEEL),
  ]);
  return { drawn, proxy: block([0, 1], [0, 1], [0, 0.974]) };
}

/** A W-shaped beam on two posts. */
function rail(fields: SheetFields, gap: number, paint: Paint): Metalwork {
  const [width, height, depth] = fields.size;
  const bottom = BEAM_FOOT * height;
  const wave = (y: number): number => clamp(-1.25 * cosDegrees((720 * (y - bottom)) / (height - bottom)), -1, 1);
  const panel: Panel = { bottom, gauge: 0.04 * depth, middle: (_, y) => depth * (0.29 + 0.19 * wave(y)) };
  const beam = pressed(
    panel,
    steps(-width / 2, width / 2, Math.ceil(width / (CELL * gap))),
    steps(bottom, height, 20),
    paint,
  );
  const block = blocksIn(fields.size, gap);
  const post = Math.min((POST_WIDTH * height) / width, 0.2);
  const posts = [post / 2, 1 - 1.5 * post].map((x) => block([x, x + post], [0, 0.97], [0, 0.58], scale(paint, 0.6)));
  const proxy = joinSurfaces([block([0, 1], [BEAM_FOOT, 1], [0.59, 1]), ...posts]);
  return { drawn: joinSurfaces([beam, ...posts]), proxy, skeleton: panelSkeleton(fields, gap, panel) };
}

function flat(gauge: number): Panel {
  return { bottom: 0, gauge, middle: () => 0 };
}

/** Gives boxes as shares of the object's own, from its left, its base and its back. */
function blocksIn([width, height, depth]: Vec3, gap: number) {
  return (x: number[], y: number[], z: number[], paint?: Paint): Surface => {
    const [min, max] = [0, 1].map((i): Vec3 => [(x[i] - 0.5) * width, y[i] * height, (z[i] - 0.5) * depth]);
    return box({ min, max }, CELL * gap, paint);
  };
}

/** Both faces of a panel, and the four edges between them. */
function pressed({ gauge, middle }: Panel, xs: readonly number[], ys: readonly number[], paint: Paint): Surface {
  const [front, back] = [0.5, -0.5].map((side) =>
    ys.map((y) => xs.map((x): Vec3 => [x, y, middle(x, y) + side * gauge])),
  );
  const column = (rows: Vec3[][], at: number): Vec3[] => rows.map((row) => row.at(at)!);
  const strips = [
    front,
    back.toReversed(),
    [back[0], front[0]],
    [front.at(-1)!, back.at(-1)!],
    [column(front, 0), column(back, 0)],
    [column(back, -1), column(front, -1)],
  ];
  return joinSurfaces(strips.map((rows) => loft(rows, paint)));
}

/** A grid through the middle of the panel. Its held edges lie just outside the metal, which pins them. */
function panelSkeleton({ size: [width, height], held }: SheetFields, gap: number, panel: Panel): Surface {
  const across = (from: number, to: number, outside: boolean): number[] => {
    const margin = (outside ? 0.002 : -0.002) * (to - from);
    return steps(from - margin, to + margin, Math.max(Math.round((to - from) / gap), 2));
  };
  const xs = across(-width / 2, width / 2, held !== 'none');
  return loft(
    across(panel.bottom, height, held === 'edges').map((y) => xs.map((x): Vec3 => [x, y, panel.middle(x, y)])),
  );
}
