import { create } from 'zustand';
import { STRESS_MODES } from '../../../core/authoring.ts';
import { useOverlays } from '../../state/preferences.ts';
import type { Pointer } from '../../tools/tool.ts';
import { solidsAlong } from '../picking.ts';
import type { Sketch } from '../sketch.ts';
import { useSurvey } from './survey.ts';

/** The stress under the cursor, in words. */
export const useStressReading = create<{ reading?: string }>(() => ({}));

export function formatShare(share: number): string {
  return `${Number((100 * share).toPrecision(share < 1 ? 2 : 3))} %`;
}

function formatStress(pascals: number): string {
  const [size, unit] = pascals >= 1e6 ? [1e6, 'MPa'] : [1e3, 'kPa'];
  return `${Number((pascals / size).toPrecision(3))} ${unit}`;
}

function readingAt({ ray }: Pointer): string | undefined {
  const stress = useOverlays.getState().stress && useSurvey.getState().survey?.stress;
  const part = stress ? solidsAlong(ray)[0]?.part : undefined;
  if (!stress || part === undefined) return undefined;
  if (!(stress.shares[part] > 0)) return 'Carries no load';
  return `${formatStress(stress.stresses[part])} ${STRESS_MODES[stress.modes[part]]}, ${formatShare(stress.shares[part])} of the limit`;
}

export function drawStressUnder(sketch: Sketch, pointer: Pointer): void {
  const reading = readingAt(pointer);
  useStressReading.setState({ reading });
  if (reading) sketch.label({ x: pointer.x, y: pointer.y + 22 }, reading);
}
