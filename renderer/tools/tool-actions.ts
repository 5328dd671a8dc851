import type { EditorAction } from '../actions/action.ts';
import { DEFAULT_TOOL, setTool, useTool } from '../state/tool.ts';
import { findTool, TOOLS } from './list.ts';
import { placeGhost } from './place.ts';
import { canCloseOutline, closeOutline, TAKE_BACK_CORNER } from './rooms/draw-room.ts';
import { toolChoice } from './tool.ts';

export const TOOL_CHOICES: readonly EditorAction[] = TOOLS.filter(({ section }) => section).map(toolChoice);

const common = { menu: 'Tools', section: 'finishing', mode: 'edit' } as const;

export const TOOL_ACTIONS: readonly EditorAction[] = [
  ...TOOL_CHOICES,
  TAKE_BACK_CORNER,
  {
    ...common,
    id: 'tool.place-here',
    title: 'Place here',
    shortcut: 'Enter',
    enabled: () => useTool.getState().placing !== undefined || canCloseOutline(),
    run: () => (canCloseOutline() ? closeOutline() : placeGhost()),
  },
  {
    ...common,
    id: 'tool.leave',
    title: 'Leave tool',
    shortcut: 'Escape',
    enabled: () => findTool().section !== 'transform',
    run: () => findTool().cancel?.() || setTool(DEFAULT_TOOL),
  },
];
