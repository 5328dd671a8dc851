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
  findResolved,
  intersect,
  invertAffine,
  isError,
  matrixFromRotation,
  memoize,
  movedBetween,
  multiplyMatrices,
  ownerOf,
  resolveLevel,
  sizedBounds,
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

const ENTITY_KINDS = new Set([
  'anchor',
  'weld',
  'hinge',
  'rope',
  'charge',
  'group',
  'instance',
  'marker',
  'trigger',
  'blob',
]);
const POINT = boundsAround(ZERO, 0);
/** So few objects are found sooner by a search each than by an index. */
const FEW = 16;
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
export function boundsFromFields(kind: string, fields: Fields): Bounds {
  const { size, points, shape, role, from, to } = fields;
  if (kind === 'rope' && Array.isArray(from) && Array.isArray(to))
    return boundsAround(
      eachAxis((axis) => (from[axis] + to[axis]) / 2),
      0,
    );
  if (kind === 'blob' && shape === 'hull' && Array.isArray(points)) return boundsOfPoints(points.flat());
  if (Array.isArray(size)) return sizedBounds(fields);
  if (kind === 'marker' && role === 'player') return PERSON;
  return ENTITY_KINDS.has(kind) ? POINT : STAND_IN;
}

function posed({ position, rotation }: SceneObject['pose'], factors: Vec3 = [1, 1, 1]): Affine {
  return { linear: multiplyMatrices(matrixFromRotation(rotation), diagonal(factors)), offset: position };
}

function motionBetween(then: ResolvedObject, now: ResolvedObject): Affine | undefined {
  if (then === now) return undefined;
  const [before, after] = [then, now].map(({ kind, fields }) => boundsFromFields(kind, fields));
  const factors = eachAxis((axis) => boundsSize(after)[axis] / boundsSize(before)[axis] || 1);
  // A prism's outline need not lie about its origin.
  const offset = eachAxis((axis) =>
    axis === 1 ? 0 : boundsCenter(after)[axis] - factors[axis] * boundsCenter(before)[axis],
  );
  const growth = { linear: diagonal(factors), offset };
  return composeAffines(composeAffines(now.world, growth), invertAffine(then.world));
}

const indexBaked = memoize((objects: readonly SceneObject[]) => new Map(objects.map((object) => [object.id, object])));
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

/** The shapes of these of the level's objects, and of what the instances among them placed. Welds are still to be placed. */
function shapesOf(level: Level, objects: readonly LevelObject[], bake: BakeState): Map<string, Shape> {
  const { scene, level: bakedLevel = level, problems } = bake;
  const [resolved, resolvedThen] = [resolveLevel(level), resolveLevel(bakedLevel)];
  const failed = new Set(problems.filter(isError).map(({ object }) => object));
  const shapes = new Map<string, Shape>();
  const findBaked = (id: string): SceneObject | undefined =>
    objects.length > FEW ? scene && indexBaked(scene.objects).get(id) : scene?.objects.find((each) => each.id === id);

  for (const object of objects) {
    const { id, kind } = object;
    const [now, then] = [findResolved(resolved, id), findResolved(resolvedThen, id)];
    const baked = then?.kind === kind ? findBaked(id) : undefined;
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
  const instances = new Set(objects.filter(({ kind }) => kind === 'instance'));
  for (const member of scene && instances.size > 0 ? [...scene.objects, ...scene.entities] : []) {
    // Blobs are edited in their prefab, and fifty buildings have thousands.
    const owner = !shapes.has(member.id) && member.kind !== 'blob' && ownerOf(level, member.id);
    const [now, then] =
      owner && instances.has(owner) ? [resolved, resolvedThen].map((each) => findResolved(each, owner.id)) : [];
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
  return shapes;
}

interface Known extends Pick<BakeState, 'scene' | 'problems'> {
  readonly level: Level;
  readonly bakedLevel: Level;
  readonly shapes: Map<string, Shape>;
  readonly welds: readonly string[];
}

let known: Known | undefined;
const movedIds = new Set<string>();

/** Where nothing has happened since but moves, and bakes of them, the objects that those concern. */
function movedSince(before: Known, level: Level, bakedLevel: Level, bake: BakeState): LevelObject[] | undefined {
  const errors = [before, bake].map(({ problems }) => JSON.stringify(problems.filter(isError)));
  if (bake.scene?.assets !== before.scene?.assets || errors[0] !== errors[1]) return undefined;
  const [edited, baked] = [movedBetween(before.level, level), movedBetween(before.bakedLevel, bakedLevel)];
  return edited && baked && [...new Set([...edited, ...baked])].flatMap((id) => findObject(level, id) ?? []);
}

/** Moves change the map in place, and `takeMovedShapes` tells which. Any other change brings a new one. */
export function currentShapes(): Shapes {
  const level = currentLevel();
  const bake = useBake.getState();
  const { scene, problems, level: bakedLevel = level } = bake;
  if (known?.level === level && known.scene === scene && known.problems === problems) return known.shapes;
  resolveLevel(level, known?.level);
  const moved = known && movedSince(known, level, bakedLevel, bake);
  const fresh = shapesOf(level, moved ?? level.objects, bake);
  const shapes = moved ? known!.shapes : fresh;
  if (!moved) movedIds.clear();
  for (const [id, shape] of moved ? fresh : []) {
    shapes.set(id, shape);
    movedIds.add(id);
  }
  const welds = moved ? known!.welds : [...shapes.values()].flatMap(({ id, kind }) => (kind === 'weld' ? id : []));
  for (const id of welds)
    shapes.set(id, placeWeld(shapes.get(id)!, findObject(level, id) ?? shapes.get(id)!.fields, shapes));
  known = { level, bakedLevel, scene, problems, shapes, welds };
  return shapes;
}

/** For the picture alone: the shapes that have changed in place since it last asked. */
export function takeMovedShapes(): Shape[] {
  const shapes = currentShapes();
  const moved = [...movedIds].map((id) => shapes.get(id)!);
  movedIds.clear();
  return moved;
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
