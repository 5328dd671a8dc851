import { Link2, Link2Off } from 'lucide-react';
import { unweldObjects, weldObjects } from '../../core/authoring.ts';
import { currentLevel, edit } from '../state/document.ts';
import { nameOf } from '../state/object-name.ts';
import { centerOf } from '../viewport/box.ts';
import { rig } from '../viewport/camera-rig.ts';
import { COLORS } from '../viewport/colors.ts';
import { solidsAlong } from '../viewport/picking.ts';
import { currentShapes, type Shape } from '../viewport/shapes.ts';
import { WeldOptions } from './tool-options.tsx';
import { useToolSettings } from './tool-settings.ts';
import type { Pointer, Tool } from './tool.ts';

export function weld(a: string, b: string): void {
  edit('Weld', (level) => weldObjects(level, a, b, useToolSettings.getState().weldStrength));
}

export function unweld(a: string, b: string): void {
  edit('Unweld', (level) => unweldObjects(level, a, b));
}

/** A weld names a prefab's own child, and may hold to what is locked, as it changes neither. */
function solidUnder({ ray }: Pointer): Shape | undefined {
  return solidsAlong(ray)[0]?.shape;
}

function pairing(color: string, join: (a: string, b: string) => void): Pick<Tool, 'press' | 'draw' | 'cancel'> {
  let firstId: string | undefined;
  const first = (): Shape | undefined => (firstId === undefined ? undefined : currentShapes().get(firstId));
  return {
    press(pointer) {
      const [a, b] = [first(), solidUnder(pointer)];
      firstId = a ? undefined : b?.id;
      if (a && b && a !== b) join(a.id, b.id);
      return undefined;
    },
    draw(sketch, pointer) {
      const [a, b] = [first(), pointer && solidUnder(pointer)];
      if (b) sketch.box(b, { color, fill: 0.12 });
      if (!a) return;
      sketch.box(a, { color, width: 2.5, fill: 0.3 });
      if (!pointer || rig.clearance(centerOf(a)) <= 0) return;
      sketch.trace([[rig.project(centerOf(a)), pointer]], { color, width: 2, dashed: true });
      sketch.label(
        pointer,
        b && b !== a ? [a, b].map(({ id }) => nameOf(currentLevel(), id)).join(' and ') : 'Click the other object',
      );
    },
    cancel() {
      const had = firstId !== undefined;
      firstId = undefined;
      return had;
    },
  };
}

export const weldTool: Tool = {
  id: 'weld',
  title: 'Weld',
  icon: Link2,
  shortcut: 'J',
  section: 'structure',
  hints: [['Click two objects', 'weld them, even across a gap']],
  Options: WeldOptions,
  ...pairing(COLORS.weld, weld),
};

export const unweldTool: Tool = {
  id: 'unweld',
  title: 'Unweld',
  icon: Link2Off,
  shortcut: 'Shift+J',
  section: 'structure',
  hints: [['Click two objects', 'remove the bonds between them']],
  ...pairing(COLORS.fault, unweld),
};
