import {
  ancestorsOf,
  assetBounds,
  baseCentredBounds,
  boundsAround,
  boundsCenter,
  boundsOfPoints,
  boundsSize,
  composeAffines,
  diagonal,
  IDENTITY_AFFINE,
  intersect,
  invertAffine,
  isError,
  matrixFromRotation,
  multiplyMatrices,
  ownerOf,
  resolveLevel,
  translation,
  unite,
  withDescendants,
  worldAffine,
  ZERO,
  type Affine,
  type BakedScene,
  type Bounds,
  type Level,
  type LevelObject,
  type ResolvedObject,
  type Vec3,
} from '../../core/authoring.ts';
import { useBake, type BakeState } from '../state/bake.ts';
import { currentLevel } from '../state/document.ts';
import { eachAxis, worldBoundsOf, type Box } from './box.ts';

/** An object as the viewport and the tools know it: at once, without waiting for its bake. */
export interface Shape extends Box {
  readonly id: string;
  /** The object that a click on it selects: itself, or the instance that placed it. */
  readonly owner: string;
  readonly kind: string;
  readonly fields: Readonly<Record<string, unknown>>;
  /** A solid is `pending` until it is baked. Anything is `faulty` while an error keeps it out of the bake. */
  readonly state: 'baked' | 'pending' | 'faulty' | 'entity';
  /** From where the bake has it to where it is now. Undefined where they agree. */
  readonly motion?: Affine;
  readonly worldBounds: Bounds;
  readonly hidden: boolean;
  readonly locked: boolean;
}

export type Shapes = ReadonlyMap<string, Shape>;

type Draft = Pick<Shape, 'id' | 'kind' | 'fields' | 'state' | 'motion' | 'world' | 'bounds'>;
type Fields = Shape['fields'];

const ENTITY_KINDS = new Set(['anchor', 'weld', 'charge', 'group', 'instance', 'marker', 'trigger', 'blob']);
const POINT = boundsAround(ZERO, 0);
const STAND_IN = baseCentredBounds([1, 1, 1]);
const PERSON = baseCentredBounds([0.6, 1.8, 0.6]);

export function isSolid({ state }: Shape): boolean {
  return state === 'baked' || state === 'pending';
}

/** In the object's own space, as far as its fields tell. */
export function boundsFromFields(kind: string, { size, points, shape, role }: Fields): Bounds {
  if (kind === 'blob' && shape === 'hull' && Array.isArray(points)) return boundsOfPoints(points.flat());
  if (Array.isArray(size)) return baseCentredBounds(eachAxis((axis) => size[axis]));
  if (kind === 'marker' && role === 'player') return PERSON;
  return ENTITY_KINDS.has(kind) ? POINT : STAND_IN;
}

export function posed(
  { position, rotation }: BakedScene['objects'][number]['pose'],
  factors: Vec3 = [1, 1, 1],
): Affine {
  return { linear: multiplyMatrices(matrixFromRotation(rotation), diagonal(factors)), offset: position };
}

function motionBetween(then: ResolvedObject, now: ResolvedObject): Affine | undefined {
  if (then === now) return undefined;
  const [before, after] = [then, now].map(({ kind, fields }) => boundsSize(boundsFromFields(kind, fields)));
  const growth = { linear: diagonal(eachAxis((axis) => after[axis] / before[axis] || 1)), offset: ZERO };
  return composeAffines(composeAffines(now.world, growth), invertAffine(then.world));
}

function resolvedById(level: Level): Map<string, ResolvedObject> {
  return new Map(resolveLevel(level).objects.map((object) => [object.id, object]));
}

function draftsOf(level: Level, { scene, level: bakedLevel = level, problems }: BakeState): Map<string, Draft> {
  const [now, then] = [resolvedById(level), resolvedById(bakedLevel)];
  const failed = new Set(problems.filter(isError).map(({ object }) => object));
  const drafts = new Map<string, Draft>();
  for (const { id, kind } of level.objects) {
    const { world = worldAffine(level, id), fields } = now.get(id) ?? {};
    const state = !fields || failed.has(id) ? 'faulty' : ENTITY_KINDS.has(kind) ? 'entity' : 'pending';
    drafts.set(id, { id, kind, state, world, fields: fields ?? {}, bounds: boundsFromFields(kind, fields ?? {}) });
  }

  const follow = (id: string, kind: string, world: Affine): Pick<Draft, 'world' | 'motion'> | undefined => {
    const owner = ownerOf(level, id)?.id ?? id;
    const [before, after] = [then.get(owner), now.get(owner)];
    if (!before || after?.kind !== (owner === id ? kind : 'instance')) return undefined;
    const motion = motionBetween(before, after);
    return { motion, world: motion ? composeAffines(motion, world) : world };
  };
  for (const { id, kind, pose, asset } of scene?.objects ?? []) {
    const placed = follow(id, kind, posed(pose));
    if (!placed) continue;
    const own = drafts.get(id);
    const box = own?.fields.size ? own : { world: placed.world, bounds: assetBounds(scene!.assets[asset]) };
    drafts.set(id, { id, kind, fields: own?.fields ?? {}, ...box, state: 'baked', motion: placed.motion });
  }
  for (const { id, kind, pose, scale, fields } of scene?.entities ?? []) {
    const placed = !drafts.has(id) && follow(id, kind, posed(pose, scale));
    if (placed)
      drafts.set(id, { id, kind, fields, ...placed, state: 'entity', bounds: boundsFromFields(kind, fields) });
  }
  return drafts;
}

/** Where two boxes touch, or the middle of the gap between them. */
function meetingPoint(a: Bounds, b: Bounds): Vec3 {
  return boundsCenter(intersect(a, b));
}

export function shapesOf(level: Level, bake: BakeState): Shapes {
  const shapes = new Map<string, Shape>();
  for (const draft of draftsOf(level, bake).values()) {
    const owner = ownerOf(level, draft.id) as LevelObject;
    const line = [owner, ...ancestorsOf(level, owner.id)];
    const [hidden, locked] = ['hidden', 'locked'].map((flag) => line.some((object) => object[flag] === true));
    shapes.set(draft.id, { ...draft, owner: owner.id, hidden, locked, worldBounds: worldBoundsOf(draft) });
  }
  for (const weld of shapes.values()) {
    if (weld.kind !== 'weld') continue;
    const { a, b } = weld.state === 'faulty' ? (ownerOf(level, weld.id) as LevelObject) : weld.fields;
    const ends = [a, b].flatMap((end) => shapes.get(String(end))?.worldBounds ?? []);
    const point = ends.length ? meetingPoint(ends[0], ends.at(-1)!) : ZERO;
    const world = ends.length ? translation(point) : IDENTITY_AFFINE;
    shapes.set(weld.id, { ...weld, world, worldBounds: boundsAround(point, 0) });
  }
  return shapes;
}

let known: { level: Level; scene?: BakedScene; problems: unknown; shapes: Shapes } | undefined;

/** The same map until the level or its bake changes. */
export function currentShapes(): Shapes {
  const level = currentLevel();
  const bake = useBake.getState();
  const { scene, problems } = bake;
  if (known?.level !== level || known.scene !== scene || known.problems !== problems) {
    known = { level, scene, problems, shapes: shapesOf(level, bake) };
  }
  return known.shapes;
}

/** The shapes of the objects and of all they hold. */
export function shapesUnder(ids: readonly string[]): Shape[] {
  if (!ids.length) return [];
  const family = withDescendants(currentLevel(), ids);
  return [...currentShapes().values()].filter(({ owner }) => family.has(owner));
}

/** Around what is solid among the shapes, or around them all where none is. */
export function boundsOfShapes(shapes: readonly Shape[]): Bounds | undefined {
  const counted = shapes.some(isSolid) ? shapes.filter(isSolid) : shapes;
  return counted.length ? counted.map(({ worldBounds }) => worldBounds).reduce(unite) : undefined;
}
