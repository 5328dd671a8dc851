import { DoubleSide, ShaderMaterial, Vector4, type WebGLRenderer } from 'three';
import { HIGHLIGHT_GLSL, PLACEMENT_HEAD_GLSL, placementGlsl } from './part-shader.ts';
import type { PartState } from './part-state.ts';

const WIDTH_PIXELS = 1.6;

const viewport = new Vector4();

/**
 * One of the two passes that outline silhouettes with no stencil or second render target. The mask writes only the
 * nearest depth. The ink is four copies, shifted on screen and just behind the mask, so they show where they stick out.
 */
export class OutlinePass extends ShaderMaterial {
  /** Times that it draws each object. */
  readonly repeats: number;
  /** After the scene and its overlays, because the mask spoils the depth buffer. */
  readonly renderOrder: number;

  constructor(state: PartState, pass: 'mask' | 'ink') {
    const ink = pass === 'ink';
    super({
      uniforms: { ...state.uniforms, ink: { value: Number(ink) }, shift: { value: [0, 0] } },
      colorWrite: ink,
      transparent: true,
      side: DoubleSide,
      vertexShader: /* glsl */ `
        ${PLACEMENT_HEAD_GLSL}
        uniform float ink;
        uniform vec2 shift;
        void main() {
          ${placementGlsl('')}
          gl_Position = projectionMatrix * modelViewMatrix * vec4(transformed, 1.0);
          vec2 corner = vec2(gl_InstanceID & 1, (gl_InstanceID >> 1) & 1) * 2.0 - 1.0;
          gl_Position.xy += ink * gl_Position.w * shift * corner;
          gl_Position.z = gl_Position.w * (0.001 * ink - 0.999);
        }`,
      fragmentShader: /* glsl */ `
        void main() {
          gl_FragColor = vec4(${HIGHLIGHT_GLSL}, 1.0);
          #include <colorspace_fragment>
        }`,
    });
    this.repeats = ink ? 4 : 1;
    this.renderOrder = ink ? 900 : 899;
  }

  override onBeforeRender(renderer: WebGLRenderer): void {
    const { width, height } = renderer.getCurrentViewport(viewport);
    const span = 2 * WIDTH_PIXELS * renderer.getPixelRatio();
    this.uniforms.shift.value = [span / width, span / height];
  }
}
