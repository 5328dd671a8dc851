import type { Vec3 } from '../../../geometry/vector.ts';
import type { LevelObject } from '../../level.ts';
import { tidy, type Changes } from '../fields.ts';

/** A window or a door. Its size is that of its opening, frame included. */
export interface Fitting {
  readonly type: 'window' | 'door';
  readonly width: number;
  readonly height: number;
  readonly arched?: boolean;
}

export const WINDOW: Fitting = { type: 'window', width: 1.2, height: 1.2 };
export const DOOR: Fitting = { type: 'door', width: 1, height: 2.1 };

/** In metres of the world, whatever the wall's scale. */
const FRAME_WIDTH = 0.06;
const FRAME_DEPTH = 0.12;
const PANE_THICKNESS = 0.008;
const LEAF_THICKNESS = 0.04;
/** Between a leaf and its frame, and under it. */
const LEAF_GAP = 0.006;
const FLOOR_GAP = 0.02;
const ARCH_SIDES = 12;

type Corner = [x: number, y: number];

/** Centred on x = 0. */
interface Panel {
  readonly half: number;
  readonly bottom: number;
  readonly top: number;
}

/** Anticlockwise from the lower right. Its sides touch the half circle, so a frame leaves no chink in its opening. */
function archedOutline({ half, bottom, top }: Panel): Corner[] {
  const step = Math.PI / ARCH_SIDES;
  const radius = half / Math.cos(step / 2);
  const arc = Array.from({ length: ARCH_SIDES }, (_, side): Corner => {
    const angle = (side + 0.5) * step;
    return [radius * Math.cos(angle), top - half + radius * Math.sin(angle)];
  });
  return [[half, bottom], ...arc, [-half, bottom]];
}

/** An arched one is a prism stood on edge. */
function panelFields(arched: boolean, panel: Panel, depth: number, hole?: Panel): Changes {
  const { half, bottom, top } = panel;
  const none = { rotation: undefined, scale: undefined, shape: undefined, outline: undefined, holes: undefined };
  if (!arched) {
    const position = bottom ? [0, tidy(bottom), 0] : undefined;
    const openings = hole && [
      { x: 0, y: tidy(hole.bottom), width: tidy(2 * hole.half), height: tidy(hole.top - hole.bottom) },
    ];
    return { ...none, position, size: [2 * half, top - bottom, depth].map(tidy), openings };
  }
  const middle = (bottom + top) / 2;
  const [outer, inner] = [panel, hole].map(
    (each) => each && archedOutline(each).map(([x, y]) => [tidy(x), tidy(y - middle)]),
  );
  const isOpenBelow = hole?.bottom === bottom;
  return {
    ...none,
    position: [0, tidy(middle), tidy(depth / 2)],
    rotation: [-90, 0, 0],
    size: [2 * half, depth, top - bottom].map(tidy),
    shape: 'prism',
    outline: isOpenBelow ? [...outer!, ...inner!.toReversed()] : outer,
    holes: inner && !isOpenBelow ? [inner] : undefined,
    openings: undefined,
  };
}

/**
 * The fields that follow from a fitting's size, by the stem of each member's id. All is in the units of its wall, which
 * is `thickness` thick and scaled by `stretch`.
 */
export function memberShapes(fitting: Fitting, thickness: number, stretch: Vec3): Record<string, Changes> {
  const { type, width, height, arched = false } = fitting;
  const side = Math.min(FRAME_WIDTH / stretch[0], width / 5, height / 5);
  const rail = arched ? side : Math.min(FRAME_WIDTH / stretch[1], height / 5);
  const depth = (metres: number): number => Math.min(metres / stretch[2], thickness);
  const light: Panel = { half: width / 2 - side, bottom: type === 'door' ? 0 : rail, top: height - rail };
  const frame = panelFields(arched, { half: width / 2, bottom: 0, top: height }, depth(FRAME_DEPTH), light);
  if (type === 'window') return { frame, pane: panelFields(arched, light, depth(PANE_THICKNESS)) };
  const gap = (side * LEAF_GAP) / FRAME_WIDTH;
  const leaf: Panel = { half: light.half - gap, bottom: (rail * FLOOR_GAP) / FRAME_WIDTH, top: light.top - gap };
  const post = arched ? leaf.top - leaf.half : leaf.top;
  return {
    frame,
    leaf: panelFields(arched, leaf, depth(LEAF_THICKNESS)),
    hinge: { position: [tidy(-leaf.half), tidy(post / 2), 0] },
  };
}

const MEMBERS: Record<string, { kind: string } & Changes> = {
  frame: { kind: 'block', material: 'wood', pieces: 8 },
  pane: { kind: 'block', material: 'glass', pieces: 16 },
  leaf: { kind: 'block', material: 'wood', pieces: 8, fixed: false },
  hinge: { kind: 'hinge', a: 'leaf', b: 'frame', limits: [-90, 90] },
};

/** What its group holds, for `addWithMembers`. */
export function fittingMembers(fitting: Fitting, thickness = Infinity, stretch: Vec3 = [1, 1, 1]): LevelObject[] {
  return Object.entries(memberShapes(fitting, thickness, stretch)).map(([id, shape]) => ({
    id,
    ...MEMBERS[id],
    ...Object.fromEntries(Object.entries(shape).filter(([, value]) => value !== undefined)),
  }));
}

/** What marks a group as a fitting. */
export function fittingFields({ type }: Fitting): Changes {
  return { properties: { fitting: type } };
}
