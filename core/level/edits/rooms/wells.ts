import { applyAffine, composeAffines, invertAffine } from '../../../geometry/affine.ts';
import { boundsCenter, boundsOfPoints, boundsSize } from '../../../geometry/bounds.ts';
import { clamp, distance, length, lerp, normalize, UP, type Vec3 } from '../../../geometry/vector.ts';
import { RISER, type BlockFields } from '../../../techniques/graph/kinds.ts';
import { checkObject } from '../../check-object.ts';
import type { Level, ResolvedObject } from '../../level.ts';
import { findResolved, resolveLevel } from '../../resolve-level.ts';
import { setFields, tidy, type Changes } from '../fields.ts';
import { findObject } from '../hierarchy.ts';
import { outlineOf, planOfBlock } from './blocks.ts';
import { anticlockwise, areaOf, isRectangle, planOf, rectangle, within, type Plan } from './plan.ts';
import { NEAR } from './room.ts';

/** Over the nose of every step, in metres. A walker lifts itself by its highest step, 0.4 m, to take even a low one. */
const HEADROOM = 2.6;
/** A few steps up to a platform that is lower than this, in metres, stand against it and not under it. */
const PLATFORM = 1;
/** Stairs that end this far, in metres, under or over a floor's top still lead to it. */
const LAST_STEP = 0.25;

export type Block = Omit<ResolvedObject, 'fields'> & { readonly fields: BlockFields };

function uprightBlocks(objects: readonly ResolvedObject[], isWanted: (fields: BlockFields) => boolean): Block[] {
  return (objects as readonly Block[]).filter(
    ({ kind, fields, world, prop }) =>
      kind === 'block' && isWanted(fields) && !prop && distance(normalize(world.linear[1]), UP) < NEAR,
  );
}

function isSlab(fields: BlockFields): boolean {
  if (![undefined, 'box', 'prism'].includes(fields.shape)) return false;
  const [width, , depth] = fields.outline ? boundsSize(boundsOfPoints(planOfBlock(fields).flat())) : fields.size;
  return 2 * fields.size[1] < Math.min(width, depth);
}

/** The blocks that lie flat, as floors do. */
export function slabsOf(level: Level): Block[] {
  return uprightBlocks(resolveLevel(level).objects, isSlab);
}

function flightsOf(level: Level): Block[] {
  return uprightBlocks(resolveLevel(level).objects, ({ shape }) => shape === 'stairs');
}

export function topOf({ world, fields }: Block): number {
  return world.offset[1] + world.linear[1][1] * fields.size[1];
}

/** The hole that stairs need in a floor that they lead to, in the floor's own space. */
function wellOf(stairs: Block, slab: Block): Plan | undefined {
  if (Math.abs(topOf(stairs) - topOf(slab)) > LAST_STEP) return undefined;
  const [run, , width] = stairs.fields.size;
  const rise = topOf(stairs) - stairs.world.offset[1];
  const clearance = slab.world.offset[1] - stairs.world.offset[1];
  if (clearance < PLATFORM) return undefined;
  const riser = stairs.fields.steps ? rise / stairs.fields.steps : RISER;
  const covered = clamp((clearance - HEADROOM - riser) / rise, 0, 1);
  const toSlab = composeAffines(invertAffine(slab.world), stairs.world);
  const well = rectangle([run * (covered - 0.5), 0, -width / 2], [run / 2, 0, width / 2]).map((corner): Vec3 => {
    const [x, , z] = applyAffine(toSlab, corner);
    return [x, 0, z];
  });
  return Math.abs(areaOf(within(planOfBlock(slab.fields), well))) > NEAR ? anticlockwise(well) : undefined;
}

function isSame(a: Plan | undefined, b: Plan | undefined): boolean {
  if (!a || !b) return a === b;
  return a.length === b.length && a.every((corner) => b.some((other) => distance(corner, other) < NEAR));
}

function boxAround(plan: Plan): Plan {
  const { min, max } = boundsOfPoints(plan.flat());
  return rectangle(min, max);
}

/** An opening is square to its floor, so a well at an angle is a prism's hole. That must lie clear of its edge and its other holes. */
function fitsAsHole(well: Plan, floor: Plan, holes: readonly Plan[]): boolean {
  const middle = lerp(well[0], well[2], 0.5);
  const wider = well.map((corner) => lerp(middle, corner, 1 + NEAR));
  const shared = (plan: Plan): number => Math.abs(areaOf(within(plan, wider)));
  return !isRectangle(well) && areaOf(wider) - shared(floor) < 1e-9 && holes.every((hole) => shared(hole) < 1e-9);
}

/** Closes one well and cuts another. Either may be missing, or closed or cut already. */
function moveWell(level: Level, id: string, from: Plan | undefined, to: Plan | undefined): Level {
  const object = findObject(level, id)!;
  const fields = checkObject(object).fields as BlockFields;
  const cutBy = fields.openings.map(({ through, x, z = 0, width, depth = 1 }) =>
    through === 'y' ? rectangle([x - width / 2, 0, z - depth / 2], [x + width / 2, 0, z + depth / 2]) : [],
  );
  const openings = ((object.openings ?? []) as Changes[]).filter(
    (_, index) => !isSame(cutBy[index], from && boxAround(from)),
  );
  const holes = (fields.holes ?? []).map(planOf).filter((hole) => !isSame(hole, from));
  const floor = planOfBlock(fields);
  const isCut = to && (cutBy.some((cut) => isSame(cut, boxAround(to))) || holes.some((hole) => isSame(hole, to)));
  let form: Changes = {};
  if (to && !isCut && fitsAsHole(to, floor, holes)) {
    holes.push(to);
    form = { shape: 'prism', outline: outlineOf(floor) };
  } else if (to && !isCut) {
    const bounds = boundsOfPoints(to.flat());
    const [[x, , z], [width, , depth]] = [boundsCenter(bounds).map(tidy), boundsSize(bounds).map(tidy)];
    openings.push({ through: 'y', x, z, width, depth });
  }
  return setFields(level, [id], {
    ...form,
    openings: openings.length ? openings : undefined,
    holes: holes.length ? holes.map(outlineOf) : undefined,
  });
}

function reachOf({ world, fields }: Block): number {
  return Math.max(...planOfBlock(fields).map(length)) * Math.max(...world.linear.map(length));
}

/** By the id of the floor and then of the stairs, for the pairs of which `other` has one elsewhere, or not at all. */
function wellsUnlike(level: Level, other: Level): Map<string, Map<string, Plan>> {
  const isNew = (block: Block): boolean => findResolved(resolveLevel(other), block.id) !== block;
  const slabs = slabsOf(level);
  const newSlabs = slabs.filter(isNew);
  const reaches = new Map(slabs.map((slab) => [slab, reachOf(slab)]));
  const wells = new Map<string, Map<string, Plan>>();
  for (const stairs of flightsOf(level)) {
    const reach = reachOf(stairs) + topOf(stairs) - stairs.world.offset[1];
    for (const slab of isNew(stairs) ? slabs : newSlabs) {
      const well =
        distance(stairs.world.offset, slab.world.offset) < reach + reaches.get(slab)! && wellOf(stairs, slab);
      if (well) wells.set(slab.id, (wells.get(slab.id) ?? new Map()).set(stairs.id, well));
    }
  }
  return wells;
}

/** Finishes any edit: where it has moved, resized, added or deleted stairs or the floor that they lead to, their well follows. */
export function followStairs(before: Level, after: Level): Level {
  if (before === after || ![before, after].some(({ objects }) => objects.some(({ shape }) => shape === 'stairs')))
    return after;
  const resolved = resolveLevel(after, before);
  const [was, is] = [wellsUnlike(before, after), wellsUnlike(after, before)];
  let level = after;
  for (const slab of new Set([...was.keys(), ...is.keys()])) {
    if (findResolved(resolved, slab)?.kind !== 'block') continue;
    const [old, fresh] = [was.get(slab), is.get(slab)];
    // All are closed first: one flight may have taken another's place.
    const moved = [...new Set([...(old?.keys() ?? []), ...(fresh?.keys() ?? [])])].filter(
      (stairs) => !isSame(old?.get(stairs), fresh?.get(stairs)),
    );
    for (const stairs of moved) level = moveWell(level, slab, old?.get(stairs), undefined);
    for (const stairs of moved) level = moveWell(level, slab, undefined, fresh?.get(stairs));
  }
  return level;
}
