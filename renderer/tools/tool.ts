import type { LucideIcon } from 'lucide-react';
import type { ComponentType } from 'react';
import type { EditorAction } from '../actions/action.ts';
import { setTool, useTool, type Hint } from '../state/tool.ts';
import { rig, type Pixel } from '../viewport/camera-rig.ts';
import type { Ray } from '../viewport/ray.ts';
import type { Sketch } from '../viewport/sketch.ts';

export interface Pointer extends Pixel {
  readonly ray: Ray;
  readonly shift: boolean;
  /** Ctrl or Command is held, which turns all snapping off. */
  readonly free: boolean;
  /** This press is the second of a double click. */
  readonly doubled?: boolean;
}

export function pointerAt({ x, y }: Pixel, { shift = false, free = false } = {}): Pointer {
  return { x, y, shift, free, ray: rig.rayThrough({ x, y }) };
}

/** What follows a press. Once the pointer moves it is a gesture: one undo step, which Escape cancels. */
export interface Drag {
  readonly label: string;
  /** Changes the level with `updateGesture`. */
  move(pointer: Pointer): void;
  /** The button came up before the pointer had moved. */
  click?(): void;
  /** The button came up after a move. This is the last chance to change the level within the gesture. */
  finish?(): void;
  /** Takes the place of the tool's own drawing while the pointer moves. */
  draw?(sketch: Sketch, pointer: Pointer): void;
}

/** What the left button does in the viewport. */
export interface Tool {
  readonly id: string;
  readonly title: string;
  readonly icon: LucideIcon;
  readonly shortcut?: string;
  /** Tools of one section stand together in the toolbar. Without one, it is not listed. */
  readonly section?: string;
  readonly hints: readonly Hint[];
  /** Its settings, shown over the viewport. */
  readonly Options?: ComponentType;
  press(pointer: Pointer): Drag | undefined;
  /** Called whenever anything changes. There is no pointer while it is outside the viewport. */
  draw?(sketch: Sketch, pointer: Pointer | undefined): void;
  /** Forgets what is half done, on Escape and when the tool is left. True if there was anything. */
  cancel?(): boolean;
}

/** The command that takes up the tool. */
export function toolChoice({ id, title, icon, shortcut, section }: Tool): EditorAction {
  const checked = (): boolean => useTool.getState().tool === id;
  return {
    id: `tool.${id}`,
    title,
    icon,
    shortcut,
    section,
    menu: 'Tools',
    mode: 'edit',
    checked,
    run: () => setTool(id),
  };
}
