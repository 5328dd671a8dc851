import {
  findObject,
  isError,
  movedBetween,
  resolveLevel,
  unite,
  withDescendants,
  type Affine,
  type Bounds,
  type Level,
  type LevelObject,
} from '../../core/authoring.ts';
import { useBake, type BakeState } from '../state/bake.ts';
import { currentLevel } from '../state/document.ts';
import type { Box } from './box.ts';
import { placeWeld, shapesOf } from './make-shapes.ts';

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

/** Blobs that were automatic fill their whole model, so they are seen and picked by their chunks and not their volumes. */
export function fillsItsModel({ kind, fields }: Shape): boolean {
  return kind === 'blob' && Number(fields.priority) < 0;
}

export function isSolid({ state }: Shape): boolean {
  return state === 'baked' || state === 'pending';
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
