import { DirectionalLight, Matrix4, Quaternion, Sphere, Vector3, type Box3 } from 'three';
import { SUN_DIRECTION } from './sky.ts';

const MAP_SIDE = 2048;
/** Metres around the level in which rubble still casts a shadow. */
const MARGIN = 2.5;
/** Metres. Shadows reach at least twice this ahead of the camera. */
const LEAST_FOCUS = 22;

const facing = new Quaternion().setFromRotationMatrix(
  new Matrix4().lookAt(SUN_DIRECTION, new Vector3(), new Vector3(0, 1, 0)),
);
const unfacing = facing.clone().invert();
const region = new Sphere();

/** Sunlight whose shadow map covers the whole of a small level, and of a large one the part in front of the camera. */
export class Sun extends DirectionalLight {
  constructor() {
    super(0xffeed8, 3.3);
    this.castShadow = true;
    this.shadow.mapSize.set(MAP_SIDE, MAP_SIDE);
    this.shadow.radius = 2;
  }

  /** `sight` is how far from the eye the things that matter lie, and `breadth` how wide the view is there. */
  cover(level: Box3, eye: Vector3, forward: Vector3, sight: number, breadth: number): void {
    level.getBoundingSphere(region).radius += MARGIN;
    const depth = 2 * region.radius;
    // In steps, and on whole texels below, so that edges do not crawl as the camera moves.
    const focus = LEAST_FOCUS * 1.3 ** Math.ceil(Math.log(Math.max(breadth / LEAST_FOCUS, 1)) / Math.log(1.3));
    if (focus < region.radius) {
      region.center.copy(eye).addScaledVector(forward, Math.max(sight, 0.7 * focus));
      level.clampPoint(region.center, region.center);
      region.radius = focus;
    }
    const { center, radius } = region;
    const texel = (2 * radius) / MAP_SIDE;
    center.applyQuaternion(unfacing).divideScalar(texel).round().multiplyScalar(texel).applyQuaternion(facing);

    const back = Math.min(depth, 6 * radius);
    this.target.position.copy(center);
    this.position.copy(center).addScaledVector(SUN_DIRECTION, back);
    const far = back + 3 * radius;
    Object.assign(this.shadow.camera, { left: -radius, right: radius, top: radius, bottom: -radius, near: 0, far });
    this.shadow.camera.updateProjectionMatrix();
    this.shadow.normalBias = 2 * texel;
    this.shadow.bias = -texel / far;
    this.updateMatrixWorld();
    this.target.updateMatrixWorld();
  }
}
