import { DoubleSide, ShaderMaterial, Vector4, type WebGLRenderer } from 'three';
import { HIGHLIGHT_GLSL, PLACEMENT_HEAD_GLSL, placementGlsl } from './part-shader.ts';
import type { PartState } from './part-state.ts';

/** One copy to mask the object, and four around it. */
export const OUTLINE_TURNS = 5;
/** After the scene and its overlays, because the mask spoils the depth buffer. */
export const OUTLINE_ORDER = 900;
const WIDTH_PIXELS = 1.6;

const viewport = new Vector4();

/**
 * Outlines silhouettes in one draw call, with no stencil or second render target. The first turn writes only the
 * nearest depth. The others are shifted on screen and lie just behind it, so they show where they stick out.
 */
export class OutlineMaterial extends ShaderMaterial {
  constructor(state: PartState) {
    super({
      uniforms: { ...state.uniforms, shift: { value: [0, 0] } },
      transparent: true,
      side: DoubleSide,
      forceSinglePass: true,
      vertexShader: /* glsl */ `
        ${PLACEMENT_HEAD_GLSL}
        uniform vec2 shift;
        flat varying float vInk;
        void main() {
          ${placementGlsl('')}
          gl_Position = projectionMatrix * modelViewMatrix * vec4(transformed, 1.0);
          int turn = int(copy.z);
          vInk = min(copy.z, 1.0);
          gl_Position.xy += vInk * gl_Position.w * shift * (vec2(turn & 1, (turn >> 1) & 1) * 2.0 - 1.0);
          gl_Position.z = gl_Position.w * (0.001 * vInk - 0.999);
        }`,
      fragmentShader: /* glsl */ `
        flat varying float vInk;
        void main() {
          gl_FragColor = vec4(${HIGHLIGHT_GLSL}, vInk);
          #include <colorspace_fragment>
        }`,
    });
  }

  override onBeforeRender(renderer: WebGLRenderer): void {
    const { width, height } = renderer.getCurrentViewport(viewport);
    const span = 2 * WIDTH_PIXELS * renderer.getPixelRatio();
    this.uniforms.shift.value = [span / width, span / height];
  }
}
