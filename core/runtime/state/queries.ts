import { boundsAround, boundsOfPoints, overlaps, poseBounds, type Bounds } from '../../geometry/bounds.ts';
import { rayEntry } from '../../geometry/box-tree.ts';
import { nearestOnConvex, type RayHit } from '../../geometry/convex-queries.ts';
import { poseConvex, type Convex } from '../../geometry/convex.ts';
import { applyPose, composePoses, IDENTITY_POSE, invertPose, unapplyPose, type Pose } from '../../geometry/pose.ts';
import { distance, DOWN, UP, vectorAt, type Vec3 } from '../../geometry/vector.ts';
import { poseOfBody } from '../../physics/body.ts';
import type { GamePort } from '../../physics/game-port.ts';
import { objectTree, partTree, sceneryTree } from '../../structure/asset-trees.ts';
import { unburied } from '../../structure/height-field.ts';
import { STANDING } from '../../structure/holders.ts';
import { hullsOfPart } from '../../structure/parts.ts';
import { nearer, NO_PART, raycastAsset, raycastPart, type PartTest } from '../../structure/pick.ts';
import { groundLevel } from '../../structure/scene.ts';
import type { Structure } from '../../structure/structure.ts';
import type { SceneReader } from '../../techniques/behaviour.ts';
import type { EntryShape, Form } from '../../techniques/form.ts';
import { forEachAsset } from '../../techniques/list.ts';
import { boundsOfIsland, boxed, isBeyond, type BoxedIsland, type Island } from './islands.ts';
import { damagedRecord } from './record.ts';
import type { State } from './state.ts';

export interface PartHit extends RayHit {
  /** `NO_PART` for scenery and the ground plane. */
  readonly part: number;
  /** -1 for the ground plane and for heaps. */
  readonly object: number;
  readonly isHeap?: boolean;
  /** It is on one of a game's fixed colliders. */
  readonly isGames?: boolean;
}

interface RayFilter {
  /** Parts that stop nothing. */
  readonly passed?: ReadonlySet<number>;
  /** All that the ray could meet, where many rays stay in one place. */
  readonly islands?: readonly BoxedIsland[];
}

const NO_FILTER: RayFilter = {};

/**
 * Finds unbroken parts, standing or fallen, in world space. It uses the baked shapes and not the colliders, which are
 * merged, 32-bit, and a step late.
 */
export class Queries implements SceneReader {
  readonly structure: Structure;
  readonly state: State;
  /** Where a game shares its physics world. */
  game: GamePort | undefined;
  private readonly hasScenery: boolean;
  private readonly forms: readonly Form[];
  private readonly shapes = new WeakMap<Float32Array, EntryShape>();

  constructor(state: State) {
    const { assets } = state.scene;
    this.state = state;
    this.structure = state.structure;
    this.forms = forEachAsset(state.scene, (technique) => technique.form?.(this) ?? {});
    // Now, or the first shot at each would wait for its tree.
    for (const { scenery } of assets) if (scenery) sceneryTree(scenery);
    this.hasScenery = assets.some((asset) => asset.scenery);
  }

  dataOf(object: number): unknown {
    return this.structure.assetOfObject(object).data;
  }

  entryOf(object: number): Float32Array | undefined {
    return this.state.entries.get(object);
  }

  formOf(object: number): Form {
    return this.forms[this.state.scene.objects[object].asset];
  }

  /** What the object's entry does to its geometry. */
  shapeOf(object: number): EntryShape {
    const entry = this.entryOf(object);
    const shape = (entry && this.shapes.get(entry)) ?? this.formOf(object).shapeOf?.(object, entry) ?? {};
    if (entry) this.shapes.set(entry, shape);
    return shape;
  }

  /** Throws `InputError` for an entry that the object could not have made. */
  checkEntry(object: number, entry: Float32Array): void {
    if (!this.formOf(object).shapeOf?.(object, entry)) throw damagedRecord();
  }

  groundDistance(origin: Vec3, direction: Vec3, reach: number): number {
    return this.raycast(origin, direction, reach, 'ground')?.distance ?? Infinity;
  }

  /** The point itself, or if it is buried in terrain or in a game's ground, the place on the surface over it. */
  unburied(point: Vec3): Vec3 {
    const over = unburied(this.state.scene, point);
    return this.game?.unburied(over, () => !this.raycast(over, DOWN, Infinity, 'standing')) ?? over;
  }

  /** Asset space to world space, for the object's parts that this holder has. */
  placeOf(object: number, holder: number): Pose {
    const { pose } = this.structure.scene.objects[object];
    return holder < 0 ? pose : composePoses(this.motionOf(holder), pose);
  }

  /** Rest space to world space. */
  motionOf(holder: number): Pose {
    return holder < 0 ? IDENTITY_POSE : poseOfBody(this.state.islands[holder]!.body);
  }

  /**
   * `stops` says what does: all, all but heaps, what stands and the ground, or only the ground, which is the plane and
   * scenery. For the last two, a game's fixed colliders are ground too.
   */
  raycast(
    origin: Vec3,
    direction: Vec3,
    reach = Infinity,
    stops: 'all' | 'solid' | 'standing' | 'ground' = 'all',
    { passed, islands }: RayFilter = NO_FILTER,
  ): PartHit | undefined {
    const withParts = stops !== 'ground';
    const { structure } = this;
    const { scene } = structure;
    let nearest: PartHit | undefined;
    const cast = (object: number, holder: number): number => {
      const asset = structure.assetOfObject(object);
      if (!asset.scenery && (!withParts || (holder === STANDING && structure.standingCounts[object] === 0)))
        return Infinity;
      const { firstPart } = scene.objects[object];
      const shape = this.shapeOf(object);
      const test: PartTest = (row, from, way) => {
        if (structure.holders[firstPart + row] !== holder || passed?.has(firstPart + row)) return undefined;
        return shape.raycast ? shape.raycast(from, way) : raycastPart(asset, row, from, way);
      };
      const withScenery = holder === STANDING && !shape.razed;
      const options = { test: withParts ? test : undefined, withScenery, reach };
      const hit = raycastAsset(asset, this.placeOf(object, holder), origin, direction, options);
      if (hit) {
        const part = hit.row === NO_PART ? NO_PART : firstPart + hit.row;
        nearest = nearer(nearest, { distance: hit.distance, normal: hit.normal, part, object });
      }
      return nearest?.distance ?? Infinity;
    };
    if (withParts || this.hasScenery)
      reach = objectTree(scene).raycast(origin, direction, reach, (object) => cast(object, STANDING));
    const fallen = stops === 'all' || stops === 'solid' ? (islands ?? this.islandsAlong(origin, direction, reach)) : [];
    for (const { island, box } of fallen) {
      if (!(rayEntry(box, 0, origin, direction) < reach)) continue;
      for (const object of island.objects) reach = Math.min(reach, cast(object, island.id));
    }
    const heap = stops === 'all' ? this.state.heaps.raycast(origin, direction, reach) : undefined;
    nearest = nearer(nearest, heap && { ...heap, part: NO_PART, object: -1, isHeap: true });
    const games =
      stops === 'standing' || stops === 'ground' ? this.game?.groundHit(origin, direction, reach) : undefined;
    nearest = nearer(nearest, games && { ...games, part: NO_PART, object: -1, isGames: true });
    const height = origin[1] - groundLevel(scene);
    if (height >= 0 && height < Infinity && direction[1] < 0) {
      nearest = nearer(nearest, { distance: -height / direction[1], normal: UP, part: NO_PART, object: -1 });
    }
    return nearest && nearest.distance <= reach ? nearest : undefined;
  }

  private islandsAlong(origin: Vec3, direction: Vec3, reach: number): BoxedIsland[] {
    const { free, frozen } = this.state;
    return free
      .filter((island) => !isBeyond(island, origin, reach))
      .concat(frozen.alongRay(origin, direction, reach))
      .map(boxed);
  }

  /** Those whose boxes may reach into this one. */
  partsNear(bounds: Bounds): number[] {
    return this.standingPartsNear(bounds).concat(this.fallenPartsNear(bounds));
  }

  standingPartsNear(bounds: Bounds): number[] {
    const { scene, standingCounts } = this.structure;
    return objectTree(scene)
      .overlapping(bounds)
      .flatMap((object) => (standingCounts[object] > 0 ? this.partsWithin(object, STANDING, bounds) : []));
  }

  fallenPartsNear(bounds: Bounds): number[] {
    return this.islandsNear(bounds).flatMap((island) =>
      island.objects.flatMap((object) => this.partsWithin(object, island.id, bounds)),
    );
  }

  /** In order of id. */
  islandsNear(bounds: Bounds): Island[] {
    const { free, frozen } = this.state;
    return free
      .filter((island) => overlaps(boundsOfIsland(island), bounds))
      .concat(frozen.overlapping(bounds))
      .sort((a, b) => a.id - b.id);
  }

  /** The unbroken one nearest to a point, among those that pass the test. `NO_PART` where there is none within `reach`. */
  nearestPart(point: Vec3, reach: number, test: (part: number) => boolean = () => true): number {
    let [nearest, least] = [NO_PART, reach];
    for (let range = Math.min(0.1, reach); nearest === NO_PART && range < 4 * reach; range *= 4) {
      least = Math.min(range, reach);
      for (const part of this.partsNear(boundsAround(point, least)).filter(test)) {
        const gap = distance(point, this.nearestPoint(part, point));
        if (gap < least) [nearest, least] = [part, gap];
      }
    }
    return nearest;
  }

  /** Of one object and holder, by a box in world space. */
  partsWithin(object: number, holder: number, bounds: Bounds): number[] {
    return this.partsIn(object, holder, poseBounds(invertPose(this.placeOf(object, holder)), bounds));
  }

  /** Of one object and holder, by a box in asset space. */
  partsIn(object: number, holder: number, box: Bounds): number[] {
    const { structure } = this;
    const { firstPart } = structure.scene.objects[object];
    const rows = partTree(structure.assetOfObject(object)).overlapping(box);
    return rows.map((row) => firstPart + row).filter((part) => structure.holders[part] === holder);
  }

  poseOf(part: number): Pose {
    return this.placeOf(this.structure.objectOf[part], this.structure.holders[part]);
  }

  hullsOf(part: number): Convex[] {
    const pose = this.poseOf(part);
    return hullsOfPart(this.structure.assetOf(part), this.structure.rowOf(part)).map((hull) => poseConvex(hull, pose));
  }

  /** Exactly around its hulls, with their dents. */
  boundsOf(part: number): Bounds {
    const dented = this.shapeOf(this.structure.objectOf[part]).hulls?.();
    if (dented) {
      const pose = this.poseOf(part);
      const placed = (points: Float32Array): number[] =>
        Array.from({ length: points.length / 3 }, (_, at) => applyPose(pose, vectorAt(points, at))).flat();
      return boundsOfPoints(dented.flatMap(placed));
    }
    return boundsOfPoints(this.hullsOf(part).flatMap((hull) => hull.vertices));
  }

  nearestPoint(part: number, point: Vec3): Vec3 {
    const pose = this.poseOf(part);
    const local = unapplyPose(pose, point);
    const nearest = hullsOfPart(this.structure.assetOf(part), this.structure.rowOf(part))
      .map((hull) => nearestOnConvex(hull, local))
      .reduce((best, each) => (distance(each, local) < distance(best, local) ? each : best));
    return applyPose(pose, nearest);
  }
}
