import { isJoint, withDescendants } from '../../core/authoring.ts';
import { currentLevel } from '../state/document.ts';
import { useMode } from '../state/mode.ts';
import { selectedIds } from '../state/selection.ts';
import { onEditorChange } from '../state/store.ts';
import { useTool } from '../state/tool.ts';
import { findTool } from '../tools/list.ts';
import { CLICK_SLOP, ToolDriver } from '../tools/tool-driver.ts';
import { pointerAt, type Pointer } from '../tools/tool.ts';
import { badgeOf } from './badges.ts';
import { centerOf } from './box.ts';
import { rig } from './camera-rig.ts';
import { focusViewport, pixelOf } from './handle.ts';
import { drawJoint } from './joint-marks.ts';
import { isCameraPress } from './navigation.ts';
import { drawStress } from './overlays/stress-reading.ts';
import { currentShapes, isSolid } from './shapes.ts';
import { Sketch } from './sketch.ts';
import { colorOfShape } from './volumes.ts';

/** The usual setting of Windows and macOS. A pointer event does not say how many clicks it makes. */
const DOUBLE_CLICK_MS = 500;

function isDoubleClick(first: PointerEvent | undefined, second: PointerEvent): boolean {
  if (!first || second.timeStamp - first.timeStamp > DOUBLE_CLICK_MS) return false;
  return Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY) <= CLICK_SLOP;
}

function drawBadges(sketch: Sketch): void {
  const shapes = currentShapes();
  const chosen = new Set(selectedIds());
  const family = withDescendants(currentLevel(), chosen);
  for (const shape of shapes.values()) {
    const badge = !isSolid(shape) && !shape.hidden && badgeOf(shape);
    if (!badge) continue;
    for (const end of shape.kind === 'weld' ? [shape.fields.a, shape.fields.b] : []) {
      const held = shapes.get(String(end));
      if (!held) continue;
      const pen = { color: colorOfShape(shape), dashed: shape.fields.strength === 0 };
      sketch.path([badge.point, centerOf(held)], { ...pen, opacity: chosen.has(shape.id) ? 1 : 0.6 });
      sketch.dot(centerOf(held), pen.color, 2.5);
      if (chosen.has(shape.id)) sketch.box(held, pen);
    }
    if (isJoint(shape) && shape.state === 'entity')
      drawJoint(sketch, shape, family.has(shape.owner), chosen.has(shape.id));
    sketch.badge(badge, family.has(shape.owner));
  }
}

/** Gives the left button to the current tool, and keeps the sketch over the level up to date. */
export function listenForPointing(canvas: HTMLCanvasElement, paper: HTMLCanvasElement, signal: AbortSignal): void {
  const driver = new ToolDriver();
  const isEditing = (): boolean => useMode.getState().mode === 'edit';
  let last: PointerEvent | undefined;
  let lastPress: PointerEvent | undefined;
  let keys = { shift: false, free: false };
  let isPaintDue = false;
  const pointer = (): Pointer | undefined => last && pointerAt(pixelOf(canvas, last), keys);

  const repaint = (): void => {
    if (isPaintDue) return;
    isPaintDue = true;
    requestAnimationFrame(() => {
      isPaintDue = false;
      if (signal.aborted) return;
      const [sketch, at] = [new Sketch(paper), pointer()];
      if (isEditing()) {
        drawBadges(sketch);
        driver.draw(sketch, at);
      }
      drawStress(sketch, last?.buttons ? undefined : at);
    });
  };
  const follow = (event: PointerEvent | KeyboardEvent): void => {
    if ('clientX' in event) last = event;
    keys = { shift: event.shiftKey, free: event.ctrlKey || event.metaKey };
    if (last && isEditing()) driver.move(pointer()!);
    repaint();
  };
  const listeners = {
    pointerdown(event: PointerEvent) {
      follow(event);
      if (event.button !== 0 || isCameraPress(event) || !isEditing()) return;
      // A field that is being typed in commits as it loses the focus, which must come before the click's own edit.
      focusViewport();
      canvas.setPointerCapture(event.pointerId);
      driver.press({ ...pointer()!, doubled: isDoubleClick(lastPress, event) });
      lastPress = event;
    },
    pointermove: follow,
    pointerup(event: PointerEvent) {
      follow(event);
      driver.release();
    },
    pointercancel: () => driver.cancel(),
    pointerleave() {
      last = undefined;
      repaint();
    },
  };
  for (const [type, listener] of Object.entries(listeners))
    canvas.addEventListener(type, listener as EventListener, { signal });
  for (const type of ['keydown', 'keyup'] as const) addEventListener(type, follow, { signal });

  useTool.setState({ hints: findTool().hints });
  const stops = [
    onEditorChange(repaint),
    rig.subscribe(repaint),
    useMode.subscribe(() => driver.cancel()),
    useTool.subscribe((now, before) => {
      if (now.tool === before.tool && now.placing === before.placing) return;
      driver.cancel();
      lastPress = undefined;
      findTool(before.tool).cancel?.();
      if (isEditing()) useTool.setState({ hints: findTool().hints });
      // So that the arrows and Enter reach the tool, and not the button that chose it.
      focusViewport();
    }),
  ];
  signal.addEventListener('abort', () => stops.forEach((stop) => stop()));
  repaint();
}
