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
  findResolved,
  intersect,
  invertAffine,
  isError,
  matrixFromRotation,
  memoize,
  multiplyMatrices,
  ownerOf,
  resolveLevel,
  sizedBounds,
  translation,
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
import type { BakeState } from '../state/bake.ts';
import { eachAxis, worldBoundsOf } from './box.ts';
import type { Shape, Shapes } from './shapes.ts';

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
export function placeWeld(weld: Shape, { a, b }: Fields, shapes: Shapes): Shape {
  const ends = [a, b].flatMap((end) => shapes.get(String(end))?.worldBounds ?? []);
  const point = ends.length ? boundsCenter(ends.reduce(intersect)) : ZERO;
  return { ...weld, world: translation(point), worldBounds: boundsAround(point, 0) };
}

/** The shapes of these of the level's objects, and of what the instances among them placed. Welds are still to be placed. */
export function shapesOf(level: Level, objects: readonly LevelObject[], bake: BakeState): Map<string, Shape> {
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
