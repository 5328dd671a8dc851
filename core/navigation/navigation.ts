import * as navcat from 'navcat';
import { boundsAround, grow, isEmptyBounds, unite, type Bounds } from '../geometry/bounds.ts';
import { joinMeshes, type Mesh } from '../geometry/mesh/mesh.ts';
import { ZERO, type Vec3 } from '../geometry/vector.ts';
import { InputError } from '../input-error.ts';
import { LIMITS } from '../limits.ts';
import { checkedBounds, type CollisionGeometry } from '../runtime/followers/ground/collision-geometry.ts';
import type { Frame } from '../runtime/frame.ts';
import { objectTree } from '../structure/asset-trees.ts';
import type { BakedScene } from '../structure/scene.ts';
import { buildTile } from './build-tile.ts';
import { settingsOf, type NavigationOptions } from './options.ts';
import { TileGrid } from './tile-grid.ts';

/** A world, a network client, or a world in a worker. */
export interface NavigationSource {
  readonly scene: BakedScene;
  collisionGeometry(bounds: Bounds): CollisionGeometry | Promise<CollisionGeometry>;
}

export interface Path {
  /** The corners to walk through, from the start to the end. */
  readonly points: readonly Vec3[];
  /** False where there is no way to the goal, and the path ends as near to it as it can. */
  readonly complete: boolean;
}

/** How far the mesh reaches round the level by default, in metres. */
const MARGIN = 10;

/** Builds the whole mesh. Throws `InputError` for a bad option, or too large an area. */
export async function createNavigation(source: NavigationSource, options: NavigationOptions = {}): Promise<Navigation> {
  const navigation = new Navigation(source, options);
  await navigation.finish();
  return navigation;
}

/** A tiled navigation mesh that follows the damage. A tile stays as it was until its successor is ready. */
export class Navigation {
  /** For navcat's own queries, crowds and debug drawing. It is the same object throughout. */
  readonly navMesh: navcat.NavMesh = navcat.createNavMesh();
  readonly #source: NavigationSource;
  readonly #geometry: NavigationOptions['geometry'];
  readonly #grid: TileGrid;
  /** Longest waiting first, so that constant damage in one place starves no other. */
  readonly #stale = new Set<number>();
  #job: Generator<Promise<unknown> | void, void> | undefined;
  #revision = 0;

  /** @internal */
  constructor(source: NavigationSource, options: NavigationOptions) {
    const bounds = checkedBounds('createNavigation', options.bounds ?? surroundings(source.scene));
    this.#source = source;
    this.#geometry = options.geometry;
    this.#grid = new TileGrid(bounds, settingsOf(options));
    const { count, side } = this.#grid;
    if (count > LIMITS.navigationTiles) {
      throw new InputError(
        `createNavigation: these bounds need ${count} tiles, and the limit is ${LIMITS.navigationTiles}. Give smaller bounds, or a larger cellSize.`,
      );
    }
    Object.assign(this.navMesh, { origin: [...bounds.min], tileWidth: side, tileHeight: side });
    this.invalidate(bounds);
  }

  /** Tiles that are out of date. */
  get pending(): number {
    return this.#stale.size + Number(this.#job !== undefined);
  }

  /** Rises whenever a tile is replaced. A path that was found at a lower one may be blocked, or no longer the shortest. */
  get revision(): number {
    return this.#revision;
  }

  /** Give it every frame. It notes what has changed, and works within the budget. */
  update({ changed }: Pick<Frame, 'changed'>): void {
    for (const box of changed) this.invalidate(box);
    for (let steps = 0; steps < this.#grid.settings.budget && this.pending > 0; steps++) if (this.#step()) return;
  }

  /** Has the tiles in a box built again, as when the game's own geometry has changed there. */
  invalidate(bounds: Bounds): void {
    for (const tile of this.#grid.tilesAt(checkedBounds('invalidate', bounds))) this.#stale.add(tile);
  }

  /** Builds all that is pending, whatever the budget, as behind a loading screen. */
  async finish(): Promise<void> {
    while (this.pending > 0) {
      const awaited = this.#step();
      if (awaited) await awaited;
    }
  }

  /** Undefined where either end is far from the mesh. */
  findPath(from: Vec3, to: Vec3): Path | undefined {
    const { success, path, flags } = navcat.findPath(
      this.navMesh,
      [...from],
      [...to],
      this.#range(),
      navcat.DEFAULT_QUERY_FILTER,
    );
    if (!success) return undefined;
    return {
      points: path.map(({ position }) => position),
      complete: (flags & navcat.FindPathResultFlags.COMPLETE_PATH) !== 0,
    };
  }

  /** The nearest place where an agent can stand, if there is one within about its height. */
  nearestPoint(point: Vec3): Vec3 | undefined {
    const found = navcat.createFindNearestPolyResult();
    navcat.findNearestPoly(found, this.navMesh, [...point], this.#range(), navcat.DEFAULT_QUERY_FILTER);
    return found.success ? found.position : undefined;
  }

  #range(): navcat.Vec3 {
    const { radius, height } = this.#grid.settings;
    const across = Math.max(height, 2 * radius);
    return [across, height, across];
  }

  /** Gives what to wait for, where it cannot go on yet. */
  #step(): Promise<unknown> | void {
    const job = (this.#job ??= this.#rebuild());
    // A job that throws is over.
    this.#job = undefined;
    const { done, value } = job.next();
    if (!done) this.#job = job;
    return value;
  }

  *#rebuild(): Generator<Promise<unknown> | void, void> {
    const [tile] = this.#stale;
    this.#stale.delete(tile);
    const box = this.#grid.boxOf(tile);
    const meshes: Mesh[] = [yield* answerOf(this.#source.collisionGeometry(box))];
    const own = this.#geometry?.(box);
    if (own) meshes.push({ positions: Float32Array.from(own.positions), indices: Uint32Array.from(own.indices) });
    yield;
    const built = yield* buildTile(this.#grid, tile, joinMeshes(meshes));
    if (built) navcat.addTile(this.navMesh, built);
    else navcat.removeTile(this.navMesh, ...this.#grid.placeOf(tile), 0);
    this.#revision++;
  }
}

/** Waits, without blocking, for what comes from another thread. */
function* answerOf<Value>(asked: Value | Promise<Value>): Generator<Promise<unknown>, Value> {
  if (!(asked instanceof Promise)) return asked;
  const outcomes: PromiseSettledResult<Value>[] = [];
  const settled = Promise.allSettled([asked]).then(([outcome]) => outcomes.push(outcome));
  while (outcomes.length === 0) yield settled;
  const [outcome] = outcomes;
  if (outcome.status === 'rejected') throw outcome.reason;
  return outcome.value;
}

function surroundings(scene: BakedScene): Bounds {
  const { bounds } = objectTree(scene);
  if (isEmptyBounds(bounds)) return boundsAround(ZERO, MARGIN);
  const onGround = boundsAround([bounds.min[0], 0, bounds.min[2]], 0);
  return grow(scene.settings.groundPlane ? unite(bounds, onGround) : bounds, MARGIN);
}
