import { grow, overlaps, type Bounds } from '../../../geometry/bounds.ts';
import type { Pose } from '../../../geometry/pose.ts';
import type { Body } from '../../../physics/body.ts';
import type { Layer, Physics } from '../../../physics/physics.ts';
import type { Shape } from '../../../physics/shapes.ts';
import { partLayout, partTree } from '../../../structure/asset-trees.ts';
import type { Asset } from '../../../structure/asset.ts';
import { isVeneer } from '../../../structure/parts.ts';
import type { Structure } from '../../../structure/structure.ts';
import { Effort } from '../../state/pace.ts';
import type { Side } from '../../state/port.ts';
import { fillsBox, leafShapes, nodeShapes } from './exact-shapes.ts';
import { roughPart, roughShapes, type RoughShape } from './rough-shapes.ts';
import { countSolids, ROUNDING } from './solids.ts';
import { isCheapWhole, wholeShapes } from './whole-shapes.ts';
import { EVERYWHERE } from './zones.ts';

/**
 * The colliders of the parts of one object that one holder has. Plain data, so that a checkpoint can copy it.
 *
 * In an exact set, a node of the part tree that no missing part reaches into is the intact solid within its box. So
 * an undamaged object is a box or a few, and a hole adds a few for each halving of the distance to it. A rough set is
 * a few boxes however ragged the parts are: see `roughShapes`.
 */
export interface ColliderSet extends Side {
  readonly body?: Body;
  /** Absent where it is exact. */
  rough: readonly RoughShape[] | undefined;
  /** It is part of a collapse, whether or not it needs to be rough. */
  isJagged: boolean;
  /** It is exact, and a few parts of a larger object. */
  isSmall: boolean;
  /** Nodes that a missing or reshaped part reaches into. Absent where the set has only leaves. */
  opened?: Set<number>;
  /** By node; in a rough set, by a number that also changes with the node's shape. */
  readonly colliders: Map<number, number[]>;
  count: number;
}

/** With no more parts than this, merging would save less than it costs. */
const FEW_PARTS = 24;

/** About how many colliders an exact set of these parts of one object would have. */
export function exactCost(structure: Structure, members: readonly number[]): number {
  if (members.length === 0) return 0;
  const { cut, bondStarts, bondsOfParts, firstBonds, objectOf, traits } = structure;
  const asset = structure.assetOf(members[0]);
  const { parts } = asset;
  const solids = countSolids(asset);
  const hullsEach = parts.hullStarts[parts.count] / parts.count;
  if (members.length === parts.count && solids > 0) return solids;
  if (solids === 0 || members.length <= FEW_PARTS) return members.length * hullsEach;
  const end = firstBonds[objectOf[members[0]] + 1];
  let ragged = 0;
  for (const part of members) {
    if (isVeneer(traits[part])) continue;
    for (let at = bondStarts[part]; at < bondStarts[part + 1]; at++) {
      if (!cut[bondsOfParts[at]] || bondsOfParts[at] >= end) continue;
      ragged++;
      break;
    }
  }
  return 1.5 * ragged * hullsEach;
}

/** Makes and mends sets in one physics world. */
export class PartColliders {
  owners = new Map<number, Side>();
  /** For a set that passes through another, as a door does through its frame. */
  solverGroupsOf?: (set: Side) => number | undefined;
  private effort = 0;
  private readonly structure: Structure;
  private readonly physics: Physics;
  /** In place of a part's hulls, in asset space. */
  private readonly overrideOf: (part: number) => readonly Shape[] | undefined;

  constructor(structure: Structure, physics: Physics, overrideOf: PartColliders['overrideOf'] = () => undefined) {
    this.structure = structure;
    this.physics = physics;
    this.overrideOf = overrideOf;
  }

  /** What it has taken to lay sets out and to make their colliders, since the last call. */
  takeEffort(): number {
    const { effort } = this;
    this.effort = 0;
    return effort;
  }

  /** It has no colliders until it is laid out and covered. */
  create(object: number, holder: number, body?: Body): ColliderSet {
    return {
      object,
      holder,
      body,
      rough: undefined,
      isJagged: false,
      isSmall: false,
      opened: undefined,
      colliders: new Map(),
      count: 0,
    };
  }

  /** Lays it out afresh, and takes away the colliders that no longer fit. `members` are the object's parts that the holder has. */
  layOut(set: ColliderSet, members: readonly number[], isRough: boolean, islandMass = 0): void {
    const { structure } = this;
    const asset = structure.assetOfObject(set.object);
    const { firstPart } = structure.scene.objects[set.object];
    this.effort += Effort.laidPart * members.length;
    const isWhole = members.length === asset.parts.count;
    const own = isRough && isWhole && set.body ? wholeShapes(asset, islandMass) : undefined;
    if (own || (isRough && !(isWhole && isCheapWhole(asset))))
      return this.roughen(set, own ?? roughShapes(structure, set.object, members));
    this.remove(set);
    set.rough = undefined;
    set.isJagged = isRough;
    set.isSmall = members.length <= FEW_PARTS && !isWhole;
    set.opened = set.isSmall || countSolids(asset) === 0 ? undefined : new Set();
    for (let part = firstPart; set.opened && part < firstPart + asset.parts.count; part++) {
      if (structure.holders[part] !== set.holder || this.overrideOf(part)) this.open(set, part);
    }
  }

  /** For an exact set, after these parts have left the holder, or changed shape. */
  update(set: ColliderSet, parts: readonly number[]): void {
    for (const part of parts) this.open(set, part);
  }

  /** Makes the colliders that the set lacks within a box of asset space. */
  cover(set: ColliderSet, box: Bounds): void {
    const asset = this.structure.assetOfObject(set.object);
    if (!set.rough) return this.fill(set, asset, 0, box);
    for (const { key, box: own, solid } of set.rough) {
      if (set.colliders.has(key) || !overlaps(own, box)) continue;
      if (typeof solid === 'number') this.add(set, key, roughPart(asset, solid));
      else this.add(set, key, [solid ? { points: solid } : { box: own }]);
    }
  }

  /** The same for all of it. */
  complete(set: ColliderSet, members: readonly number[]): void {
    const asset = this.structure.assetOfObject(set.object);
    if (set.rough || set.opened) return this.cover(set, EVERYWHERE);
    for (const part of members) this.fill(set, asset, partLayout(asset).leaves[this.structure.rowOf(part)], EVERYWHERE);
  }

  remove(set: ColliderSet): void {
    for (const node of set.colliders.keys()) this.clear(set, node);
  }

  addFixed(shape: Shape, pose: Pose, layer: Layer, owner: Side): number | undefined {
    const collider = this.physics.addCollider(shape, pose, { layer });
    if (collider !== undefined) this.owners.set(collider, owner);
    return collider;
  }

  drop(collider: number): void {
    this.physics.removeCollider(collider);
    this.owners.delete(collider);
  }

  private roughen(set: ColliderSet, shapes: readonly RoughShape[]): void {
    const kept = new Set(set.rough && shapes.map(({ key }) => key));
    for (const key of set.colliders.keys()) if (!kept.has(key)) this.clear(set, key);
    set.rough = shapes;
    set.isJagged = true;
    set.opened = undefined;
  }

  private open(set: ColliderSet, part: number): void {
    const { structure } = this;
    const asset = structure.assetOf(part);
    const { opened } = set;
    const leaf = partLayout(asset).leaves[structure.rowOf(part)];
    const tree = partTree(asset);
    const box = grow(structure.boxOf(part), -ROUNDING);
    const visit = (node: number): void => {
      if (!tree.touches(node, box)) return;
      if (!opened!.has(node)) {
        opened!.add(node);
        if (!(tree.links[node] < 0 && fillsBox(asset, node))) this.clear(set, node);
      }
      if (tree.links[node] < 0) return;
      visit(node + 1);
      visit(tree.links[node]);
    };
    if (opened) visit(0);
    this.clear(set, leaf);
  }

  private clear(set: ColliderSet, node: number): void {
    for (const collider of set.colliders.get(node) ?? []) this.drop(collider);
    set.count -= set.colliders.get(node)?.length ?? 0;
    set.colliders.delete(node);
  }

  private fill(set: ColliderSet, asset: Asset, node: number, within: Bounds): void {
    const tree = partTree(asset);
    if (!tree.touches(node, within) || set.colliders.has(node)) return;
    const { structure } = this;
    const { firstPart } = structure.scene.objects[set.object];
    const link = tree.links[node];
    const isLoose = set.holder >= 0;
    if (set.opened && !set.opened.has(node)) return this.add(set, node, nodeShapes(asset, node, isLoose && node === 0));
    if (link >= 0) {
      this.fill(set, asset, node + 1, within);
      this.fill(set, asset, link, within);
    } else if (structure.holders[firstPart + ~link] === set.holder) {
      this.add(set, node, this.overrideOf(firstPart + ~link) ?? leafShapes(asset, node, isLoose && set.isSmall));
    }
  }

  private add(set: ColliderSet, key: number, shapes: readonly Shape[]): void {
    const { pose } = this.structure.scene.objects[set.object];
    const colliders = shapes.flatMap(
      (shape) => this.physics.addCollider(shape, pose, { body: set.body, isRough: set.isJagged }) ?? [],
    );
    for (const collider of colliders) this.owners.set(collider, set);
    const groups = this.solverGroupsOf?.(set);
    if (groups !== undefined) for (const collider of colliders) this.physics.setSolverGroups(collider, groups);
    set.colliders.set(key, colliders);
    set.count += colliders.length;
    this.effort += shapes.reduce((sum, shape) => sum + Effort.collider + Effort.corner * cornersOf(shape), 0);
  }
}

/** Those that Rapier must find a hull for. */
function cornersOf(shape: Shape): number {
  return ('points' in shape ? shape.points.length : 'convex' in shape ? shape.convex.vertices.length : 0) / 3;
}
