import { poseConvex } from '../geometry/convex.ts';
import { flipPatch, movePatch } from '../geometry/patch.ts';
import { composePoses, conjugate, invertPose, rotate, type Pose } from '../geometry/pose.ts';
import { DOWN } from '../geometry/vector.ts';
import type { ResolvedLevel } from '../level/level.ts';
import { assetBounds } from '../structure/asset-trees.ts';
import type { Asset } from '../structure/asset.ts';
import { BondKind, GROUND, type BondDraft } from '../structure/bonds.ts';
import { Trait } from '../structure/parts.ts';
import type { BakedScene } from '../structure/scene.ts';
import { anchorVolume } from './anchors.ts';
import type { BakeCache } from './bake-cache.ts';
import { contactsAcrossGap, contactsToGround } from './gap-welds.ts';
import { KeptApart } from './kept-apart.ts';
import {
  buriedContacts,
  contactsBetween,
  groundContacts,
  sceneryContacts,
  tokenContact,
  type Contact,
} from './object-contacts.ts';
import type { Pace } from './pacer.ts';
import { Neighbours } from './pile-ups.ts';
import { placedWelds } from './placed-welds.ts';

/** A contact bears weight where its normal is this near to upright. */
const UPRIGHT = 0.5;

/** The bonds between objects and to the ground, in rest space. */
export async function findOuterBonds(
  scene: BakedScene,
  level: ResolvedLevel,
  cache: BakeCache,
  pace: Pace,
): Promise<BondDraft[]> {
  const { objects } = scene;
  const bonder = new Bonder(scene, cache);
  const welds = placedWelds(scene, level);
  const apart = new KeptApart(scene, level);
  const neighbours = new Neighbours(scene);
  for (let a = 0; a < objects.length; a++) {
    await pace(a / objects.length);
    if (level.autoAnchor && level.settings.groundPlane && !apart.isOffGround(a)) bonder.standOnPlane(a);
    for (const b of neighbours.later[a]) {
      neighbours.checkBonds(bonder.outerBonds.length, a);
      const weld = welds.between(a, b);
      if (weld?.strength === 0 || apart.areStrangers(a, b) || (!weld && apart.areHinged(a, b))) continue;
      const before = bonder.outerBonds.length;
      if (weld || level.autoWeld) bonder.join(a, b, weld?.strength);
      if (weld || (level.autoAnchor && !apart.isOffGround(a))) bonder.standOnScenery(a, b, weld?.strength);
      if (weld || (level.autoAnchor && !apart.isOffGround(b))) bonder.standOnScenery(b, a, weld?.strength);
      if (weld && bonder.outerBonds.length > before) weld.touches = true;
    }
  }
  for (const { nearest, anchor, strength } of welds.acrossGaps()) {
    if (anchor ? apart.isProp(nearest[0]) : apart.areStrangers(...nearest)) continue;
    if (!anchor) bonder.bridge(nearest[0], nearest[1], strength);
    else {
      const volume = poseConvex(anchorVolume(anchor), invertPose(objects[nearest[0]].pose));
      bonder.add(nearest[0], nearest[0], contactsToGround(bonder.assetOf(nearest[0]), volume), strength);
    }
  }
  bonder.propCrumbling();
  return bonder.outerBonds;
}

/** Turns the contacts of assets, which are cached, into the outer bonds of placed objects. */
class Bonder {
  readonly outerBonds: BondDraft[] = [];
  private readonly scene: BakedScene;
  private readonly cache: BakeCache;
  /** Objects that some bond may hold up. */
  private readonly held = new Set<number>();

  constructor(scene: BakedScene, cache: BakeCache) {
    this.scene = scene;
    this.cache = cache;
  }

  assetOf(object: number): Asset {
    return this.scene.assets[this.scene.objects[object].asset];
  }

  standOnPlane(object: number): void {
    const { pose, bounds } = this.scene.objects[object];
    const asset = this.assetOf(object);
    if (asset.parts.count === 0 || bounds.min[1] > 2 * asset.reach) return;
    const lifted: Pose = { position: [0, pose.position[1], 0], rotation: pose.rotation };
    this.add(
      object,
      object,
      this.cached('plane', [object], lifted, () => groundContacts(asset, lifted)),
    );
  }

  standOnScenery(object: number, other: number, strength?: number): void {
    const [asset, ground] = [this.assetOf(object), this.assetOf(other)];
    const { scenery, heightField } = ground;
    if (!scenery || asset.parts.count === 0) return;
    const pose = this.relativePose(object, other);
    const contacts = this.cached('scenery', [object, other], pose, () => {
      const touching = sceneryContacts(asset, scenery, assetBounds(ground), pose);
      return heightField ? touching.concat(buriedContacts(asset, heightField, pose, touching)) : touching;
    });
    this.add(object, other, contacts, strength);
  }

  /** `strength` is that of a placed weld, which holds in every direction whatever the parts are. */
  join(first: number, second: number, strength?: number): void {
    // The patch is the surface of b within reach of a, so the one that reaches farther is a.
    const [a, b] = this.assetOf(second).reach > this.assetOf(first).reach ? [second, first] : [first, second];
    const [assetA, assetB] = [this.assetOf(a), this.assetOf(b)];
    if (assetA.parts.count === 0 || assetB.parts.count === 0) return;
    const pose = this.relativePose(a, b);
    const contacts = this.cached('parts', [a, b], pose, () => contactsBetween(assetA, assetB, pose, assetA.reach));
    for (const contact of contacts) {
      const traits = assetA.parts.traits[contact.a] | assetB.parts.traits[contact.b];
      const rise = rotate(this.scene.objects[a].pose.rotation, contact.patch.normal)[1];
      if (strength !== undefined || !(traits & (Trait.stacked | Trait.crumbling))) this.add(a, b, [contact], strength);
      else if (Math.abs(rise) > UPRIGHT) this.addBearing(a, b, contact, rise < 0);
    }
  }

  bridge(first: number, second: number, strength: number): void {
    const [a, b] = this.assetOf(first).parts.count > 0 ? [first, second] : [second, first];
    const pose = this.relativePose(a, b);
    this.add(
      a,
      b,
      this.cached('gap', [a, b], pose, () => contactsAcrossGap(this.assetOf(a), this.assetOf(b), pose)),
      strength,
    );
  }

  /** An object of crumbling parts that nothing holds would break up on the first tick, so its lowest parts are grounded. */
  propCrumbling(): void {
    const bedrock = new Set(this.scene.bedrock);
    this.scene.objects.forEach(({ pose, bounds, firstPart }, object) => {
      const asset = this.assetOf(object);
      if (!(asset.parts.traits[0] & Trait.crumbling) || this.held.has(object) || asset.bonds.b.includes(GROUND)) return;
      if (asset.parts.traits.some((_, row) => bedrock.has(firstPart + row))) return;
      const lowered: Pose = { position: [0, pose.position[1] - bounds.min[1], 0], rotation: pose.rotation };
      const contacts = groundContacts(asset, lowered);
      const down = rotate(conjugate(pose.rotation), DOWN);
      this.add(object, object, contacts.length > 0 ? contacts : [tokenContact(asset, 0, GROUND, down)]);
    });
  }

  add(a: number, b: number, contacts: readonly Contact[], strength?: number): void {
    for (const contact of contacts) {
      this.outerBonds.push({ ...this.place(a, b, contact), kind: BondKind.weld, strength });
      this.held.add(a);
      if (contact.b !== GROUND) this.held.add(b);
    }
  }

  private addBearing(a: number, b: number, contact: Contact, aOnTop: boolean): void {
    const placed = this.place(a, b, contact);
    const upperFirst = aOnTop ? placed : { a: placed.b, b: placed.a, patch: flipPatch(placed.patch) };
    this.outerBonds.push({ ...upperFirst, kind: BondKind.bearing });
    this.held.add(aOnTop ? a : b);
  }

  private place(a: number, b: number, contact: Contact): Contact {
    const { objects } = this.scene;
    return {
      a: objects[a].firstPart + contact.a,
      b: contact.b === GROUND ? GROUND : objects[b].firstPart + contact.b,
      patch: movePatch(contact.patch, objects[a].pose),
    };
  }

  private relativePose(a: number, b: number): Pose {
    return composePoses(invertPose(this.scene.objects[a].pose), this.scene.objects[b].pose);
  }

  private cached(sort: string, objects: readonly number[], pose: Pose, find: () => Contact[]): readonly Contact[] {
    const assets = objects.map((object) => this.scene.assetKeys[this.scene.objects[object].asset]);
    return this.cache.contacts.obtain([sort, assets, pose.position, pose.rotation].join(), find);
  }
}
