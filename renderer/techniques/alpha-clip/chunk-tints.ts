import { pieceColors } from '../../../core/authoring.ts';
import { useMode } from '../../state/mode.ts';
import { rememberLast } from '../../state/remember-last.ts';
import { selectedIds } from '../../state/selection.ts';
import type { PartTints } from '../facet.ts';
import { useBlobSettings, usePointedChunk } from './blob-settings.ts';
import { selectedBuilding, type Building } from './buildings.ts';

/** How much of the model's own look a tint covers, out of 255. */
const COVER = { plain: 140, singled: 255, aside: 50 };

export interface ChunkTints extends PartTints {
  readonly building: Building;
}

function tint(building: Building, ids: readonly string[], pointed: number | undefined): ChunkTints {
  const rgba = pieceColors(building.blobs.length);
  const selected = new Set<string | undefined>(ids);
  const singled = building.blobs.map((blob, chunk) => chunk === pointed || selected.has(blob));
  const others = singled.includes(true) ? COVER.aside : COVER.plain;
  singled.forEach((isSingled, chunk) => (rgba[4 * chunk + 3] = isSingled ? COVER.singled : others));
  return { building, firstPart: building.firstPart, rgba };
}

const lastTint = rememberLast(tint);

/** Of the selected building. Selected blobs' chunks stand out, as does one pointed at. The same object until that changes. */
export function chunkTints(): ChunkTints | undefined {
  const building = selectedBuilding();
  return building && lastTint(building, selectedIds(), usePointedChunk.getState().chunk);
}

/** Those that the viewport shows. */
export function shownChunkTints(): ChunkTints | undefined {
  return useBlobSettings.getState().tinted && useMode.getState().mode === 'edit' ? chunkTints() : undefined;
}
