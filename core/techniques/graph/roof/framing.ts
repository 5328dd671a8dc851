import { FaceTag, type Convex } from '../../../geometry/convex.ts';
import { convexVolume } from '../../../geometry/measure.ts';
import type { Random } from '../../../geometry/random.ts';
import { addScaled, cross, dot, normalize, scale, UP, vectorAt, type Vec3 } from '../../../geometry/vector.ts';
import { atMost, between, carve, evenCuts, plus, stretches, times, trim, X, Y, Z, type Side } from './carving.ts';
import { piecesOf, type Member, type Piece } from './piece.ts';
import { slopesBeside, type Plan, type Slope } from './plan.ts';

/** A timber snaps at a slant of up to this much across its length, and this share of a part's length from an even place. */
const SNAP_SLANT = 0.7;
const SNAP_SCATTER = 0.15;
/** The framing stops this many boards' thicknesses in from an eave, just clear of the fascia. */
const CLEAR_OF_FASCIA = 1.1;
const ROUNDING = 1e-9;

/** Plates on the walls, ties across them, and on each tie a pair of rafters and a post, which meet at the ridge. */
export function frameRoof(plan: Plan, random: Random): Piece[] {
  const saw: Saw = (member, sides, axis) =>
    carve(plan.size, [...sides, ...withinFascia(plan)])
      .filter((hull) => convexVolume(hull) > (plan.depth * plan.width * plan.width) / 2)
      .flatMap((hull) => piecesOf(member, snap(hull, normalize(axis), plan.timberLength, random)));
  return [
    ...plates(plan),
    ...ties(plan, saw),
    ...ridgeAndPosts(plan, saw),
    ...hips(plan, saw),
    ...plan.slopes.flatMap((slope) => rafters(plan, slope, saw)),
  ];
}

/** Makes the timber that those sides enclose, in parts along its axis. */
type Saw = (member: Member, sides: readonly Side[], axis: Vec3) => Piece[];

function snap(hull: Convex, axis: Vec3, step: number, random: Random): Convex[][] {
  const places = Array.from({ length: hull.vertices.length / 3 }, (_, at) => dot(vectorAt(hull.vertices, at), axis));
  const [from, to] = [Math.min(...places), Math.max(...places)];
  const sideways = axis[1] === 1 ? Z.gradient : normalize(cross(cross(axis, UP), axis));
  const origin = vectorAt(hull.vertices, 0);
  const pieces: Convex[][] = [];
  let rest = [hull];
  for (const cut of evenCuts(from, to, step)) {
    const point = addScaled(origin, axis, cut - places[0] + step * random.between(-SNAP_SCATTER, SNAP_SCATTER));
    const normal = normalize(addScaled(axis, sideways, random.between(-SNAP_SLANT, SNAP_SLANT)));
    const d = dot(normal, point);
    pieces.push(rest.flatMap((left) => trim(left, [{ normal, d, tag: FaceTag.inner }])));
    rest = rest.flatMap((left) => trim(left, [{ normal: scale(normal, -1), d: -d, tag: FaceTag.inner }]));
  }
  return [...pieces, rest];
}

function withinFascia({ slopes, board }: Plan): Side[] {
  return slopes.flatMap(({ run, deck }) => [atMost(CLEAR_OF_FASCIA * board, run), atMost(Y, deck)]);
}

/** Halfway between the trusses, and no further from the middle than `reach`. */
function betweenTrusses({ slopes: [{ rafters: trusses }] }: Plan, reach: number): number[] {
  return trusses
    .slice(1)
    .map((x, at) => (x + trusses[at]) / 2)
    .filter((x) => Math.abs(x) < reach);
}

/** A ring of wide boards, which also closes the eaves from below. Each carries its length of fascia. */
function plates(plan: Plan): Piece[] {
  const { size, slopes, plateWidth, plateTop, board, spacing } = plan;
  // A gap too narrow for a plate of its own is closed.
  const [innerX, innerZ] = [size[0], size[2]].map((side) =>
    side / 2 - plateWidth > board ? side / 2 - plateWidth : 0,
  );
  const ring = [-1, 1].flatMap((way) => [
    {
      inward: times(-way, Z).gradient,
      lengths: stretches(X, betweenTrusses(plan, innerX - spacing / 4)),
      strip: [atMost(innerZ, times(way, Z))],
    },
    {
      inward: times(-way, X).gradient,
      lengths: stretches(Z, evenCuts(-innerZ, innerZ, spacing)),
      strip: [...between(-innerZ, Z, innerZ), atMost(innerX, times(way, X))],
    },
  ]);
  const fascia = (slope: Slope): Side[] => [
    ...between(plateTop, Y, slope.deck),
    atMost(slope.run, board),
    ...slopesBeside(plan, slope).map(({ run }) => atMost(slope.run, run, FaceTag.seam)),
  ];
  const shapes = [[atMost(Y, plateTop)], ...slopes.map(fascia)];
  return ring.flatMap(({ inward, lengths, strip }) =>
    piecesOf(
      'plate',
      lengths.map((sides) => shapes.flatMap((shape) => carve(size, [...strip, ...sides, ...shape]))),
    ).map((piece) => ({ ...piece, inward })),
  );
}

function ties({ slopes, size, style, width, board, plateTop, tieTop }: Plan, saw: Saw): Piece[] {
  const trusses = slopes[0].rafters;
  // The end ties of a hip roof carry the feet of the rafters there, with or without a wall under them.
  const extra = style === 'hip' ? 2 * width : 0;
  return trusses.flatMap((x, at) => {
    const [low, high] = [at === trusses.length - 1 ? extra : 0, at === 0 ? extra : 0];
    const sides = [
      ...between(x - width / 2 - low, X, x + width / 2 + high),
      ...between(plateTop, Y, tieTop),
      atMost(board - size[2] / 2, Z),
    ];
    return saw('tie', sides, Z.gradient);
  });
}

/** The run at which rafters meet the ridge, which in a shed roof lies just inside the boarding. */
function runToRidge({ style, run, width, depth, board }: Plan): number {
  return style === 'shed' ? run - board - Math.max(width, 0.7 * depth) : run - width / 2;
}

function ridgeAndPosts(plan: Plan, saw: Saw): Piece[] {
  const { size, style, slopes, run, pitch, secant, depth, width, board, hipReach, tieTop, eaveHeight, spacing } = plan;
  const near = runToRidge(plan);
  const section = between(near, slopes[0].run, style === 'shed' ? run - board : 2 * run - near);
  const underRafters = eaveHeight + pitch * (near - hipReach) - depth * secant;
  const bottom = underRafters > tieTop + depth ? underRafters : tieTop;
  const reach = size[0] / 2 - (style === 'hip' ? near - hipReach : board);
  const ridge = [...section, ...between(-reach, X, reach), atMost(bottom, Y), ...withinFascia(plan)];
  return [
    ...piecesOf(
      'ridge',
      stretches(X, betweenTrusses(plan, reach - spacing / 3)).map((sides) => carve(size, [...ridge, ...sides])),
    ),
    ...slopes[0].rafters
      .filter((x) => Math.abs(x) + width / 2 < reach + ROUNDING)
      .flatMap((x) =>
        saw('post', [...section, ...between(x - width / 2, X, x + width / 2), ...between(tieTop, Y, bottom)], UP),
      ),
  ];
}

function hips(plan: Plan, saw: Saw): Piece[] {
  const { slopes, size, pitch, depth, secant, hipReach, tieTop } = plan;
  return slopes
    .filter(({ isEnd }) => isEnd)
    .flatMap((end) =>
      slopesBeside(plan, end).flatMap((side) => {
        const sides = [
          ...between(plus(end.run, -hipReach), side.run, plus(end.run, hipReach)),
          atMost(plus(times(0.5, plus(end.deck, side.deck)), -depth * secant - (pitch * hipReach) / 2), Y),
          atMost(tieTop, Y),
          atMost(side.run, runToRidge(plan)),
          atMost(end.run, size[0] / 2),
        ];
        return saw('hip', sides, addScaled(plus(end.run, side.run).gradient, UP, pitch));
      }),
    );
}

function rafters(plan: Plan, slope: Slope, saw: Saw): Piece[] {
  const { depth, width, pitch, secant, tieTop, hipReach } = plan;
  const sides = [
    atMost(plus(slope.deck, -depth * secant), Y),
    atMost(tieTop, Y),
    atMost(slope.run, runToRidge(plan) - (slope.isEnd ? hipReach : 0)),
    ...slopesBeside(plan, slope).map(({ run }) => atMost(plus(slope.run, hipReach), run)),
  ];
  const axis = addScaled(slope.run.gradient, UP, pitch);
  return slope.rafters.flatMap((at) =>
    saw('rafter', [...sides, ...between(at - width / 2, slope.across, at + width / 2)], axis),
  );
}
