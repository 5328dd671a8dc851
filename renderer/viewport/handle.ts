import type { Scene, WebGLRenderer } from 'three';
import type { Vec3 } from '../../core/authoring.ts';
import type { DestructionView, Frame, Stage } from '../../core/index.ts';
import { editorStore } from '../state/store.ts';
import type { CameraRig, Pixel } from './camera-rig.ts';
import type { Ray } from './ray.ts';

/** What Play needs of the viewport. */
export interface ViewportHandle {
  readonly view: DestructionView;
  readonly stage: Stage;
  readonly rig: CameraRig;
  readonly camera: CameraRig['camera'];
  readonly renderer: WebGLRenderer;
  readonly canvas: HTMLCanvasElement;
  readonly scene: Scene;
  /** These two are in the window's pixels. */
  rayAt(event: { readonly clientX: number; readonly clientY: number }): Ray;
  toScreen(point: Vec3): Pixel;
  showFrame(frame: Frame): void;
  /** Nothing is drawn unless something asks for it. */
  invalidate(): void;
}

/** Empty until the first bake. After a lost WebGL context it holds a new handle, with the same view. */
export const useViewport = editorStore<{ viewport?: ViewportHandle }>({});

export function pixelOf(canvas: Element, { clientX, clientY }: { clientX: number; clientY: number }): Pixel {
  const { left, top } = canvas.getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}
