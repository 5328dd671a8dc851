import type { Collider, HalfSpace, Shape, World } from '@dimforge/rapier3d-compat';
import { Quaternion, Vector3 } from 'three';
import { boundsOfPoints, poseBounds, type Bounds } from '../geometry/bounds.ts';
import type { Mesh } from '../geometry/mesh/mesh.ts';
import { composePoses, type Pose } from '../geometry/pose.ts';
import { scale } from '../geometry/vector.ts';
import { groupsMeet } from './collision-groups.ts';
import { quatOf, vec3Of } from './coordinates.ts';
import type { Rapier } from './rapier.ts';
import { shapeTriangles } from './shape-triangles.ts';

/** The colliders that any world of Spall's has put into a game's. */
export const SPALL_COLLIDERS = new WeakSet<Collider>();

/** Rapier tells of no change, so this many colliders are looked at in each tick, in turn. */
const CHECKS_A_TICK = 32;
/** New ones are looked for whenever the count changes, and this often in case as many have gone, in ticks. */
const SEARCH_TICKS = 15;
/** A box of this half width and half depth stands in for a half-space, which hulls sink into. In metres. */
const HALF_SPACE = { width: 2000, depth: 50 };

/** A copy of one of the game's fixed colliders. */
export interface GameGround {
  readonly id: number;
  readonly shape: Shape;
  /** In the shape's space. */
  readonly mesh: Mesh;
  readonly pose: Pose;
  readonly bounds: Bounds;
}

interface Entry {
  readonly collider: Collider;
  /** The tick in which it was found. */
  readonly found: number;
  /** Of a fixed one, as they were when it was last looked at: its position, rotation and half extents. */
  readonly place: Float32Array;
  shape?: Shape;
}

const numbers = new Float32Array(4);

/** Keeps track of the game's own colliders. */
export class GameRoster {
  /** The fixed ones that wreckage meets. */
  readonly grounds = new Map<Collider, GameGround>();
  /** Those of dynamic and kinematic bodies. The game may have removed any since. */
  readonly moving = new Set<Collider>();
  /** Goes up with each change to `grounds`. */
  version = 0;
  /** Where ground has gone since these were last taken. */
  readonly lost: Bounds[] = [];
  private readonly rapier: Rapier;
  private readonly world: World;
  private readonly wreckageGroups: number;
  private readonly known = new WeakSet<Collider>();
  private entries: Entry[] = [];
  private tick = 0;
  private turn = 0;
  private count = 0;

  constructor(rapier: Rapier, world: World, wreckageGroups: number) {
    this.rapier = rapier;
    this.world = world;
    this.wreckageGroups = wreckageGroups;
    this.search();
  }

  /** Once a tick. */
  update(): void {
    if (++this.tick % SEARCH_TICKS === 0 || this.count !== this.world.colliders.len()) this.search();
    const { entries } = this;
    for (let left = Math.min(CHECKS_A_TICK, entries.length); left > 0; left--)
      this.check(entries[(this.turn = (this.turn + 1) % entries.length)]);
  }

  /** Those that Rapier's own queries may miss, as they do until the game has stepped it. */
  newcomers(test = (_collider: Collider): boolean => true): Collider[] {
    if (this.count !== this.world.colliders.len()) this.search();
    const first = this.entries.findLastIndex(({ found }) => found < this.tick - 1) + 1;
    return this.entries.slice(first).flatMap(({ collider }) => (test(collider) && collider.isValid() ? collider : []));
  }

  private search(): void {
    const { world, known } = this;
    this.count = world.colliders.len();
    const isThere = ({ collider }: Entry): boolean => world.getCollider(collider.handle) === collider;
    if (!this.entries.every(isThere)) {
      for (const entry of this.entries) if (!isThere(entry)) this.check(entry);
      this.entries = this.entries.filter(isThere);
    }
    world.forEachCollider((collider) => {
      if (SPALL_COLLIDERS.has(collider) || known.has(collider)) return;
      known.add(collider);
      const entry = { collider, found: this.tick, place: new Float32Array(10) };
      this.entries.push(entry);
      this.hasChanged(entry);
      this.check(entry);
    });
  }

  /** One that the game keeps moving is no ground until it stops. */
  private check(entry: Entry): void {
    const { collider } = entry;
    const isSolid = collider.isValid() && collider.isEnabled() && !collider.isSensor();
    const isFixed = isSolid && (collider.parent()?.isFixed() ?? true);
    if (isSolid && !isFixed) this.moving.add(collider);
    else this.moving.delete(collider);
    const isGround =
      isFixed &&
      (collider.parent()?.isEnabled() ?? true) &&
      groupsMeet(collider.collisionGroups(), this.wreckageGroups) &&
      !this.hasChanged(entry);
    const ground = this.grounds.get(collider);
    if (isGround === (ground !== undefined)) return;
    this.version++;
    if (!ground) return void this.grounds.set(collider, this.copy(collider));
    this.grounds.delete(collider);
    this.lost.push(ground.bounds);
  }

  private hasChanged(entry: Entry): boolean {
    const { collider, place } = entry;
    const { raw } = this.world.colliders;
    const isReshaped = entry.shape !== (entry.shape = collider.shape);
    raw.coTranslation(collider.handle, numbers);
    const isMoved = takeNumbers(place, 0, 3);
    raw.coRotation(collider.handle, numbers);
    const isTurned = takeNumbers(place, 3, 4);
    const isResized = raw.coHalfExtents(collider.handle, numbers) && takeNumbers(place, 7, 3);
    return isReshaped || isMoved || isTurned || isResized;
  }

  private copy(collider: Collider): GameGround {
    const { rapier } = this;
    let shape = rapier.Shape.fromRaw(this.world.colliders.raw, collider.handle);
    let pose: Pose = { position: vec3Of(collider.translation()), rotation: quatOf(collider.rotation()) };
    if (shape.type === rapier.ShapeType.HalfSpace) {
      const normal = new Vector3().copy((shape as HalfSpace).normal).normalize();
      const rotation = quatOf(new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), normal));
      pose = composePoses(pose, { position: scale(vec3Of(normal), -HALF_SPACE.depth), rotation });
      shape = new rapier.Cuboid(HALF_SPACE.width, HALF_SPACE.depth, HALF_SPACE.width);
    }
    const mesh = shapeTriangles(rapier, shape);
    const bounds = poseBounds(pose, boundsOfPoints(mesh.positions.length > 0 ? mesh.positions : [0, 0, 0]));
    return { id: this.version, shape, mesh, pose, bounds };
  }
}

/** Says whether they were new. */
function takeNumbers(place: Float32Array, at: number, count: number): boolean {
  let isNew = false;
  for (let i = 0; i < count; i++) {
    isNew ||= place[at + i] !== numbers[i];
    place[at + i] = numbers[i];
  }
  return isNew;
}
