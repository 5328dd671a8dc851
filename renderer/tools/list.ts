import { onOpening } from '../state/document.ts';
import { DEFAULT_TOOL, setTool, useTool } from '../state/tool.ts';
import { fromFacets } from '../techniques/list.ts';
import { anchorTool, slabTool } from './draw-box.ts';
import { wallTool } from './draw-wall.ts';
import { hingeTool, ropeTool } from './joints.ts';
import { measureTool } from './measure.ts';
import { moveTool } from './move.ts';
import { openingTool } from './openings.ts';
import { placeTool } from './place.ts';
import { resizeTool } from './resize.ts';
import { roofTool, storeyTool } from './rooms/build-up.ts';
import { roomTool } from './rooms/draw-room.ts';
import { stairsTool } from './rooms/draw-stairs.ts';
import { rotateTool } from './rotate.ts';
import { scaleTool } from './scale.ts';
import { selectTool } from './select.ts';
import type { Tool } from './tool.ts';
import { unweldTool, weldTool } from './weld.ts';

/** In toolbar order. A line here gives a tool its button, menu entry, shortcut and status hints. */
export const TOOLS: readonly Tool[] = [
  selectTool,
  moveTool,
  rotateTool,
  scaleTool,
  resizeTool,
  placeTool,
  wallTool,
  slabTool,
  openingTool,
  roomTool,
  storeyTool,
  roofTool,
  stairsTool,
  anchorTool,
  weldTool,
  unweldTool,
  hingeTool,
  ropeTool,
  ...fromFacets(({ tools }) => tools),
  measureTool,
];

export function findTool(id: string = useTool.getState().tool): Tool {
  return TOOLS.find((tool) => tool.id === id) ?? selectTool;
}

// A half-made weld, a tape, or a model in hand belongs to the level that it was begun in.
onOpening(() => {
  findTool().cancel?.();
  if (useTool.getState().placing) setTool(DEFAULT_TOOL);
});
