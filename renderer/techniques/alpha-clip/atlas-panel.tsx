import { Grid2x2 } from 'lucide-react';
import { useEffect, useMemo, useRef, type MouseEvent, type ReactNode } from 'react';
import { clamp, type AlphaClipData } from '../../../core/authoring.ts';
import { select } from '../../state/selection.ts';
import { useEditorValue } from '../../state/store.ts';
import { EmptyState } from '../../ui/empty-state.tsx';
import { usePointedChunk } from './blob-settings.ts';
import './blobs.css';
import type { Building } from './buildings.ts';
import { chunkTints, type ChunkTints } from './chunk-tints.ts';

/** What a tint is laid over, as a grey level. */
const BLANK = 28;

function picture({ size, ids }: AlphaClipData['atlas'], rgba: Uint8Array): ImageData {
  const palette = new Uint8Array(rgba.length + 4).fill(BLANK);
  rgba.forEach((value, at) => (palette[at + 4] = BLANK + (value - BLANK) * Math.min(rgba[at | 3] / 160, 1)));
  for (let at = 3; at < palette.length; at += 4) palette[at] = 255;
  const image = new ImageData(size, size);
  const [colors, texels] = [new Uint32Array(palette.buffer), new Uint32Array(image.data.buffer)];
  for (let texel = 0; texel < ids.length; texel++) texels[texel] = colors[ids[texel]];
  return image;
}

function point(chunk?: number): void {
  if (usePointedChunk.getState().chunk !== chunk) usePointedChunk.setState({ chunk });
}

function ChunkList({ building, rgba, counts }: Omit<ChunkTints, 'firstPart'> & { counts: Uint32Array }): ReactNode {
  return (
    <div className="atlas-chunks" role="group" aria-label="Chunks">
      {building.blobs.map((blob, chunk) => (
        <button
          key={chunk}
          type="button"
          aria-label={describe(building, chunk, counts)}
          aria-pressed={rgba[4 * chunk + 3] === 255}
          style={{ background: `rgb(${rgba.subarray(4 * chunk, 4 * chunk + 3).join(' ')})` }}
          onPointerEnter={() => point(chunk)}
          onFocus={() => point(chunk)}
          onBlur={() => point()}
          onClick={() => select([blob ?? building.id])}
        />
      ))}
    </div>
  );
}

function describe({ asset, blobs, automaticCount }: Building, chunk: number, counts: Uint32Array): string {
  const origin = blobs[chunk] ?? (chunk < blobs.length - automaticCount ? "from the model's file" : 'automatic');
  const mass = asset.parts.masses[chunk].toLocaleString('en', { maximumSignificantDigits: 3 });
  return `Chunk ${chunk + 1}, ${origin}: ${counts[chunk + 1].toLocaleString('en')} texels, ${mass} kg`;
}

function Atlas({ building, rgba }: ChunkTints): ReactNode {
  const { atlas } = building.data;
  const canvas = useRef<HTMLCanvasElement>(null);
  const pointed = usePointedChunk(({ chunk }) => chunk);
  const counts = useMemo(() => {
    const texels = new Uint32Array(building.blobs.length + 1);
    for (const id of atlas.ids) texels[id]++;
    return texels;
  }, [atlas, building]);
  useEffect(() => canvas.current?.getContext('2d')?.putImageData(picture(atlas, rgba), 0, 0), [atlas, rgba]);
  useEffect(() => () => point(), [building]);

  const chunkUnder = ({ clientX, clientY, currentTarget }: MouseEvent): number | undefined => {
    const { left, top, width, height } = currentTarget.getBoundingClientRect();
    const texel = (share: number): number => clamp(Math.floor(share * atlas.size), 0, atlas.size - 1);
    const id = atlas.ids[texel((clientY - top) / height) * atlas.size + texel((clientX - left) / width)];
    return id > 0 ? id - 1 : undefined;
  };
  return (
    <div className="atlas" onPointerLeave={() => point()}>
      <div className="atlas-picture">
        <canvas
          ref={canvas}
          width={atlas.size}
          height={atlas.size}
          aria-label={`Atlas of ${building.id}`}
          onPointerMove={(event) => point(chunkUnder(event))}
          onClick={(event) => select([building.blobs[chunkUnder(event) ?? -1] ?? building.id])}
        />
      </div>
      <div className="atlas-side">
        <div>
          <strong>{building.id}</strong>
          <span className="muted">
            {` ${atlas.size} × ${atlas.size} texels, ${building.blobs.length} chunks. `}
            {pointed === undefined || pointed >= building.blobs.length
              ? 'Point to find one on the model, click to select.'
              : describe(building, pointed, counts)}
          </span>
        </div>
        <ChunkList {...{ building, rgba, counts }} />
      </div>
    </div>
  );
}

export function AtlasPanel(): ReactNode {
  const tints = useEditorValue(chunkTints);
  if (tints) return <Atlas {...tints} />;
  return (
    <EmptyState icon={Grid2x2} title="No atlas to show">
      Select a destructible model, or one of its blobs.
    </EmptyState>
  );
}
