import { heatColor, pieceColors, type BakedScene } from '../../../core/authoring.ts';
import { useOverlays } from '../../state/preferences.ts';
import { rememberLast } from '../../state/remember-last.ts';
import type { PartTints } from '../../techniques/facet.ts';
import { fromFacets } from '../../techniques/list.ts';
import { useSurvey, type Survey } from './survey.ts';

export const UNSUPPORTED_COLOR = '#19e6ff';
export const OVERLOADED_COLOR = '#ffffff';

/** The scale spans this many powers of ten below the limit, as a sound building uses only a few per cent of it. */
export const STRESS_DECADES = 3;

function bytesOf(hex: string): number[] {
  return [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));
}

function paint(
  scene: BakedScene,
  survey: Survey | undefined,
  stress: boolean,
  falling: boolean,
  pieces: boolean,
  ...tints: PartTints[]
): Uint8Array {
  const rgba = pieces ? pieceColors(scene.partCount) : new Uint8Array(4 * scene.partCount);
  for (const tint of tints) rgba.set(tint.rgba, 4 * tint.firstPart);
  const shares = stress ? survey?.stress?.shares : undefined;
  shares?.forEach((share, part) => {
    const color = share > 1 ? bytesOf(OVERLOADED_COLOR) : heatColor(1 + Math.log10(share) / STRESS_DECADES);
    if (share > 0) rgba.set([...color, 255], 4 * part);
  });
  const unsupported = [...bytesOf(UNSUPPORTED_COLOR), 235];
  if (falling) for (const part of survey?.unsupported ?? []) rgba.set(unsupported, 4 * part);
  return rgba;
}

const lastPaint = rememberLast(paint);

/** The survey to colour a scene by. One of the scene before will do while its parts are the same, so a drag does not flicker. */
export function surveyOf(scene: BakedScene): Survey | undefined {
  const { survey } = useSurvey.getState();
  return survey?.scene.partCount === scene.partCount ? survey : undefined;
}

/** For `setPartColors`. The same array until something changes. */
export function partColors(scene: BakedScene): Uint8Array | undefined {
  const { stress, unsupported, pieceColors: pieces } = useOverlays.getState();
  const tints = fromFacets((facet) => facet.tints?.());
  if (!stress && !unsupported && !pieces && tints.length === 0) return undefined;
  return lastPaint(scene, surveyOf(scene), stress, unsupported, pieces, ...tints);
}
