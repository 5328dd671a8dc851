/** What Spall uses of the library, which has no types of its own. */
declare module 'n8ao' {
  import type { Camera, Scene, WebGLRenderer, WebGLRenderTarget } from 'three';

  export class N8AOPass {
    constructor(scene: Scene, camera: Camera, width: number, height: number);
    camera: Camera;
    readonly beautyRenderTarget: WebGLRenderTarget;
    /** Each assignment takes effect at once. */
    readonly configuration: Record<string, number | boolean>;
    setDisplayMode(mode: 'Combined' | 'AO'): void;
    setSize(width: number, height: number): void;
    render(renderer: WebGLRenderer, target: WebGLRenderTarget): void;
  }
}
