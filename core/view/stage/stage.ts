import {
  ACESFilmicToneMapping,
  Box3,
  Fog,
  Group,
  LOD,
  PCFShadowMap,
  Vector3,
  type Camera,
  type PerspectiveCamera,
  type Scene,
  type WebGLRenderer,
} from 'three';
import { boundsAround, isEmptyBounds, type Bounds } from '../../geometry/bounds.ts';
import { ZERO } from '../../geometry/vector.ts';
import { requireWebGL } from '../override-pass.ts';
import { Ground } from './ground.ts';
import { skyLight } from './sky-light.ts';
import { HAZE, Sky } from './sky.ts';
import { Sun } from './sun.ts';

const eye = new Vector3();
const forward = new Vector3();
const size = new Vector3();

/** Daylight for a level: sky, sun, soft shadows, haze and ground. Nothing in it is downloaded. */
export class Stage extends Group {
  /** Hide it for a level that brings its own terrain. */
  readonly ground = new Ground();
  readonly sky = new Sky();
  readonly sun = new Sun();
  private readonly light = skyLight();
  private readonly haze = new Fog(HAZE);
  private readonly level = new Box3();

  constructor() {
    super();
    this.name = 'Stage';
    // The one thing that three.js shows the camera to before it draws shadows is a level of detail.
    const lookout = new LOD();
    lookout.update = (camera) => this.follow(camera);
    this.add(lookout, this.sky, this.ground, this.sun, this.sun.target);
    this.fit(boundsAround(ZERO, 5));
  }

  /** Tells it where the level is, so that shadows are as sharp as they can be. */
  fit(bounds: Bounds): void {
    if (isEmptyBounds(bounds)) return this.fit(boundsAround(ZERO, 5));
    this.level.min.fromArray(bounds.min);
    this.level.max.fromArray(bounds.max);
    // What is tall may topple.
    const height = this.level.getSize(size).y;
    this.level.expandByVector(size.set(0.4 * height, 0, 0.4 * height));
  }

  /** Turns on shadows and tone mapping, and gives the scene the sky's light and haze. */
  prepareRenderer(renderer: WebGLRenderer, scene: Scene): void {
    requireWebGL(renderer);
    renderer.shadowMap.enabled = true;
    renderer.shadowMap.type = PCFShadowMap;
    renderer.toneMapping = ACESFilmicToneMapping;
    renderer.toneMappingExposure = 0.9;
    scene.environment = this.light;
    scene.environmentIntensity = 0.62;
    scene.fog = this.haze;
  }

  override dispose(): void {
    for (const each of [this.ground, this.sky, this.sun, this.light]) each.dispose();
    this.removeFromParent();
  }

  private follow(camera: Camera): void {
    camera.getWorldPosition(eye);
    camera.getWorldDirection(forward);
    const { far, isPerspectiveCamera } = camera as PerspectiveCamera;
    const gap = this.level.distanceToPoint(eye);
    const height = Math.max(eye.y - this.level.min.y, 0);
    const sight = Math.max(gap, height / Math.max(-forward.y, isPerspectiveCamera ? 0.35 : 0.01));
    const halfWidth = 1 / Math.min(camera.projectionMatrix.elements[0], camera.projectionMatrix.elements[5]);
    this.sun.cover(this.level, eye, forward, sight, isPerspectiveCamera ? 1.3 * sight : 1.5 * halfWidth);

    // The ground must be lost in haze before the far plane cuts it off. A plan or elevation has no haze.
    const reach = Math.min(far, 260 + 8 * Math.max(gap, height) + this.level.getSize(size).length());
    this.haze.near = isPerspectiveCamera ? Math.min(gap, reach / 2) - 0.04 * reach : far;
    this.haze.far = isPerspectiveCamera ? reach : 2 * far;
    this.ground.follow(eye, isPerspectiveCamera ? 2 * reach : far + 2 * halfWidth);
  }
}
