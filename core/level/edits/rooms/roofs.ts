import { composeAffines, invertAffine, type Affine } from '../../../geometry/affine.ts';
import { clamp, type Vec3 } from '../../../geometry/vector.ts';
import { checkObject } from '../../check-object.ts';
import type { Level, LevelObject } from '../../level.ts';
import { setFields, tidy, type Changes } from '../fields.ts';
import { childrenOf } from '../hierarchy.ts';
import { addObjects, deleteObjects, type Addition } from '../objects.ts';
import { placementFields } from '../placement.ts';
import { translation } from '../transform.ts';
import { facing, floorLayout } from './blocks.ts';
import { nextFloor } from './build.ts';
import { areaOf, type Plan } from './plan.ts';
import { floorOnTop, NEAR, placeIn, requireRoom, topStorey, type Member, type Room } from './room.ts';
import { wingsOf, type Wing } from './wings.ts';

export const ROOF_STYLES = ['gable', 'hip', 'shed', 'flat'] as const;
export type RoofStyle = (typeof ROOF_STYLES)[number];

interface Pitched {
  readonly style: RoofStyle;
  /** Rise over run. */
  readonly slope: number;
  /** How far it reaches past the walls, in metres. */
  readonly eaves: number;
}

/** In metres. */
const EAVES = 0.35;
/** Of a roof's height, what its plates, ties and ridge tiles take up beside its slope. */
const HEEL = 0.3;
/** A wing's eaves are this much shorter, which keeps a slope that it shares with the main roof under that one's tiles. */
const TUCK = 0.12;
const CEILING = 0.15;

/** A roof's place in its room, and its size. */
export interface RoofLayout {
  readonly wing: Wing;
  readonly place: Affine;
  readonly size: Vec3;
  /** Where a wing's side has no wall under it, a ceiling carries its roof and closes the gap. */
  readonly hasCeiling: boolean;
}

function runOf(style: unknown, span: number): number {
  return style === 'shed' ? span : span / 2;
}

function layOut(plan: Plan, top: number, { style, slope, eaves }: Pitched): RoofLayout[] {
  const wings = wingsOf(plan);
  const hasCeiling = Math.abs(wings[0].length * wings[0].width - areaOf(plan)) > NEAR;
  return wings.map((wing) => {
    const { width, behind } = wing;
    const leans = style === 'shed' && behind > 0;
    const overhang = behind ? Math.max(eaves - TUCK, 0) : eaves;
    // It runs on into the roof that it joins until its end is hidden, which makes the valleys.
    const into = !behind ? overhang : leans ? 0 : Math.min(style === 'hip' ? width + overhang : width / 2, behind);
    const sides = [into + wing.length + overhang, width + 2 * overhang];
    const [length, span] = leans ? sides.toReversed() : sides;
    const middle: Vec3 = [(overhang - into) / 2, top + (hasCeiling ? CEILING : 0), 0];
    const place = composeAffines(wing.place, facing(leans ? [0, 0, -1] : [1, 0, 0], middle));
    return { wing, place, hasCeiling, size: [length, HEEL + slope * runOf(style, span), span] };
  });
}

/** `pitch` is in degrees. A shed roof has half of it, as its one slope is twice as long. */
function pitched(style: RoofStyle, pitch: number): Pitched {
  return { style, eaves: EAVES, slope: Math.tan((Math.PI / 180) * (style === 'shed' ? pitch / 2 : pitch)) };
}

/** What `putRoof` would make. */
export function roofLayouts(room: Room, style: RoofStyle, pitch: number): RoofLayout[] {
  return style === 'flat' ? [] : layOut(room.plan, topStorey(room).top, pitched(style, pitch));
}

/** The roofs on its highest walls. One over a porch is not among them. */
function roofsOnTop({ roofs, storeys }: Room): Member<Changes>[] {
  const top = storeys.at(-1)?.top ?? Infinity;
  return roofs.filter(({ place }) => Math.abs(place.offset[1] - top - CEILING / 2) < CEILING / 2 + NEAR);
}

function ceilingOf(level: Level, roof: string): LevelObject | undefined {
  return childrenOf(level, roof).find((child) => {
    const { placed, fields } = checkObject(child);
    return child.kind === 'block' && placed && fields && Math.abs(placed.local.offset[1] + CEILING) < NEAR;
  });
}

/** Gives the fields to an object, or to a new one like `draft`. */
function keepOrAdd(
  level: Level,
  kept: LevelObject | undefined,
  draft: Changes & { kind: string },
  fields: Changes,
): Addition {
  return kept
    ? { level: setFields(level, [kept.id], fields), ids: [kept.id] }
    : addObjects(level, [{ ...draft, ...fields }]);
}

/** The roofs that are there keep their ids and their materials. */
function layRoofs(
  level: Level,
  room: Room,
  old: readonly LevelObject[],
  layouts: readonly RoofLayout[],
  style: RoofStyle,
): Level {
  layouts.forEach(({ wing, place, size, hasCeiling }, index) => {
    const [kept, { covering, material, plateWidth }] = [old.at(index), old.at(0) ?? ({} as Changes)];
    const fields = { ...placeIn(level, room, kept?.parent ?? room.id, place), size: size.map(tidy), style };
    const roof = keepOrAdd(level, kept, { kind: 'roof', covering, material, plateWidth }, fields);
    const [parent] = roof.ids;
    const ceiling = ceilingOf(roof.level, parent);
    if (!hasCeiling) level = deleteObjects(roof.level, ceiling ? [ceiling.id] : []);
    else {
      const under = composeAffines(invertAffine(place), wing.place);
      const lowered = composeAffines(translation([0, -CEILING - under.offset[1], 0]), under);
      const form = { parent, ...placementFields(lowered), size: [wing.length, CEILING, wing.width].map(tidy) };
      level = keepOrAdd(roof.level, ceiling, { id: 'ceiling', kind: 'block', material: 'wood' }, form).level;
    }
  });
  return deleteObjects(
    level,
    old.slice(layouts.length).map(({ id }) => id),
  );
}

/** Fits a roof to the room's highest walls, in place of any that is there. A flat one is a slab like its floors. */
export function putRoof(level: Level, id: string, style: RoofStyle, pitch = 35): Addition {
  const room = requireRoom(level, id);
  const old = roofsOnTop(room).map(({ object }) => object);
  const roofed = layRoofs(level, room, old, roofLayouts(room, style, pitch), style);
  const slab = floorOnTop(room);
  const ids = [room.id];
  if (style !== 'flat') return { level: deleteObjects(roofed, slab ? [slab.object.id] : []), ids };
  if (slab) return { level: roofed, ids };
  const { thickness, make } = nextFloor(room);
  const { place, fields } = floorLayout(room.plan, topStorey(room).top, thickness);
  const draft = { id: 'floor', kind: 'block', ...placeIn(level, room, room.id, place), ...fields, ...make };
  return { level: addObjects(roofed, [draft]).level, ids };
}

/** Fits the roof that `room` had to another plan, with the same style, pitch and eaves. */
export function refitRoof(level: Level, room: Room, plan: Plan): Level {
  const old = roofsOnTop(room);
  if (!old.length) return level;
  const { style, size } = old[0].fields as { style: RoofStyle; size: Vec3 };
  const [main] = wingsOf(room.plan);
  const eaves = clamp((Math.min(size[0], size[2]) - main.width) / 2, 0, 2);
  const slope = Math.max(size[1] - HEEL, 0) / runOf(style, size[2]);
  const roofs = old.map(({ object }) => object);
  return layRoofs(level, room, roofs, layOut(plan, topStorey(room).top, { style, slope, eaves }), style);
}
