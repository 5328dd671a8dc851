import type { Scene, WebGLRenderer } from 'three';
import type { Vec3 } from '../../core/authoring.ts';
import type { DestructionView, Frame, Stage } from '../../core/index.ts';
import { editorStore } from '../state/store.ts';
import { rig, type CameraRig, type Pixel } from './camera-rig.ts';

/** What Play needs of the viewport. */
export interface ViewportHandle {
  readonly view: DestructionView;
  readonly stage: Stage;
  readonly rig: CameraRig;
  readonly camera: CameraRig['camera'];
  readonly renderer: WebGLRenderer;
  readonly canvas: HTMLCanvasElement;
  readonly scene: Scene;
  /** In the window's pixels. */
  toScreen(point: Vec3): Pixel;
  showFrame(frame: Frame): void;
  /** Nothing is drawn unless something asks for it. */
  invalidate(): void;
}

/** Empty until the first bake. After a lost WebGL context it holds a new handle, with the same view. */
export const useViewport = editorStore<{ viewport?: ViewportHandle }>({});

export function focusViewport(): void {
  document.querySelector<HTMLElement>('.viewport')?.focus();
}

export function pixelOf(canvas: Element, { clientX, clientY }: { clientX: number; clientY: number }): Pixel {
  const { left, top } = canvas.getBoundingClientRect();
  const x = clientX - left;
  return { x: x < rig.left ? x : x - rig.left, y: clientY - top };
}
