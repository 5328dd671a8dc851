import { attempt } from '../../state/notices.ts';
import { DEFAULT_TOOL, setTool, startPlacing, type Placing } from '../../state/tool.ts';
import { placeTool } from '../../tools/place.ts';
import { pointerAt } from '../../tools/tool.ts';
import { pixelOf, useViewport } from '../../viewport/handle.ts';

/** Call on a press. Once the pointer leaves the card the item follows it, and letting go over the scene places one. */
export function dragToPlace(card: HTMLElement, item: Placing): void {
  const held = new AbortController();
  let hasLeft = false;
  const leave = (): void => {
    hasLeft = true;
    startPlacing(item);
  };
  const release = (event: PointerEvent): void => {
    held.abort();
    if (!hasLeft) return;
    const canvas = useViewport.getState().viewport?.canvas;
    if (canvas === event.target) void attempt(() => placeTool.press(pointerAt(pixelOf(canvas, event))));
    setTool(DEFAULT_TOOL);
  };
  card.addEventListener('pointerleave', leave, { signal: held.signal });
  for (const type of ['pointerup', 'pointercancel'] as const) addEventListener(type, release, { signal: held.signal });
}
