import { create } from 'zustand';
import { NO_PART, pickScene, STANDING, STRESS_MODES } from '../../../core/authoring.ts';
import { useBake } from '../../state/bake.ts';
import { useOverlays } from '../../state/preferences.ts';
import type { Pointer } from '../../tools/tool.ts';
import { GLYPHS } from '../badges.ts';
import { COLORS } from '../colors.ts';
import { useViewport } from '../handle.ts';
import type { Sketch } from '../sketch.ts';
import { surveyOf } from './part-colors.ts';
import type { Survey } from './survey.ts';

/** More would hide the structure. */
const MOST_MARKS = 30;

/** The stress under the cursor, in words. */
export const useStressReading = create<{ reading?: string }>(() => ({}));

export function formatShare(share: number): string {
  return `${Number((100 * share).toPrecision(share < 1 ? 2 : 3))} %`;
}

function formatStress(pascals: number): string {
  const [size, unit] = pascals >= 1e6 ? [1e6, 'MPa'] : [1e3, 'kPa'];
  return `${Number((pascals / size).toPrecision(3))} ${unit}`;
}

function readingAt({ ray }: Pointer, { stress }: Survey): string | undefined {
  const state = useViewport.getState().viewport?.view.state;
  if (!stress || !state) return undefined;
  const isGone = (part: number): boolean => state.holderOf(part) !== STANDING || state.hidden.has(state.objectOf(part));
  const part = pickScene(state.scene, ray.origin, ray.direction, isGone)[0]?.part ?? NO_PART;
  if (part === NO_PART) return undefined;
  if (!(stress.shares[part] > 0)) return 'Carries no load';
  return `${formatStress(stress.stresses[part])} ${STRESS_MODES[stress.modes[part]]}, ${formatShare(stress.shares[part])} of the limit`;
}

/** Marks the bonds that will crack, which may lie deep inside, and reads out the part under the pointer. */
export function drawStress(sketch: Sketch, pointer: Pointer | undefined): void {
  const { scene } = useBake.getState();
  const survey = scene && useOverlays.getState().stress ? surveyOf(scene) : undefined;
  for (const point of survey?.failing.slice(0, MOST_MARKS) ?? []) {
    sketch.badge({ point, glyph: GLYPHS.fault, color: COLORS.plain }, false);
  }
  const reading = survey && pointer && readingAt(pointer, survey);
  if (reading !== useStressReading.getState().reading) useStressReading.setState({ reading });
  if (reading) sketch.label({ x: pointer.x, y: pointer.y + 22 }, reading);
}
