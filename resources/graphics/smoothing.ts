import { FramebufferTexture, Vector2, type Vector4, type WebGLRenderer, type WebGLRenderTarget } from 'three';
import { SMAAPass } from 'three/addons/postprocessing/SMAAPass.js';

/** Anti-aliasing by SMAA, for the edges that multisampling cannot see: those of clipped holes, and of the occlusion. */
export class Smoothing {
  readonly #pass = Object.assign(new SMAAPass(), { renderToScreen: true });
  readonly #corner = new Vector2();
  #copy = new FramebufferTexture(1, 1);

  /** Redraws this part of the canvas, which must be the renderer's viewport. */
  apply(renderer: WebGLRenderer, { x, y, width, height }: Vector4): void {
    this.#resize(width, height);
    renderer.copyFramebufferToTexture(this.#copy, this.#corner.set(x, y));
    const picture = { texture: this.#copy } as unknown as WebGLRenderTarget;
    this.#pass.render(renderer, picture, picture, 0, false);
  }

  /** Gives back the memory of its pictures, until it is next applied. */
  shrink(): void {
    this.#resize(1, 1);
  }

  #resize(width: number, height: number): void {
    if (this.#copy.image.width === width && this.#copy.image.height === height) return;
    this.#copy.dispose();
    this.#copy = new FramebufferTexture(width, height);
    this.#pass.setSize(width, height);
  }
}
