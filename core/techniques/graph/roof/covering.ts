import { FaceTag, type Convex } from '../../../geometry/convex.ts';
import { atMost, between, carve, evenCuts, plus, stretches, times, X, Y, Z, type Side } from './carving.ts';
import { piecesOf, type Piece } from './piece.ts';
import { slopesBeside, type Plan, type Slope } from './plan.ts';

/** A last course shorter than this share of the others joins the one below. */
const LEAST_COURSE = 0.4;
/** How much faster a foot rises from the rafters than the course under it does. */
const UNDERCUT = 2;
/** A patch stops short of a rafter's middle by this share of its width, or a loose one would jam between its neighbours. */
const PLAY = 0.08;

/** Patches of tiles that reach from rafter to rafter, and caps along the ridge and the hips. */
export function coverRoof(plan: Plan): Piece[] {
  return piecesOf('tile', [
    ...plan.slopes.flatMap((slope) => courses(plan, slope)),
    ...ridgeCaps(plan),
    ...hipCaps(plan),
  ]);
}

/** Each is a wedge whose thick foot laps the one below. The foot is undercut like a ski, or a loose one would never slide. */
function courses(plan: Plan, slope: Slope): Convex[][] {
  const { size, cap, course, spacing, style, width } = plan;
  const top = plan.run - cap.reach;
  const count = Math.max(Math.ceil(top / course.run - LEAST_COURSE), 1);
  const clearOfCaps = slopesBeside(plan, slope).map(({ run }) => atMost(plus(slope.run, cap.reach), run));
  const undercut = (UNDERCUT * course.foot) / course.run;
  return Array.from({ length: count }, (_, row) => {
    const [foot, head] = [row * course.run, row === count - 1 ? top : (row + 1) * course.run];
    const taper = -course.foot / (head - foot);
    const sides = [
      atMost(foot - course.lap, slope.run),
      atMost(plus(slope.deck, times(-undercut, plus(slope.run, -foot))), Y),
      ...between(slope.deck, Y, plus(slope.deck, course.foot, times(taper, plus(slope.run, -foot)))),
      ...clearOfCaps,
    ];
    // What a hip would leave of a patch stays with its neighbour.
    const reach = slope.eaveLength / 2 - (style === 'hip' ? (foot + head) / 2 + cap.reach : 0) - spacing / 3;
    const cuts = slope.rafters.filter((at) => Math.abs(at) < reach);
    const bays = stretches(slope.across, cuts, FaceTag.outer);
    return bays.map((bay) => carve(size, [...sides, ...bay.map((side) => ({ ...side, d: side.d - PLAY * width }))]));
  }).flat();
}

/** The half of a cap that lies on one slope. */
function capOn(plan: Plan, slope: Slope, sides: readonly Side[]): Convex[] {
  return carve(plan.size, [
    ...between(slope.deck, Y, plus(slope.deck, plan.cap.rise)),
    ...plan.slopes.filter((other) => other !== slope).map(({ run }) => atMost(slope.run, run, FaceTag.seam)),
    ...sides,
  ]);
}

function ridgeCaps(plan: Plan): Convex[][] {
  const { size, slopes, run, cap, style, timberLength } = plan;
  const reach = size[0] / 2 - (style === 'hip' ? run : 0);
  return stretches(X, evenCuts(-reach, reach, timberLength), FaceTag.outer).map((sides) =>
    slopes.flatMap((slope) => capOn(plan, slope, [...sides, atMost(run - cap.reach, slope.run)])),
  );
}

function hipCaps(plan: Plan): Convex[][] {
  const { slopes, run, cap, secant, timberLength } = plan;
  const cuts = evenCuts(0, run, timberLength / secant);
  return slopes
    .filter(({ isEnd }) => isEnd)
    .flatMap((end) =>
      slopesBeside(plan, end).flatMap((side) =>
        stretches(times(0.5, plus(end.run, side.run)), cuts, FaceTag.outer).map((sides) =>
          [
            [end, side],
            [side, end],
          ].flatMap(([own, other]) =>
            capOn(plan, own, [...sides, atMost(own.run, run - cap.reach), atMost(other.run, plus(own.run, cap.reach))]),
          ),
        ),
      ),
    );
}

/** Upright boards over the gable ends, and level ones from post to post on a shed roof's high side. */
export function boardRoof({ size, style, slopes, board, plateTop, spacing, timberLength }: Plan): Piece[] {
  if (style === 'hip') return [];
  const [length, height, span] = size;
  const under = [atMost(plateTop, Y), ...slopes.flatMap(({ run, deck }) => [atMost(Y, deck), atMost(board, run)])];
  const ends = [-1, 1].flatMap((way) =>
    stretches(Z, evenCuts(-span / 2, span / 2, spacing), FaceTag.outer).map((sides) => [
      ...sides,
      atMost(length / 2 - board, times(way, X)),
    ]),
  );
  const back = stretches(X, slopes[0].rafters.slice(1, -1), FaceTag.outer).flatMap((bay) =>
    stretches(Y, evenCuts(0, height, timberLength), FaceTag.outer).map((band) => [
      ...bay,
      ...band,
      ...between(board - length / 2, X, length / 2 - board),
      atMost(Z, board - span / 2),
    ]),
  );
  return piecesOf(
    'board',
    [...ends, ...(style === 'shed' ? back : [])].map((sides) => carve(size, [...under, ...sides])),
  );
}
