import { boundsCenter, boundsSize, EMPTY_BOUNDS, poseBounds, unite, type Bounds } from '../geometry/bounds.ts';
import { spinFrom, type MassProperties } from '../geometry/inertia.ts';
import { applyPose, conjugate, IDENTITY_POSE, rotate } from '../geometry/pose.ts';
import { add, addScaled, cross, length, subtract, ZERO, type Vec3 } from '../geometry/vector.ts';
import {
  centerOfBody,
  poseOfBody,
  rotationOf,
  SPIN,
  vectorOf,
  VELOCITY,
  velocityAt,
  type Body,
} from '../physics/body.ts';
import type { Physics } from '../physics/physics.ts';
import { massOfParts } from '../structure/mass.ts';
import type { Structure } from '../structure/structure.ts';
import type { Cover, Coverer } from './cover.ts';

/** Parts that move as one rigid body. Plain data, so that a checkpoint can copy it. */
export interface Island {
  readonly id: number;
  readonly body: Body;
  parts: number[];
  /** These two are in rest space. */
  inertia: MassProperties;
  bounds: Bounds;
  /** No part of it is farther than this from its pivot. */
  reach: number;
  /** One for each object that it has parts of. */
  readonly covers: Map<number, Cover>;
}

/** The bodies of the islands. Which parts make one up is decided elsewhere. */
export class Islands {
  /** By id, with gaps. */
  all: (Island | undefined)[] = [];
  count = 0;
  private readonly structure: Structure;
  private readonly physics: Physics;
  private readonly coverer: Coverer;

  constructor(structure: Structure, physics: Physics, coverer: Coverer) {
    this.structure = structure;
    this.physics = physics;
    this.coverer = coverer;
  }

  /** The lowest ids that no island has. */
  freeIds(count: number): number[] {
    const ids: number[] = [];
    // With no gaps there is none to look for, as when thousands fall at once.
    for (let id = this.count === this.all.length ? this.count : 0; ids.length < count; id++)
      if (!this.all[id]) ids.push(id);
    return ids;
  }

  /** For parts that already have `id` as their holder. It moves on as that much of `parent` did, or starts at rest. */
  create(id: number, parts: number[], parent?: Body, pivot?: Vec3): Island {
    const inertia = massOfParts(this.structure, parts);
    const pose = parent ? poseOfBody(parent) : IDENTITY_POSE;
    const velocity = parent ? velocityAt(parent, applyPose(pose, inertia.center)) : ZERO;
    const body = this.physics.addBody(pivot ?? inertia.center, {
      pose,
      velocity,
      spin: parent ? vectorOf(parent.state, SPIN) : ZERO,
    });
    this.physics.setMass(body, inertia);
    const bounds = this.boundsOfParts(parts);
    const island: Island = { id, body, parts, inertia, bounds, reach: reachOf(bounds, body), covers: new Map() };
    for (const [object, members] of this.structure.groupByObject(parts))
      island.covers.set(object, this.coverer.create(object, id, members, body));
    while (this.all.length < id) this.all.push(undefined);
    this.all[id] = island;
    this.count++;
    return island;
  }

  /** Lets go of the parts that have another holder now. What is left keeps its motion. */
  shed(island: Island): void {
    const { structure, physics } = this;
    const { id, body } = island;
    const gone = island.parts.filter((part) => structure.holders[part] !== id);
    if (gone.length === island.parts.length) return this.remove(island);
    island.parts = island.parts.filter((part) => structure.holders[part] === id);
    if (gone.length === 0) return;
    island.inertia = massOfParts(structure, island.parts);
    island.bounds = this.boundsOfParts(island.parts);
    island.reach = reachOf(island.bounds, body);
    const velocity = velocityAt(body, applyPose(poseOfBody(body), island.inertia.center));
    physics.setMass(body, island.inertia);
    physics.setVelocity(body, velocity, vectorOf(body.state, SPIN));
    for (const [object, parts] of this.structure.groupByObject(gone))
      this.coverer.update(island.covers.get(object)!, parts, body);
  }

  remove(island: Island): void {
    for (const cover of island.covers.values()) this.coverer.remove(cover);
    this.physics.removeBody(island.body);
    this.all[island.id] = undefined;
    this.count--;
  }

  /** An impulse at a point, both in world space. */
  push({ body, inertia }: Island, point: Vec3, impulse: Vec3): void {
    const rotation = rotationOf(body.state);
    const turning = rotate(conjugate(rotation), cross(subtract(point, centerOfBody(body)), impulse));
    const spin = add(vectorOf(body.state, SPIN), rotate(rotation, spinFrom(inertia, turning)));
    this.physics.setVelocity(body, addScaled(vectorOf(body.state, VELOCITY), impulse, 1 / inertia.mass), spin);
  }

  /** Where it is now. */
  boundsOf(island: Island): Bounds {
    return poseBounds(poseOfBody(island.body), island.bounds);
  }

  private boundsOfParts(parts: readonly number[]): Bounds {
    const { structure } = this;
    return [...this.structure.groupByObject(parts)]
      .map(([object, members]) => poseBounds(structure.scene.objects[object].pose, structure.boxOfParts(members)))
      .reduce(unite, EMPTY_BOUNDS);
  }
}

function reachOf(bounds: Bounds, { pivot }: Body): number {
  return length(subtract(boundsCenter(bounds), pivot)) + length(boundsSize(bounds)) / 2;
}
