import { Hammer } from 'lucide-react';
import { deepestDent, previewHit, shownDents, stillFrame, type AimedHit } from '../../../core/authoring.ts';
import type { Pointer, Tool } from '../../tools/tool.ts';
import { COLORS } from '../../viewport/colors.ts';
import { useViewport } from '../../viewport/handle.ts';
import { circleOf, type Sketch } from '../../viewport/sketch.ts';
import { TestHitOptions } from './metal-options.tsx';
import { useMetalTools } from './metal-settings.ts';
import { aimAt, findMetal, metalUnder } from './metal-under.ts';

/** By object id. They are dealt again after each bake, so a dent follows the fields as they are tuned. */
const hits = new Map<string, AimedHit[]>();

/** Deals each object the hits that the view does not show: its latest, or all of them after a bake. */
function showDents(latest?: string): void {
  const { viewport } = useViewport.getState();
  if (!viewport) return;
  const { state } = viewport.view;
  const records = [...hits].flatMap(([id, dealt]) => {
    const metal = findMetal(state.scene, id);
    const shown = metal && shownDents(state).get(metal.index);
    if (!metal || metal.object.unbreakable || (shown && id !== latest)) return [];
    let entry = shown;
    for (const hit of shown ? dealt.slice(-1) : dealt)
      entry = previewHit(metal.data, entry, hit, metal.object.toughness);
    return [{ object: metal.index, entry }];
  });
  if (records.length > 0) viewport.showFrame(stillFrame(records));
}

function draw(sketch: Sketch, pointer: Pointer | undefined): void {
  showDents();
  if (!pointer) return;
  const metal = metalUnder(pointer.ray);
  const state = useViewport.getState().viewport?.view.state;
  if (!metal) return sketch.label(pointer, 'Point at a barrel, a sheet or a deformable model');
  sketch.path(circleOf(metal.point, metal.normal, metal.data.spacing), { color: COLORS.hot, width: 2 });
  const dent = state && shownDents(state).get(metal.index);
  if (metal.object.unbreakable) sketch.label(pointer, 'Unbreakable: it does not dent');
  else if (dent) sketch.label(pointer, `Deepest dent ${Math.round(1000 * deepestDent(metal.data, dent))} mm`);
}

export const testHitTool: Tool = {
  id: 'test-hit',
  title: 'Test hit',
  icon: Hammer,
  shortcut: 'Y',
  section: 'metal',
  hints: [
    ['Click', 'preview a dent'],
    ['Escape', 'clear the dents'],
  ],
  Options: TestHitOptions,
  press({ ray }) {
    const metal = metalUnder(ray);
    if (!metal) return undefined;
    const { id } = metal.object;
    const settings = useMetalTools.getState();
    hits.set(id, [
      ...(hits.get(id) ?? []),
      { ...aimAt(metal, ray), cause: settings.cause, impulse: settings[settings.cause] },
    ]);
    showDents(id);
    return undefined;
  },
  draw,
  cancel() {
    const { viewport } = useViewport.getState();
    const had = hits.size > 0;
    hits.clear();
    if (had) viewport?.showFrame(stillFrame([...shownDents(viewport.view.state).keys()].map((object) => ({ object }))));
    return had;
  },
};
