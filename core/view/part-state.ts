import { Matrix4 } from 'three';
import { materialOf } from '../looks/looks.ts';
import { POSE_ROW, type Frame } from '../runtime/frame.ts';
import type { Asset } from '../structure/asset.ts';
import { BROKEN, STANDING } from '../structure/holders.ts';
import type { Material } from '../structure/materials.ts';
import type { BakedScene } from '../structure/scene.ts';
import { MarkShader } from './effects/marks/mark-shader.ts';
import { Placements, readPose } from './placements.ts';
import { SkinMaterials } from './skin-materials.ts';
import { TexelSheet } from './texel-sheet.ts';
import { TexelTable } from './texel-table.ts';

const NO_SLOT = -1;
/** Stands in for the ground's height in a level without a ground plane. */
const BOTTOMLESS = -1e9;

interface Island {
  readonly motion: Matrix4;
  /** By object. */
  readonly members: Map<number, { readonly slot: number; parts: number }>;
}

/**
 * Where every part is and how it fares, as frames have told, kept in tables for shaders to read. A part's texel is
 * its slot + 1, its wear and its holder + 1, so that zeros mean intact and a new scene has nothing to upload.
 */
export class PartState {
  readonly sheet = new TexelSheet();
  readonly placements = new Placements(this.sheet);
  private readonly table = new TexelTable(this.sheet);
  /** As `setColors` takes them. */
  private readonly colors = new TexelTable(this.sheet);
  /** Those that read these tables. */
  readonly materials = new SkinMaterials();
  readonly marks = new MarkShader(this.sheet);
  readonly uniforms = {
    tableSheet: this.sheet.uniform,
    partTable: this.table.uniform,
    slotTable: this.placements.table.uniform,
    partColors: this.colors.uniform,
    coloredParts: { value: 0 },
    explode: { value: 0 },
    /** Simulated. */
    seconds: { value: 0 },
    /** In drawing space. */
    groundHeight: { value: 0 },
  };
  scene: BakedScene;
  /** By asset key. */
  readonly users = new Map<string, { readonly asset: Asset; readonly objects: number[] }>();
  hidden: ReadonlySet<number> = new Set();
  highlighted: ReadonlySet<number> = new Set();
  /** Objects that the last frame broke, repaired or moved. */
  readonly changed = new Set<number>();
  /** Those of them that were intact before it, or are intact again. */
  readonly turned = new Set<number>();
  /** For each damaged object, how many of its parts are not standing. */
  private readonly lost = new Map<number, number>();
  private readonly touched = new Set<number>();
  private readonly islands = new Map<number, Island>();

  constructor(scene: BakedScene) {
    this.scene = scene;
  }

  setScene(scene: BakedScene): void {
    this.reset();
    this.changed.clear();
    this.turned.clear();
    this.scene = scene;
    this.users.clear();
    scene.objects.forEach(({ asset }, object) => {
      const users = this.users.get(scene.assetKeys[asset]);
      if (users) users.objects.push(object);
      else this.users.set(scene.assetKeys[asset], { asset: scene.assets[asset], objects: [object] });
    });
    this.table.reserve(scene.partCount);
    this.placements.setScene(scene);
    this.uniforms.groundHeight.value = scene.settings.groundPlane ? -this.placements.origin.y : BOTTOMLESS;
    this.setColors(undefined);
  }

  objectOf(part: number): number {
    const { objects } = this.scene;
    let low = 0;
    for (let high = objects.length - 1; low < high;) {
      const middle = (low + high + 1) >> 1;
      if (objects[middle].firstPart <= part) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /** `row` is the part's number within its asset. */
  locate(part: number): { object: number; firstPart: number; asset: Asset; row: number } {
    const object = this.objectOf(part);
    const { firstPart, asset } = this.scene.objects[object];
    return { object, firstPart, asset: this.scene.assets[asset], row: part - firstPart };
  }

  /** Below 0 is the ground or scenery, which has none. */
  materialOf(part: number): Material | undefined {
    if (part < 0) return undefined;
    const { asset, row } = this.locate(part);
    return materialOf(asset, row);
  }

  holderOf(part: number): number {
    return this.table.values[4 * part + 2] - 1;
  }

  /** Its damage over its strength. */
  wearOf(part: number): number {
    return this.table.values[4 * part + 1];
  }

  /** Some part of it is broken or in an island. */
  isDamaged(object: number): boolean {
    return this.lost.has(object);
  }

  /** How many of its parts are. */
  lostParts(object: number): number {
    return this.lost.get(object) ?? 0;
  }

  /** Asset space to drawing space. Undefined for a part that is gone. */
  matrixOf(part: number, target: Matrix4): Matrix4 | undefined {
    const slot = this.slotOf(part);
    if (slot !== NO_SLOT) return this.placements.matrix(slot, target);
    return this.holderOf(part) === BROKEN ? undefined : this.placements.matrix(this.objectOf(part), target);
  }

  show(frame: Frame): void {
    this.changed.clear();
    this.turned.clear();
    if (frame.reset) this.reset();
    this.uniforms.seconds.value = frame.seconds;
    for (let i = 0; i < frame.parts.length; i++) this.setPart(frame.parts[i], frame.holders[i], frame.wear[i]);
    for (let at = 0; at < frame.islandPoses.length; at += POSE_ROW) {
      const { motion, members } = this.island(frame.islandPoses[at]);
      readPose(frame.islandPoses, at, motion);
      for (const [object, { slot }] of members) {
        this.placements.place(slot, object, motion);
        this.changed.add(object);
      }
    }
  }

  /** Keeps a broken part drawn, as a whole piece of rubble in that slot. */
  carry(part: number, slot: number): void {
    if (this.holderOf(part) === BROKEN) this.write(part, slot, 0, BROKEN);
  }

  drop(part: number, slot: number): void {
    if (this.holderOf(part) === BROKEN && this.slotOf(part) === slot) this.write(part, NO_SLOT, 0, BROKEN);
  }

  preview(object: number, matrix: Matrix4 | undefined): void {
    if (matrix) this.placements.previews.set(object, matrix.clone());
    else this.placements.previews.delete(object);
    this.placements.place(object, object);
    for (const { motion, members } of this.islands.values()) {
      const member = members.get(object);
      if (member) this.placements.place(member.slot, object, motion);
    }
  }

  setColors(rgba: Uint8Array | undefined): void {
    this.uniforms.coloredParts.value = rgba ? rgba.length / 4 : 0;
    if (rgba) this.colors.set(rgba);
  }

  dispose(): void {
    this.sheet.dispose();
    this.marks.dispose();
  }

  private reset(): void {
    for (const part of this.touched) this.table.write(part, 0, 0, 0, 0);
    for (const object of this.lost.keys()) {
      this.changed.add(object);
      this.turned.add(object);
    }
    this.touched.clear();
    this.lost.clear();
    this.islands.clear();
    this.placements.releaseAll();
  }

  private slotOf(part: number): number {
    return this.table.values[4 * part] - 1;
  }

  private write(part: number, slot: number, wear: number, holder: number): void {
    this.table.write(part, slot + 1, wear, holder + 1, 0);
    this.touched.add(part);
  }

  private island(id: number): Island {
    let island = this.islands.get(id);
    if (!island) this.islands.set(id, (island = { motion: new Matrix4(), members: new Map() }));
    return island;
  }

  private setPart(part: number, holder: number, wear: number): void {
    const before = this.holderOf(part);
    let slot = this.slotOf(part);
    if (holder !== before) {
      const object = this.objectOf(part);
      if (before >= 0) this.leave(before, object);
      slot = holder >= 0 ? this.join(holder, object) : NO_SLOT;
      const lost = this.lostParts(object) + Number(before === STANDING) - Number(holder === STANDING);
      if (lost > 0 !== this.lost.has(object)) this.turned.add(object);
      if (lost > 0) this.lost.set(object, lost);
      else this.lost.delete(object);
      this.changed.add(object);
    }
    this.write(part, slot, Math.min(wear, 1), holder);
  }

  private join(id: number, object: number): number {
    const { motion, members } = this.island(id);
    let member = members.get(object);
    if (!member) {
      members.set(object, (member = { slot: this.placements.take(), parts: 0 }));
      this.placements.place(member.slot, object, motion);
    }
    member.parts++;
    return member.slot;
  }

  private leave(id: number, object: number): void {
    const { members } = this.island(id);
    const member = members.get(object);
    if (!member || --member.parts > 0) return;
    this.placements.release(member.slot);
    members.delete(object);
  }
}
