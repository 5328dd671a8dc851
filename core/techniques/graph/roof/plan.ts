import { cubeRoot } from '../../../geometry/portable-math.ts';
import { clamp, type Vec3 } from '../../../geometry/vector.ts';
import { InputError } from '../../../input-error.ts';
import { LIMITS } from '../../../limits.ts';
import { GRAVITY, ROOF_TILE, type Material } from '../../../structure/materials.ts';
import { evenCuts, plus, times, X, Z, type Ruler } from './carving.ts';
import type { RoofFields } from './kind.ts';

/** In metres. A roof too small for these has them in proportion. */
const RAFTER_SPACING = 0.75;
const LEAST_RAFTER = { depth: 0.1, width: 0.05 };
const TIMBER_LENGTH = 1.3;
const BOARD = 0.025;
const PLATE = 0.045;
const HEEL = 0.04;
const TILE = { foot: 0.048, lap: 0.06 };
const CAP = { rise: 0.07, reach: 0.1 };
/** A roof with more slope than this, in m², has larger parts and no more of them. */
const FINE_AREA = 300;
/** Rafters are sized so that the covering bends them to this share of their limit, and are no more slender than this. */
const WORKING_STRESS = 1 / 12;
const SLENDERNESS = 28;
const DEPTH_TO_WIDTH = 2.5;

export interface Slope {
  /** The level distance in from its eave, and along it from the middle. */
  readonly run: Ruler;
  readonly across: Ruler;
  readonly eaveLength: number;
  /** The height of the plane in which its rafters meet its tiles. */
  readonly deck: Ruler;
  /** Where its rafters are, by `across`. */
  readonly rafters: readonly number[];
  /** It is one of the two ends of a hip roof. */
  readonly isEnd: boolean;
}

export type Plan = ReturnType<typeof planRoof>;

/** Every dimension of a roof whose ridge is along x, in metres. All its slopes have one pitch. */
export function planRoof(size: Vec3, fields: RoofFields, framing: Material, covering: Material) {
  const { style } = fields;
  const [length, height, span] = size;
  const run = style === 'shed' ? span : span / 2;
  refuseExtremes(size, run);
  const detail = Math.min(1, length / 2, span / 2, height);
  const slant = Math.sqrt(run * run + height * height);
  const coarseness = Math.max(Math.sqrt((length * slant * span) / run / FINE_AREA), 1);
  const spacing = Math.min(RAFTER_SPACING * coarseness, length / 2, style === 'hip' ? span / 2 : Infinity);

  const load = (spacing * covering.density * GRAVITY * detail * TILE.foot) / 2;
  const section = (6 * ((load * slant * run) / 8)) / (WORKING_STRESS * Math.max(framing.tension, 1));
  const depth = Math.min(
    Math.max(cubeRoot(DEPTH_TO_WIDTH * section), slant / SLENDERNESS, detail * LEAST_RAFTER.depth),
    height / 5,
    run / 5,
  );
  const width = Math.min(
    Math.max(section / (depth * depth), depth / DEPTH_TO_WIDTH, detail * LEAST_RAFTER.width),
    spacing / 6,
  );

  const board = detail * BOARD;
  const plateTop = clamp(detail * PLATE, depth / 3, height / 10);
  const tieTop = plateTop + depth;
  const eaveHeight = tieTop + detail * HEEL;
  const upright = (detail * slant) / run;
  const cap = { rise: upright * CAP.rise, reach: detail * CAP.reach };
  const pitch = (height - cap.rise - eaveHeight) / run;
  const secant = Math.sqrt(1 + pitch * pitch);
  const slopeFrom = (inward: Ruler, isEnd: boolean): Slope => {
    const [eaveLength, half] = isEnd ? [span, length / 2] : [length, span / 2];
    const last = eaveLength / 2 - board - width / 2;
    const rafters = [-last, ...evenCuts(-last, last, spacing), last];
    const fromEave = plus(inward, half);
    const deck = plus(times(pitch, fromEave), eaveHeight);
    return { run: fromEave, across: isEnd ? Z : X, eaveLength, deck, rafters, isEnd };
  };
  const slopes = [
    slopeFrom(times(-1, Z), false),
    ...(style === 'shed' ? [] : [slopeFrom(Z, false)]),
    ...(style === 'hip' ? [slopeFrom(times(-1, X), true), slopeFrom(X, true)] : []),
  ];
  return {
    size,
    style,
    slopes,
    /** From an eave to the ridge, on the level. */
    run,
    /** Rise over run, and the length of slope over run. */
    pitch,
    secant,
    spacing,
    /** The section of rafters and ties. */
    depth,
    width,
    /** About how long each part of a timber is. */
    timberLength: clamp(slant / 3, TIMBER_LENGTH / 3, TIMBER_LENGTH * coarseness),
    board,
    plateWidth: Math.max(fields.plateWidth, 4 * board),
    plateTop,
    tieTop,
    eaveHeight,
    /** How far a hip rafter reaches along an eave, to each side of its corner. */
    hipReach: style === 'hip' ? Math.max(1.5 * cap.reach, 1.5 * width) : 0,
    cap,
    /** The run of a course of tiles, its upright thickness at the foot, and the run by which it laps the next. */
    course: {
      run: (ROOF_TILE.row * Math.round(2 * coarseness)) / secant,
      foot: upright * TILE.foot,
      lap: (detail * TILE.lap) / secant,
    },
  };
}

/** The slopes that meet this one at a hip. */
export function slopesBeside({ slopes }: Plan, slope: Slope): Slope[] {
  return slopes.filter((other) => other.isEnd !== slope.isEnd);
}

function refuseExtremes(size: Vec3, run: number): void {
  const { least, most } = LIMITS.roofSide;
  if (size.some((side) => side < least || side > most)) {
    const sides = size.map((side) => Number(side.toPrecision(4))).join(' × ');
    throw new InputError(
      `a roof must measure from ${least} to ${most} m each way, after scale, and this one is ${sides} m. Change its size or its scale.`,
    );
  }
  if (size[1] > LIMITS.roofPitch * run) {
    throw new InputError(
      `it is too steep: a roof may rise ${LIMITS.roofPitch} m for each metre in from its eaves. Make it lower, or wider.`,
    );
  }
}
