import { boundsCenter, boundsSize, EMPTY_BOUNDS, poseBounds, unite, type Bounds } from '../../geometry/bounds.ts';
import type { MassProperties } from '../../geometry/inertia.ts';
import { applyPose } from '../../geometry/pose.ts';
import { distance, length, subtract, type Vec3 } from '../../geometry/vector.ts';
import {
  AT_REST,
  createBody,
  poseOfBody,
  setMotion,
  SPIN,
  vectorOf,
  velocityAt,
  type Body,
  type Mover,
} from '../../physics/body.ts';
import { massOfParts } from '../../structure/mass.ts';
import type { Structure } from '../../structure/structure.ts';

/** Parts that move as one rigid body. Plain data, so that a checkpoint can copy it. */
export interface Island {
  readonly id: number;
  readonly body: Body;
  parts: number[];
  /** The objects that it has, or has had, parts of. */
  readonly objects: readonly number[];
  /** These two are in rest space. */
  inertia: MassProperties;
  bounds: Bounds;
  /** No part of it is farther than this from its pivot. */
  reach: number;
}

/** A thrown steel ball. */
export interface Ball extends Mover {
  readonly radius: number;
}

/** It moves on as that much of `parent` did, or starts at rest. */
export function createIsland(structure: Structure, id: number, parts: number[], parent?: Body, pivot?: Vec3): Island {
  const inertia = massOfParts(structure, parts);
  const pose = parent && poseOfBody(parent);
  const motion = pose && {
    pose,
    velocity: velocityAt(parent, applyPose(pose, inertia.center)),
    spin: vectorOf(parent.state, SPIN),
  };
  const body = createBody(pivot ?? inertia.center, motion ?? AT_REST);
  const objects = [...structure.groupByObject(parts).keys()];
  return { id, body, parts, objects, ...measure(structure, body, parts, inertia) };
}

/** Keeps only these parts, with the motion that they had. */
export function shrinkIsland(structure: Structure, island: Island, parts: number[]): void {
  const { body } = island;
  const inertia = massOfParts(structure, parts);
  setMotion(body, velocityAt(body, applyPose(poseOfBody(body), inertia.center)), vectorOf(body.state, SPIN));
  Object.assign(island, { parts }, measure(structure, body, parts, inertia));
}

/** Where it is now. */
export function boundsOfIsland({ body, bounds }: Island): Bounds {
  return poseBounds(poseOfBody(body), bounds);
}

function measure(structure: Structure, body: Body, parts: readonly number[], inertia: MassProperties) {
  const bounds = [...structure.groupByObject(parts)]
    .map(([object, members]) => poseBounds(structure.scene.objects[object].pose, structure.boxOfParts(members)))
    .reduce(unite, EMPTY_BOUNDS);
  body.center = subtract(inertia.center, body.pivot);
  return { inertia, bounds, reach: distance(boundsCenter(bounds), body.pivot) + length(boundsSize(bounds)) / 2 };
}
