import { boundsAt, boundsVolume, grow, intersect } from '../../../geometry/bounds.ts';
import type { Convex } from '../../../geometry/convex.ts';
import { fourCorneredPlates } from '../../../geometry/plates.ts';
import type { Pose } from '../../../geometry/pose.ts';
import { memoize } from '../../../memoize.ts';
import type { Body } from '../../../physics/body.ts';
import type { Layer, Physics } from '../../../physics/physics.ts';
import type { Shape } from '../../../physics/shapes.ts';
import { partTree } from '../../../structure/asset-trees.ts';
import type { Asset } from '../../../structure/asset.ts';
import { hullsOfPart } from '../../../structure/parts.ts';
import type { Structure } from '../../../structure/structure.ts';
import type { Side } from '../../state/port.ts';

/**
 * The colliders of the parts of one object that one holder has. A node of the part tree whose box lies inside the
 * intact solid, and which no missing part reaches into, is one box: so an intact object is one collider, and a hole
 * adds a few for each halving of the distance to it. Plain data, so that a checkpoint can copy it.
 */
export interface ColliderSet {
  readonly object: number;
  readonly holder: number;
  /** Nodes that a missing or reshaped part reaches into. Absent where the set has only leaves. */
  readonly opened?: Set<number>;
  readonly colliders: Map<number, number[]>;
}

/** With no more parts than this, merging would save less than it costs. */
const FEW_PARTS = 24;
const ROUNDING = 1e-6;

const layoutOf = memoize((asset: Asset) => {
  const { boxes, links } = partTree(asset);
  const solids = Array.from({ length: asset.solids.length / 6 }, (_, row) => boundsAt(asset.solids, row));
  const leaves = new Int32Array(asset.parts.count);
  const solid = new Uint8Array(links.length);
  links.forEach((link, node) => {
    if (link < 0) leaves[~link] = node;
    if (!solid[node]) {
      const box = boundsAt(boxes, node);
      const filled = solids.reduce((sum, each) => sum + boundsVolume(intersect(each, box)), 0);
      solid[node] = Number(filled > boundsVolume(box) * (1 - ROUNDING));
    }
    if (link >= 0 && solid[node]) solid[node + 1] = solid[link] = 1;
  });
  return { leaves, solid };
});

/** Makes and mends sets in one physics world. */
export class PartColliders {
  owners = new Map<number, Side>();
  private readonly structure: Structure;
  private readonly physics: Physics;
  /** In place of a part's hulls, in asset space. */
  private readonly overrideOf: (part: number) => readonly Shape[] | undefined;

  private readonly holds: (holder: number, part: number) => boolean;

  constructor(
    structure: Structure,
    physics: Physics,
    overrideOf: PartColliders['overrideOf'] = () => undefined,
    holds: PartColliders['holds'] = (holder, part) => structure.holders[part] === holder,
  ) {
    this.holds = holds;
    this.structure = structure;
    this.physics = physics;
    this.overrideOf = overrideOf;
  }

  /** `members` are the object's parts that the holder has. */
  create(object: number, holder: number, members: readonly number[], body?: Body): ColliderSet {
    const { structure } = this;
    const asset = structure.assetOfObject(object);
    if (members.length <= FEW_PARTS && members.length < asset.parts.count) {
      const set: ColliderSet = { object, holder, colliders: new Map() };
      for (const part of members) this.fill(set, layoutOf(asset).leaves[structure.rowOf(part)], body);
      return set;
    }
    const set: ColliderSet = { object, holder, opened: new Set(), colliders: new Map() };
    const { firstPart } = structure.scene.objects[object];
    for (let part = firstPart; part < firstPart + asset.parts.count; part++) {
      if (!this.holds(holder, part) || this.overrideOf(part)) this.open(set, part, []);
    }
    if (asset.parts.count > 0) this.fill(set, 0, body);
    return set;
  }

  /** After these parts have left the holder, or changed shape. */
  update(set: ColliderSet, parts: readonly number[], body?: Body): void {
    const cleared: number[] = [];
    for (const part of parts) this.open(set, part, cleared);
    for (const node of cleared) this.fill(set, node, body);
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

  private open(set: ColliderSet, part: number, cleared: number[]): void {
    const { structure } = this;
    const asset = structure.assetOf(part);
    const { opened } = set;
    const leaf = layoutOf(asset).leaves[structure.rowOf(part)];
    const tree = partTree(asset);
    const box = grow(structure.boxOf(part), -ROUNDING);
    const visit = (node: number): void => {
      if (!tree.touches(node, box)) return;
      if (!opened!.has(node)) {
        opened!.add(node);
        if (layoutOf(asset).solid[node] && !(tree.links[node] < 0 && this.isBox(asset, node)) && this.clear(set, node))
          cleared.push(node);
      }
      if (tree.links[node] < 0) return;
      visit(node + 1);
      visit(tree.links[node]);
    };
    if (opened) visit(0);
    if (this.clear(set, leaf)) cleared.push(leaf);
  }

  private clear(set: ColliderSet, node: number): boolean {
    for (const collider of set.colliders.get(node) ?? []) {
      this.physics.removeCollider(collider);
      this.owners.delete(collider);
    }
    return set.colliders.delete(node);
  }

  private fill(set: ColliderSet, node: number, body: Body | undefined): void {
    const { structure } = this;
    const { pose, firstPart } = structure.scene.objects[set.object];
    const asset = structure.assetOfObject(set.object);
    const { boxes, links } = partTree(asset);
    const link = links[node];
    const merged = set.opened && !set.opened.has(node) && layoutOf(asset).solid[node] === 1;
    if (!merged && link >= 0) {
      this.fill(set, node + 1, body);
      this.fill(set, link, body);
      return;
    }
    if (!merged && !this.holds(set.holder, firstPart + ~link)) return;
    const override = merged ? undefined : this.overrideOf(firstPart + ~link);
    const shapes =
      override ??
      (merged || this.isBox(asset, node)
        ? [{ box: boundsAt(boxes, node) }]
        : this.hullsOf(asset, ~link, set).map((convex) => ({ convex })));
    const colliders = shapes.flatMap(
      (shape) => this.physics.addCollider(shape, pose, { body, reports: body !== undefined }) ?? [],
    );
    for (const collider of colliders) this.owners.set(collider, set);
    set.colliders.set(node, colliders);
  }

  /** A body of few parts may have to rest on one face alone. */
  private hullsOf(asset: Asset, row: number, set: ColliderSet): Convex[] {
    const hulls = hullsOfPart(asset, row);
    return set.opened || set.holder < 0 ? hulls : hulls.flatMap(fourCorneredPlates);
  }

  /** Whether a leaf's part fills its own box. */
  private isBox(asset: Asset, leaf: number): boolean {
    const { boxes, links } = partTree(asset);
    return !asset.partModel && asset.parts.volumes[~links[leaf]] > boundsVolume(boundsAt(boxes, leaf)) * (1 - ROUNDING);
  }
}
