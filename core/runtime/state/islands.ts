import {
  boundsCenter,
  boundsSize,
  EMPTY_BOUNDS,
  packBounds,
  poseBounds,
  unite,
  type Bounds,
} from '../../geometry/bounds.ts';
import { massProperties, type MassProperties } from '../../geometry/inertia.ts';
import { addMoved, meanOf, MOMENTS, spreadOf } from '../../geometry/moments.ts';
import { applyPose, NO_ROTATION } from '../../geometry/pose.ts';
import { add, distance, length, subtract, type Vec3 } from '../../geometry/vector.ts';
import {
  AT_REST,
  createBody,
  poseOfBody,
  POSITION,
  setMotion,
  SPIN,
  vectorOf,
  velocityAt,
  type Body,
  type Mover,
} from '../../physics/body.ts';
import { addMasses } from '../../structure/mass.ts';
import { Trait } from '../../structure/parts.ts';
import type { Structure } from '../../structure/structure.ts';

/** Parts that move as one rigid body. Plain data, so that a checkpoint can copy it. */
export interface Island {
  readonly id: number;
  readonly body: Body;
  /** In rising order. */
  parts: number[];
  /** The objects that it has parts of, and perhaps some that it had. */
  objects: readonly number[];
  /** Of its mass about the body's pivot, and how many parts it had when these were last summed afresh. */
  moments: Float64Array;
  measured: number;
  /** These two are in rest space. */
  inertia: MassProperties;
  bounds: Bounds;
  /** No part of it is farther than this from its centre of mass. */
  reach: number;
}

/** A thrown steel ball. */
export interface Ball extends Mover {
  readonly radius: number;
}

/** An island of more parts than this is measured afresh only once it has lost a tenth of them. */
const FEW_PARTS = 200;

/** It moves on as that much of `parent` did, or starts at rest. */
export function createIsland(
  structure: Structure,
  id: number,
  members: readonly number[],
  parent?: Body,
  pivot?: Vec3,
): Island {
  const parts = members.toSorted((a, b) => a - b);
  const origin = structure.centroidOf(parts[0]);
  const about = new Float64Array(MOMENTS);
  addMasses(structure, parts, 0, parts.length, origin, about, 0);
  const center = add(origin, meanOf(about));
  const pose = parent && poseOfBody(parent);
  const motion = pose && {
    pose,
    velocity: velocityAt(parent, applyPose(pose, center)),
    spin: vectorOf(parent.state, SPIN),
  };
  const body = createBody(pivot ?? center, motion ?? AT_REST);
  const moments = new Float64Array(MOMENTS);
  addMoved(moments, 0, about, 0, NO_ROTATION, subtract(origin, body.pivot));
  const { objects, bounds } = extentOf(structure, parts);
  const { inertia, reach } = weigh(body, moments, bounds);
  return { id, body, parts, objects, moments, measured: parts.length, inertia, bounds, reach };
}

/** Keeps only these parts, with the motion that they had. */
export function shrinkIsland(structure: Structure, island: Island, parts: number[], gone: readonly number[]): void {
  const { body, moments } = island;
  const pose = poseOfBody(body);
  if (parts.length > FEW_PARTS && parts.length > 0.9 * island.measured)
    addMasses(structure, gone, 0, gone.length, body.pivot, moments, 0, -1);
  else {
    addMasses(structure, parts, 0, parts.length, body.pivot, moments.fill(0), 0);
    Object.assign(island, extentOf(structure, parts), { measured: parts.length });
  }
  setMotion(body, velocityAt(body, applyPose(pose, add(body.pivot, meanOf(moments)))), vectorOf(body.state, SPIN));
  Object.assign(island, { parts }, weigh(body, moments, island.bounds));
}

export function isProp({ traits }: Structure, { parts }: Island): boolean {
  return (traits[parts[0]] & Trait.prop) !== 0;
}

/** Where it is now. */
export function boundsOfIsland({ body, bounds }: Island): Bounds {
  return poseBounds(poseOfBody(body), bounds);
}

/** With the box that it has now, as one row. */
export interface BoxedIsland {
  readonly island: Island;
  readonly box: Float64Array;
}

export function boxed(island: Island): BoxedIsland {
  return { island, box: packBounds([boundsOfIsland(island)]) };
}

/** True only where all of `boundsOfIsland` is further than that from the point. */
export function isBeyond(
  { body: { state, pivot }, bounds: { min, max } }: Island,
  point: Vec3,
  metres: number,
): boolean {
  // prettier-ignore
  let apart = 0, radius = 0;
  for (let axis = 0; axis < 3; axis++) {
    apart = Math.max(apart, Math.abs(state[POSITION + axis] - point[axis]));
    const arm = Math.max(max[axis] - pivot[axis], pivot[axis] - min[axis]);
    radius += arm * arm;
  }
  return apart > metres + Math.sqrt(radius);
}

/** The island's parts of one object. */
export function partsOfObject(structure: Structure, { parts }: Island, object: number): number[] {
  const firstFrom = (least: number): number => {
    let [low, high] = [0, parts.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (structure.objectOf[parts[middle]] < least) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  return parts.slice(firstFrom(object), firstFrom(object + 1));
}

function extentOf(structure: Structure, parts: readonly number[]): Pick<Island, 'objects' | 'bounds'> {
  const objects: number[] = [];
  let bounds = EMPTY_BOUNDS;
  for (let from = 0, to = 1; to <= parts.length; to++) {
    const object = structure.objectOf[parts[from]];
    if (to < parts.length && structure.objectOf[parts[to]] === object) continue;
    objects.push(object);
    bounds = unite(
      bounds,
      poseBounds(structure.scene.objects[object].pose, structure.boxOfParts(parts.slice(from, to))),
    );
    from = to;
  }
  return { objects, bounds };
}

function weigh(body: Body, moments: Float64Array, bounds: Bounds): Pick<Island, 'inertia' | 'reach'> {
  body.center = meanOf(moments);
  const inertia = massProperties(moments[0], add(body.pivot, body.center), spreadOf(moments));
  return { inertia, reach: distance(boundsCenter(bounds), inertia.center) + length(boundsSize(bounds)) / 2 };
}
