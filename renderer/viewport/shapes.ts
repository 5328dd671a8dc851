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
  findObject,
  intersect,
  invertAffine,
  isError,
  matrixFromRotation,
  memoize,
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
type SceneObject = BakedScene['objects'][number];
type Fields = Shape['fields'];

const ENTITY_KINDS = new Set(['anchor', 'weld', 'charge', 'group', 'instance', 'marker', 'trigger', 'blob']);
const POINT = boundsAround(ZERO, 0);
const STAND_IN = baseCentredBounds([1, 1, 1]);
const PERSON = baseCentredBounds([0.6, 1.8, 0.6]);

/** Blobs that were automatic fill their whole model, so they are seen and picked by their chunks and not their volumes. */
export function fillsItsModel({ kind, fields }: Shape): boolean {
  return kind === 'blob' && Number(fields.priority) < 0;
}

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

function posed({ position, rotation }: SceneObject['pose'], factors: Vec3 = [1, 1, 1]): Affine {
  return { linear: multiplyMatrices(matrixFromRotation(rotation), diagonal(factors)), offset: position };
}

function motionBetween(then: ResolvedObject, now: ResolvedObject): Affine | undefined {
  if (then === now) return undefined;
  const [before, after] = [then, now].map(({ kind, fields }) => boundsSize(boundsFromFields(kind, fields)));
  const growth = { linear: diagonal(eachAxis((axis) => after[axis] / before[axis] || 1)), offset: ZERO };
  return composeAffines(composeAffines(now.world, growth), invertAffine(then.world));
}

function byId<Item extends { readonly id: string }>(items: readonly Item[]): ReadonlyMap<string, Item> {
  return new Map(items.map((item) => [item.id, item]));
}

const indexResolved = memoize(byId<ResolvedObject>);
const indexBaked = memoize(byId<SceneObject>);
const made = new WeakMap<object, { readonly inputs: readonly unknown[]; readonly shape: Shape }>();

/** An edit leaves most objects as they were, and they keep their shapes. */
function reuse(key: object, inputs: readonly unknown[], make: () => Shape): Shape {
  let entry = made.get(key);
  if (!entry?.inputs.every((input, index) => input === inputs[index]))
    made.set(key, (entry = { inputs, shape: make() }));
  return entry.shape;
}

function complete(level: Level, owner: LevelObject, { id, kind, fields, state, motion, world, bounds }: Draft): Shape {
  const line = [owner, ...ancestorsOf(level, owner.id)];
  const [hidden, locked] = ['hidden', 'locked'].map((flag) => line.some((object) => object[flag] === true));
  const worldBounds = worldBoundsOf({ world, bounds });
  return { id, owner: owner.id, kind, fields, state, motion, world, bounds, worldBounds, hidden, locked };
}

function moved(motion: Affine | undefined, world: Affine): Affine {
  return motion ? composeAffines(motion, world) : world;
}

/** A weld is where its two objects touch, or in the middle of the gap between them. */
function placeWeld(weld: Shape, { a, b }: Fields, shapes: Shapes): Shape {
  const ends = [a, b].flatMap((end) => shapes.get(String(end))?.worldBounds ?? []);
  const point = ends.length ? boundsCenter(ends.reduce(intersect)) : ZERO;
  return { ...weld, world: translation(point), worldBounds: boundsAround(point, 0) };
}

function shapesOf(level: Level, { scene, level: bakedLevel = level, problems }: BakeState): Shapes {
  const [resolved, resolvedThen] = [level, bakedLevel].map((each) => indexResolved(resolveLevel(each).objects));
  const failed = new Set(problems.filter(isError).map(({ object }) => object));
  const shapes = new Map<string, Shape>();

  for (const object of level.objects) {
    const { id, kind } = object;
    const [now, then] = [resolved.get(id), resolvedThen.get(id)];
    const baked = then?.kind === kind ? scene && indexBaked(scene.objects).get(id) : undefined;
    const asset = baked && scene!.assets[baked.asset];
    const draft = (): Draft => {
      const { world, fields } = now ?? { world: worldAffine(level, id), fields: {} as Fields };
      const own = { id, kind, fields, world, bounds: boundsFromFields(kind, fields) };
      if (!now || !asset)
        return { ...own, state: !now || failed.has(id) ? 'faulty' : ENTITY_KINDS.has(kind) ? 'entity' : 'pending' };
      const motion = motionBetween(then!, now);
      const measured = !fields.size && { world: moved(motion, posed(baked.pose)), bounds: assetBounds(asset) };
      return { ...own, ...measured, state: 'baked', motion };
    };
    // A resolved object is the same value only while it and its ancestors are unchanged.
    if (!shapes.has(id))
      shapes.set(
        id,
        reuse(object, [now ?? level, then, asset, failed.has(id)], () => complete(level, object, draft())),
      );
  }

  // What is left in the bake came from prefabs, or has been deleted since.
  for (const member of scene ? [...scene.objects, ...scene.entities] : []) {
    // Blobs are edited in their prefab, and fifty buildings have thousands.
    const owner = !shapes.has(member.id) && member.kind !== 'blob' && ownerOf(level, member.id);
    const [now, then] = owner && owner.kind === 'instance' ? [resolved.get(owner.id), resolvedThen.get(owner.id)] : [];
    if (!owner || !now || !then) continue;
    const { id, kind, pose } = member;
    const draft = (): Draft => {
      const motion = motionBetween(then, now);
      const world = moved(motion, posed(pose, 'scale' in member ? member.scale : undefined));
      return 'asset' in member
        ? { id, kind, world, motion, state: 'baked', fields: {}, bounds: assetBounds(scene!.assets[member.asset]) }
        : { id, kind, world, state: 'entity', fields: member.fields, bounds: boundsFromFields(kind, member.fields) };
    };
    shapes.set(
      id,
      reuse(member, [now, then], () => complete(level, owner, draft())),
    );
  }

  for (const weld of shapes.values()) {
    if (weld.kind === 'weld') shapes.set(weld.id, placeWeld(weld, findObject(level, weld.id) ?? weld.fields, shapes));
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

/** The solids among the shapes, or them all where none is solid. Until its bake, an instance's point stands for its solids. */
export function solidsOrAll(shapes: readonly Shape[]): readonly Shape[] {
  const solids = shapes.filter(isSolid);
  if (solids.length === 0) return shapes;
  const instances = shapes.filter(({ kind }) => kind === 'instance');
  const filled = new Set(instances.length > 0 ? solids.map(({ owner }) => owner) : []);
  return [...solids, ...instances.filter(({ owner }) => !filled.has(owner))];
}

export function boundsOfShapes(shapes: readonly Shape[]): Bounds | undefined {
  const boxes = solidsOrAll(shapes).map(({ worldBounds }) => worldBounds);
  return boxes.length ? boxes.reduce(unite) : undefined;
}
