import { Vector4, type Camera, type Scene, type WebGLRenderer } from 'three';
import { Occlusion } from './occlusion.ts';
import type { Quality } from './quality.ts';
import { Smoothing } from './smoothing.ts';

const SOFTWARE_DRIVER = /swiftshader|llvmpipe|software|basic render/i;

const viewport = new Vector4();

function hasGpu(renderer: WebGLRenderer): boolean {
  const gl = renderer.getContext();
  const names = gl.getExtension('WEBGL_debug_renderer_info');
  return !SOFTWARE_DRIVER.test(gl.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
}

/** Draws a scene into a renderer's viewport at a chosen quality. The editor and the web game share it. */
export class Graphics {
  quality: Quality = 'auto';
  readonly #renderer: WebGLRenderer;
  readonly #automatic: Quality;
  readonly #occlusion = new Occlusion();
  readonly #smoothing = new Smoothing();
  #wasPlain = true;

  constructor(renderer: WebGLRenderer) {
    this.#renderer = renderer;
    this.#automatic = hasGpu(renderer) ? 'medium' : 'low';
  }

  /** Afterwards `renderer.info.render` counts the scene and its shadows alone, whatever the quality. */
  render(scene: Scene, camera: Camera): void {
    const renderer = this.#renderer;
    const quality = this.quality === 'auto' ? this.#automatic : this.quality;
    const { width, height } = renderer.getCurrentViewport(viewport);
    const isPlain = quality === 'low' || Math.min(width, height) < 2;
    if (isPlain && !this.#wasPlain) for (const each of [this.#occlusion, this.#smoothing]) each.shrink();
    this.#wasPlain = isPlain;
    if (isPlain) return renderer.render(scene, camera);

    this.#occlusion.update(renderer, scene, camera, width, height, quality === 'high');
    renderer.setRenderTarget(null);
    scene.add(this.#occlusion);
    renderer.render(scene, camera);
    scene.remove(this.#occlusion);
    const { calls, triangles, lines, points } = renderer.info.render;
    this.#smoothing.apply(renderer, viewport);
    Object.assign(renderer.info.render, { calls, triangles, lines, points });
  }
}
