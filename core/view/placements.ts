import { Matrix4, Quaternion, Vector3 } from 'three';
import type { Pose } from '../geometry/pose.ts';
import type { BakedScene } from '../structure/scene.ts';
import type { TexelSheet } from './texel-sheet.ts';
import { TexelTable } from './texel-table.ts';

/** Three rows of a matrix, then whether the object is highlighted. */
export const SLOT_TEXELS = 4;
/** Metres. Within this of the origin a float still resolves a twentieth of a millimetre. */
const ORIGIN_STEP = 512;

const ONE = new Vector3(1, 1, 1);
const position = new Vector3();
const rotation = new Quaternion();
const product = new Matrix4();

function poseMatrix(pose: Pose, target: Matrix4): Matrix4 {
  return target.compose(position.fromArray(pose.position), rotation.fromArray([...pose.rotation]), ONE);
}

/** Of the row of a frame's poses that starts at `at`. */
export function readPose(rows: Float64Array, at: number, target: Matrix4): Matrix4 {
  rotation.set(rows[at + 4], rows[at + 5], rows[at + 6], rows[at + 7]);
  return target.compose(position.fromArray(rows, at + 1), rotation, ONE);
}

/**
 * The matrices that take asset space to drawing space, which is world space less `origin`. They are multiplied out
 * here in double precision, so that a level far from the world's origin does not jitter. The first slots are the
 * objects' own; the rest are lent to islands and rubble.
 */
export class Placements {
  readonly table: TexelTable;
  readonly origin = new Vector3();
  /** For each object that is being dragged, an extra transform in world space. */
  readonly previews = new Map<number, Matrix4>();
  private poses: Pose[] = [];
  private free: number[] = [];
  private used = 0;

  constructor(sheet: TexelSheet) {
    this.table = new TexelTable(sheet);
  }

  setScene({ objects }: BakedScene): void {
    this.poses = objects.map((object) => object.pose);
    this.previews.clear();
    this.releaseAll();
    for (let axis = 0; axis < 3; axis++) {
      const sorted = Float64Array.from(this.poses, (pose) => pose.position[axis]).sort();
      this.origin.setComponent(axis, ORIGIN_STEP * Math.round((sorted[sorted.length >> 1] ?? 0) / ORIGIN_STEP));
    }
    this.table.reserve(SLOT_TEXELS * objects.length);
    for (let object = 0; object < objects.length; object++) this.place(object, object);
  }

  /** Ends the object's preview. */
  setPose(object: number, pose: Pose): void {
    this.poses[object] = pose;
    this.previews.delete(object);
    this.place(object, object);
  }

  take(): number {
    const slot = this.free.pop() ?? this.used++;
    this.table.reserve(SLOT_TEXELS * this.used);
    return slot;
  }

  release(slot: number): void {
    this.free.push(slot);
  }

  releaseAll(): void {
    this.free = [];
    this.used = this.poses.length;
  }

  /** `motion` takes rest space to world space; `local` acts first, in asset space. */
  place(slot: number, object: number, motion?: Matrix4, local?: Matrix4): void {
    poseMatrix(this.poses[object], product);
    if (local) product.multiply(local);
    if (motion) product.premultiply(motion);
    const preview = this.previews.get(object);
    if (preview) product.premultiply(preview);
    const m = product.elements;
    for (let row = 0; row < 3; row++) {
      const offset = m[12 + row] - this.origin.getComponent(row);
      this.table.write(SLOT_TEXELS * slot + row, m[row], m[4 + row], m[8 + row], offset);
    }
  }

  matrix(slot: number, target: Matrix4): Matrix4 {
    target.fromArray(this.table.values, 4 * SLOT_TEXELS * slot).transpose();
    const m = target.elements;
    m[3] = m[7] = m[11] = 0;
    m[15] = 1;
    return target;
  }

  highlight(object: number, highlighted: boolean): void {
    this.table.write(SLOT_TEXELS * object + 3, Number(highlighted), 0, 0, 0);
  }
}
