import { boundsAt, poseBounds, type Bounds } from '../geometry/bounds.ts';
import { movePatch, patchAt, type Patch } from '../geometry/patch.ts';
import { movePoint } from '../geometry/pose.ts';
import type { Vec3 } from '../geometry/vector.ts';
import { groupBy } from '../group-by.ts';
import type { Asset } from './asset.ts';
import { GROUND, type Bonds } from './bonds.ts';
import { DirtySet } from './dirty-set.ts';
import { BROKEN, STANDING } from './holders.ts';
import type { Material } from './materials.ts';
import { Trait } from './parts.ts';
import type { BakedScene } from './scene.ts';

/**
 * The support graph of a scene and its state. Bonds are numbered through the scene as parts are, object after object,
 * with the outer bonds last. It holds only indices and state; shapes stay in the shared assets.
 */
export class Structure {
  readonly scene: BakedScene;
  readonly partCount: number;
  readonly bondCount: number;

  /** For each part. */
  readonly objectOf: Int32Array;
  readonly traits: Uint8Array;
  readonly bedrock: Uint8Array;
  readonly holders: Int32Array;
  /** In joules. */
  readonly damage: Float64Array;

  /** For each bond. `bondB` may be `GROUND`. */
  readonly bondA: Int32Array;
  readonly bondB: Int32Array;
  readonly bondKinds: Uint8Array;
  /** Every bond of a broken part is cut, and so is every bond between two holders. */
  readonly cut: Uint8Array;

  /** A part's bonds are `bondsOfParts[bondStarts[part]]` up to `bondStarts[part + 1]`, cut ones included. */
  readonly bondStarts: Int32Array;
  readonly bondsOfParts: Int32Array;

  /** For each object: how many of its parts are standing, how many are unbroken, and its first bond. The last entry is the first outer bond. */
  readonly standingCounts: Int32Array;
  readonly intactCounts: Int32Array;
  readonly firstBonds: Int32Array;

  /** For the stress solver to drain: parts whose holder has changed, or one of whose bonds was cut or mended. */
  readonly changes: DirtySet;
  private watchers: DirtySet[] = [];

  constructor(scene: BakedScene) {
    const { objects, assets, partCount, outerBonds } = scene;
    this.scene = scene;
    this.partCount = partCount;
    this.firstBonds = new Int32Array(objects.length + 1);
    objects.forEach((object, index) => {
      this.firstBonds[index + 1] = this.firstBonds[index] + assets[object.asset].bonds.count;
    });
    this.bondCount = this.firstBonds[objects.length] + outerBonds.count;

    this.objectOf = new Int32Array(partCount);
    this.traits = new Uint8Array(partCount);
    this.bedrock = new Uint8Array(partCount);
    this.holders = new Int32Array(partCount).fill(STANDING);
    this.damage = new Float64Array(partCount);
    this.bondA = new Int32Array(this.bondCount);
    this.bondB = new Int32Array(this.bondCount);
    this.bondKinds = new Uint8Array(this.bondCount);
    this.cut = new Uint8Array(this.bondCount);
    this.standingCounts = Int32Array.from(objects, (object) => assets[object.asset].parts.count);
    this.intactCounts = this.standingCounts.slice();
    this.changes = new DirtySet(partCount);

    objects.forEach(({ asset, firstPart, prop }, index) => {
      const { parts, bonds } = assets[asset];
      this.objectOf.fill(index, firstPart, firstPart + parts.count);
      this.traits.set(prop ? parts.traits.map((traits) => traits | Trait.prop) : parts.traits, firstPart);
      this.addBonds(bonds, this.firstBonds[index], firstPart);
    });
    this.addBonds(outerBonds, this.firstBonds[objects.length], 0);
    for (const part of scene.bedrock) this.bedrock[part] = 1;

    this.bondStarts = new Int32Array(partCount + 1);
    for (const ends of [this.bondA, this.bondB]) for (const part of ends) if (part !== GROUND) this.bondStarts[part]++;
    for (let part = 1; part <= partCount; part++) this.bondStarts[part] += this.bondStarts[part - 1];
    this.bondsOfParts = new Int32Array(this.bondStarts[partCount]);
    for (let bond = this.bondCount - 1; bond >= 0; bond--) {
      this.bondsOfParts[--this.bondStarts[this.bondA[bond]]] = bond;
      if (this.bondB[bond] !== GROUND) this.bondsOfParts[--this.bondStarts[this.bondB[bond]]] = bond;
    }
  }

  /** A set that gathers every part whose holder, damage or bonds change from now on. */
  watch(): DirtySet {
    const watcher = new DirtySet(this.partCount);
    this.watchers.push(watcher);
    return watcher;
  }

  unwatch(watcher: DirtySet): void {
    this.watchers = this.watchers.filter((each) => each !== watcher);
  }

  setHolder(part: number, holder: number): void {
    const before = this.holders[part];
    if (before === holder) return;
    this.standingCounts[this.objectOf[part]] += Number(holder === STANDING) - Number(before === STANDING);
    this.intactCounts[this.objectOf[part]] += Number(before === BROKEN) - Number(holder === BROKEN);
    this.holders[part] = holder;
    this.changes.add(part);
    this.notify(part);
  }

  setDamage(part: number, joules: number): void {
    if (this.damage[part] === joules) return;
    this.damage[part] = joules;
    this.notify(part);
  }

  setCut(bond: number, cut: boolean): void {
    if (this.cut[bond] === Number(cut)) return;
    this.cut[bond] = Number(cut);
    this.changes.add(this.bondA[bond]);
    this.notify(this.bondA[bond]);
    if (this.bondB[bond] !== GROUND) this.changes.add(this.bondB[bond]);
  }

  isBroken(part: number): boolean {
    return this.holders[part] === BROKEN;
  }

  isUnbreakable(part: number): boolean {
    return this.bedrock[part] === 1 || this.scene.objects[this.objectOf[part]].unbreakable;
  }

  /** Cut ones included. */
  bondsOf(part: number): Int32Array {
    return this.bondsOfParts.subarray(this.bondStarts[part], this.bondStarts[part + 1]);
  }

  /** The other end: a part or `GROUND`. */
  across(bond: number, part: number): number {
    return this.bondA[bond] === part ? this.bondB[bond] : this.bondA[bond];
  }

  assetOfObject(object: number): Asset {
    return this.scene.assets[this.scene.objects[object].asset];
  }

  assetOf(part: number): Asset {
    return this.assetOfObject(this.objectOf[part]);
  }

  /** The part's row in its asset. */
  rowOf(part: number): number {
    return part - this.scene.objects[this.objectOf[part]].firstPart;
  }

  partsOf(object: number): number[] {
    const { firstPart } = this.scene.objects[object];
    const parts: number[] = [];
    for (let row = 0, { count } = this.assetOfObject(object).parts; row < count; row++) parts.push(firstPart + row);
    return parts;
  }

  roleOf(part: number): number {
    return this.assetOf(part).parts.roles[this.rowOf(part)];
  }

  massOf(part: number): number {
    return this.assetOf(part).parts.masses[this.rowOf(part)];
  }

  volumeOf(part: number): number {
    return this.assetOf(part).parts.volumes[this.rowOf(part)];
  }

  /** In joules; Infinity for an unbreakable part. */
  strengthOf(part: number): number {
    if (this.isUnbreakable(part)) return Infinity;
    return this.assetOf(part).parts.strengths[this.rowOf(part)] * this.scene.objects[this.objectOf[part]].toughness;
  }

  /** The joules that it can still take. */
  strengthLeft(part: number): number {
    return this.strengthOf(part) - this.damage[part];
  }

  materialOf(part: number): Material {
    const asset = this.assetOf(part);
    return asset.materials[asset.parts.materials[this.rowOf(part)]];
  }

  /** In rest space. */
  centroidOf(part: number): Vec3 {
    const { pose, asset, firstPart } = this.scene.objects[this.objectOf[part]];
    const { centroids } = this.scene.assets[asset].parts;
    const at = 3 * (part - firstPart);
    return movePoint(pose, centroids[at], centroids[at + 1], centroids[at + 2]);
  }

  /** In asset space. */
  boxOf(part: number): Bounds {
    return boundsAt(this.assetOf(part).parts.bounds, this.rowOf(part));
  }

  /** Around parts of one object, in asset space. */
  // prettier-ignore
  boxOfParts(parts: ArrayLike<number>, from = 0, to = parts.length): Bounds {
    const { bounds } = this.assetOf(parts[from]).parts;
    const firstPart = parts[from] - this.rowOf(parts[from]);
    let x0 = Infinity, y0 = Infinity, z0 = Infinity, x1 = -Infinity, y1 = -Infinity, z1 = -Infinity;
    for (let i = from; i < to; i++) {
      const at = 6 * (parts[i] - firstPart);
      x0 = Math.min(x0, bounds[at]); y0 = Math.min(y0, bounds[at + 1]); z0 = Math.min(z0, bounds[at + 2]);
      x1 = Math.max(x1, bounds[at + 3]); y1 = Math.max(y1, bounds[at + 4]); z1 = Math.max(z1, bounds[at + 5]);
    }
    return { min: [x0, y0, z0], max: [x1, y1, z1] };
  }

  groupByObject(parts: readonly number[]): Map<number, number[]> {
    return groupBy(parts, (part) => this.objectOf[part]);
  }

  /** In rest space. */
  boundsOf(part: number): Bounds {
    return poseBounds(this.scene.objects[this.objectOf[part]].pose, this.boxOf(part));
  }

  /** Whether the bond is between two objects, or an object and the ground. */
  isOuterBond(bond: number): boolean {
    return bond >= this.firstBonds[this.scene.objects.length];
  }

  /** In rest space. */
  patchOf(bond: number): Patch {
    const patch = patchAt(this.tableOf(bond), this.bondRowOf(bond));
    return this.isOuterBond(bond) ? patch : movePatch(patch, this.scene.objects[this.objectOf[this.bondA[bond]]].pose);
  }

  bondAreaOf(bond: number): number {
    return this.tableOf(bond).areas[this.bondRowOf(bond)];
  }

  /** In Pa: the weaker material's, times the bond's own strength. */
  bondLimit(bond: number, mode: 'compression' | 'tension' | 'shear'): number {
    const b = this.bondB[bond];
    const weaker = Math.min(
      this.materialOf(this.bondA[bond])[mode],
      b === GROUND ? Infinity : this.materialOf(b)[mode],
    );
    return weaker * this.tableOf(bond).strengths[this.bondRowOf(bond)];
  }

  /** The table that holds the bond, in asset space or, for an outer bond, in rest space. */
  tableOf(bond: number): Bonds {
    return this.isOuterBond(bond) ? this.scene.outerBonds : this.assetOf(this.bondA[bond]).bonds;
  }

  bondRowOf(bond: number): number {
    return bond - this.firstBonds[this.isOuterBond(bond) ? this.scene.objects.length : this.objectOf[this.bondA[bond]]];
  }

  private addBonds(bonds: Bonds, firstBond: number, firstPart: number): void {
    this.bondKinds.set(bonds.kinds, firstBond);
    for (let row = 0; row < bonds.count; row++) {
      this.bondA[firstBond + row] = firstPart + bonds.a[row];
      this.bondB[firstBond + row] = bonds.b[row] === GROUND ? GROUND : firstPart + bonds.b[row];
    }
  }

  private notify(part: number): void {
    for (let i = 0; i < this.watchers.length; i++) this.watchers[i].add(part);
  }
}
