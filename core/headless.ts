export { InputError } from './input-error.ts';
export { loadScene } from './export/load-scene.ts';
export { createWorld } from './runtime/world.ts';

export type { Bounds } from './geometry/bounds.ts';
export type { Vec3 } from './geometry/vector.ts';
export type { CollisionGroups } from './physics/collision-groups.ts';
export type { Action, Script } from './runtime/actions.ts';
export type { Checkpoint } from './runtime/checkpoint.ts';
export type { CollisionGeometry } from './runtime/followers/ground/collision-geometry.ts';
export type { BodyHit, Frame, Impact, Landing, Mark, Strain, WorldEvent } from './runtime/frame.ts';
export type { ObjectReport } from './runtime/state/report.ts';
export type { Walker, WalkerInput } from './runtime/followers/walker.ts';
export type { RaycastOptions, WorldHit } from './runtime/state/world-hit.ts';
export type { World, WorldOptions, WorldStats } from './runtime/world.ts';
export type { BakedScene, SceneEntity, SceneObject } from './structure/scene.ts';
