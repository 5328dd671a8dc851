import { Euler, OrthographicCamera, PerspectiveCamera, Quaternion, Vector3 } from 'three';
import {
  add,
  addScaled,
  boundsCenter,
  boundsCorners,
  clamp,
  dot,
  lerp,
  normalize,
  scale,
  subtract,
  type Bounds,
  type Vec3,
} from '../../core/authoring.ts';
import { editorStore } from '../state/store.ts';
import type { Ray } from './ray.ts';

/** CSS pixels from the top left of the viewport. */
export interface Pixel {
  readonly x: number;
  readonly y: number;
}

/** The camera looks at `target` from `distance` away. Angles are in radians; a negative pitch looks down. */
export interface Outlook {
  readonly target: Vec3;
  readonly distance: number;
  readonly yaw: number;
  readonly pitch: number;
  readonly orthographic: boolean;
  /** It was made orthographic by looking along an axis, and stops being so when it turns. */
  readonly squaredUp?: boolean;
}

export const HOME_OUTLOOK: Outlook = { target: [0, 1, 0], distance: 14, yaw: 0.55, pitch: -0.36, orthographic: false };

const FIELD_OF_VIEW = 45;
const HALF_HEIGHT_AT_ONE_METRE = Math.tan((FIELD_OF_VIEW * Math.PI) / 360);
const NEAREST = 0.05;
const FARTHEST = 50_000;
/** The share of the view that a framed box fills. */
const FRAMED_SHARE = 0.78;

export const useProjection = editorStore({ orthographic: false });

function turnOf({ yaw, pitch }: Outlook): Quaternion {
  return new Quaternion().setFromEuler(new Euler(pitch, yaw, 0, 'YXZ'));
}

function turned(vector: Vec3, turn: Quaternion): Vec3 {
  return new Vector3(...vector).applyQuaternion(turn).toArray();
}

/** The editor's camera, with the ways of moving it and the mapping between the world and pixels. */
export class CameraRig {
  outlook = HOME_OUTLOOK;
  /** Of one pane. Pixels count from its corner. */
  width = 1;
  height = 1;
  /** How many pictures share the viewport, side by side. */
  panes = 1;
  #enabled = true;
  readonly #perspective = new PerspectiveCamera(FIELD_OF_VIEW);
  readonly #orthographic = new OrthographicCamera();
  readonly #listeners = new Set<() => void>();

  constructor() {
    // React Three Fiber would otherwise refit them to the canvas in its own way.
    for (const camera of [this.#perspective, this.#orthographic]) Object.assign(camera, { manual: true });
    this.set({});
  }

  get camera(): PerspectiveCamera | OrthographicCamera {
    return this.outlook.orthographic && this.#enabled ? this.#orthographic : this.#perspective;
  }

  /** While false, the camera is a perspective one that somebody else moves. It comes back to where it was. */
  get enabled(): boolean {
    return this.#enabled;
  }

  set enabled(enabled: boolean) {
    this.#enabled = enabled;
    this.set({});
  }

  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  set(changes: Partial<Outlook>): void {
    this.outlook = { ...this.outlook, ...changes };
    const { camera } = this;
    const { target, distance, orthographic } = this.outlook;
    const aspect = this.width / this.height;
    const reach = Math.max(2000, 20 * distance);
    if (this.#enabled) {
      camera.quaternion.copy(turnOf(this.outlook));
      camera.position.set(...addScaled(target, this.forward, -distance));
    }
    if (camera instanceof PerspectiveCamera) {
      Object.assign(camera, { aspect, near: this.#enabled ? clamp(distance / 200, 0.01, 50) : NEAREST, far: reach });
      if (this.#enabled) camera.fov = FIELD_OF_VIEW;
    } else {
      const top = distance * HALF_HEIGHT_AT_ONE_METRE;
      Object.assign(camera, { top, bottom: -top, right: top * aspect, left: -top * aspect, near: -reach, far: reach });
    }
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    if (useProjection.getState().orthographic !== orthographic) useProjection.setState({ orthographic });
    for (const listener of this.#listeners) listener();
  }

  resize(width: number, height: number): void {
    this.width = Math.max(width, 1) / this.panes;
    this.height = Math.max(height, 1);
    this.set({});
  }

  split(panes: number): void {
    const width = this.width * this.panes;
    this.panes = panes;
    this.resize(width, this.height);
  }

  /** Of the last pane, which shows the level. */
  get left(): number {
    return (this.panes - 1) * this.width;
  }

  get forward(): Vec3 {
    return turned([0, 0, -1], this.camera.quaternion);
  }

  get right(): Vec3 {
    return turned([1, 0, 0], this.camera.quaternion);
  }

  get up(): Vec3 {
    return turned([0, 1, 0], this.camera.quaternion);
  }

  get eye(): Vec3 {
    return this.camera.position.toArray();
  }

  get center(): Pixel {
    return { x: this.width / 2, y: this.height / 2 };
  }

  /** How far in front of the near plane a point is. */
  clearance(point: Vec3): number {
    const view = this.camera.matrixWorldInverse.elements;
    return -(view[2] * point[0] + view[6] * point[1] + view[10] * point[2] + view[14]) - this.camera.near;
  }

  /** Meaningful only for a point with some `clearance`. */
  project(point: Vec3): Pixel {
    const { x, y } = new Vector3(...point).project(this.camera);
    return { x: ((x + 1) * this.width) / 2, y: ((1 - y) * this.height) / 2 };
  }

  rayThrough({ x, y }: Pixel): Ray {
    const onNearPlane = new Vector3((2 * x) / this.width - 1, 1 - (2 * y) / this.height, -1).unproject(this.camera);
    const point = onNearPlane.toArray();
    return this.camera === this.#perspective
      ? { origin: this.eye, direction: normalize(subtract(point, this.eye)) }
      : { origin: point, direction: this.forward };
  }

  /** The direction in which the camera sees a point. */
  sightTo(point: Vec3): Vec3 {
    return this.camera === this.#perspective ? normalize(subtract(point, this.eye)) : this.forward;
  }

  metresPerPixel(point: Vec3): number {
    const depth = this.camera === this.#perspective ? this.clearance(point) + this.camera.near : this.outlook.distance;
    return (2 * HALF_HEIGHT_AT_ONE_METRE * Math.max(depth, NEAREST)) / this.height;
  }

  /** Swings round `pivot`, which keeps its place on the screen. */
  orbit(yaw: number, pitch: number, pivot: Vec3 = this.outlook.target): void {
    const before = this.outlook;
    const after = { ...before, yaw: before.yaw + yaw, pitch: clamp(before.pitch + pitch, -Math.PI / 2, Math.PI / 2) };
    const swing = turnOf(after).multiply(turnOf(before).invert());
    const target = add(pivot, turned(subtract(before.target, pivot), swing));
    this.set({ ...after, target, orthographic: before.orthographic && !before.squaredUp, squaredUp: false });
  }

  /** Drags `grabbed` by that many pixels. */
  pan(x: number, y: number, grabbed: Vec3 = this.outlook.target): void {
    const step = this.metresPerPixel(grabbed);
    this.move(addScaled(scale(this.right, -x * step), this.up, y * step));
  }

  move(offset: Vec3): void {
    this.set({ target: add(this.outlook.target, offset) });
  }

  /** Multiplies the distance to `point`, which keeps its place on the screen. */
  zoom(factor: number, point: Vec3 = this.outlook.target): void {
    const { target, distance, orthographic } = this.outlook;
    // The target comes to the depth of the point, so that zooming never stalls short of a thing or shoots through it.
    const depth = orthographic ? distance : Math.max(dot(subtract(point, this.eye), this.forward), NEAREST);
    const next = clamp(depth * factor, NEAREST, FARTHEST);
    this.set({ target: lerp(point, addScaled(target, this.forward, depth - distance), next / depth), distance: next });
  }

  /** Looks at the middle of the bounds, from just far enough to see the contents. */
  frame(bounds: Bounds, contents: readonly Bounds[] = [bounds]): void {
    const target = boundsCenter(bounds);
    const { right, up, forward } = this;
    const slope = HALF_HEIGHT_AT_ONE_METRE * FRAMED_SHARE;
    const needs = contents.flatMap(boundsCorners).map((corner) => {
      const offset = subtract(corner, target);
      const across = Math.max(Math.abs(dot(offset, up)), (Math.abs(dot(offset, right)) * this.height) / this.width);
      return across / slope - (this.outlook.orthographic ? 0 : dot(offset, forward));
    });
    this.set({
      target,
      distance: clamp(
        needs.reduce((a, b) => Math.max(a, b)),
        0.5,
        FARTHEST,
      ),
    });
  }

  /** An orthographic view from the side that `side`, a world axis, points to. */
  lookFrom([x, y, z]: Vec3): void {
    const { orthographic, squaredUp } = this.outlook;
    const yaw = y ? 0 : Math.atan2(x, z);
    this.set({ yaw, pitch: (-y * Math.PI) / 2, orthographic: true, squaredUp: squaredUp || !orthographic });
  }
}

export const rig = new CameraRig();
