import { DoubleSide, Mesh, PlaneGeometry, ShaderMaterial, Vector3 } from 'three';
import { mainAxis, onAxis } from './box.ts';
import type { CameraRig } from './camera-rig.ts';

/** Lines a power of ten apart, on the ground; in an elevation, on the plane that faces the camera. */
export class Grid extends Mesh<PlaneGeometry, ShaderMaterial> {
  constructor() {
    const material = new ShaderMaterial({
      uniforms: { step: { value: 1 }, fineness: { value: 1 }, plane: { value: 1 } },
      side: DoubleSide,
      forceSinglePass: true,
      transparent: true,
      depthWrite: false,
      polygonOffset: true,
      polygonOffsetFactor: 0.5,
      polygonOffsetUnits: 1,
      vertexShader: /* glsl */ `
        uniform int plane;
        varying vec2 vPlace, vFade;
        void main() {
          vec3 world = (modelMatrix * vec4(position, 1.0)).xyz;
          vPlace = plane == 0 ? world.zy : plane == 1 ? world.xz : world.xy;
          vFade = position.xy;
          gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
        }`,
      fragmentShader: /* glsl */ `
        uniform float step, fineness;
        uniform int plane;
        varying vec2 vPlace, vFade;
        const vec3 X = vec3(0.95, 0.3, 0.33), Y = vec3(0.5, 0.86, 0.23), Z = vec3(0.25, 0.55, 1.0);
        float lines(float apart, vec2 pixel) {
          vec2 near = 1.0 - min(abs(fract(vPlace / apart - 0.5) - 0.5) * apart / pixel, 1.0);
          near *= 1.0 - smoothstep(0.08, 0.3, pixel / apart);
          return max(near.x, near.y);
        }
        void main() {
          vec2 pixel = fwidth(vPlace);
          vec4 ink = vec4(vec3(1.0), max(0.17 * fineness * lines(step, pixel), mix(0.17, 0.3, fineness) * lines(10.0 * step, pixel)));
          vec2 onAxis = 1.0 - min(abs(vPlace) / (1.3 * pixel), 1.0);
          ink = mix(ink, vec4(plane == 0 ? Z : X, 0.75), sqrt(onAxis.y));
          ink = mix(ink, vec4(plane == 1 ? Z : Y, 0.75), sqrt(onAxis.x));
          gl_FragColor = vec4(ink.rgb, ink.a * (1.0 - smoothstep(0.35, 1.0, length(vFade))));
        }`,
    });
    super(new PlaneGeometry(2, 2, 8, 8), material);
    this.frustumCulled = false;
  }

  follow({ outlook: { target, distance, orthographic }, forward, eye }: CameraRig): void {
    const plane = orthographic && Math.abs(forward[1]) < 0.01 ? mainAxis(forward) : 1;
    const reach = orthographic ? distance : Math.max(distance, Math.abs(eye[1]), 4);
    const decades = Math.log10(reach / 6);
    const { uniforms } = this.material;
    uniforms.step.value = 10 ** Math.floor(decades);
    uniforms.fineness.value = Math.min(3 * (Math.ceil(decades) - decades), 1);
    uniforms.plane.value = plane;
    this.position.set(...target).setComponent(plane, 0);
    this.quaternion.setFromUnitVectors(new Vector3(0, 0, 1), new Vector3(...onAxis(plane)));
    this.scale.setScalar(2.5 * reach);
  }
}
