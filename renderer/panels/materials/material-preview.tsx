import { useEffect, useState, type ReactNode } from 'react';
import { imagesOf, type Level } from '../../../core/authoring.ts';
import { levelFolder, pathOf } from '../../files/level-files.ts';
import { useBake } from '../../state/bake.ts';
import { bakeAside, bakedFileVersions } from '../../workers/bake-client.ts';
import { photograph } from '../library/photo-booth.ts';
import './materials.css';

const PIXELS = 400;
/** While a field is scrubbed, the picture waits for a pause this long. */
const SETTLE_MS = 120;
const SIZE = [2, 1.5, 0.5];

/** A piece of wall whose near corner is broken off, so that both of its surfaces show. */
async function pictureOf(materials: unknown, material: string): Promise<string | undefined> {
  const sample = { id: 'sample', kind: 'block', size: SIZE, material, pattern: 'voronoi', pieces: 16 };
  const { scene } = await bakeAside({ spall: 1, materials, objects: [sample] });
  if (scene.objects.length === 0) return undefined;
  const { count, centroids } = scene.assets[0].parts;
  const isInCorner = (part: number): boolean => centroids[3 * part] + centroids[3 * part + 1] > 1.25;
  return (await photograph(scene, PIXELS, [...Array(count).keys()].filter(isInCorner))).url;
}

export function MaterialPreview({ level: { materials }, id }: { level: Level; id: string }): ReactNode {
  const [url, setUrl] = useState<string>();
  const versions = useBake(() =>
    [levelFolder(), ...imagesOf(materials).map((image) => bakedFileVersions().get(pathOf(image)))].join(),
  );
  useEffect(() => {
    let isWanted = true;
    const draw = () => pictureOf(materials, id).then((picture) => isWanted && setUrl(picture), console.warn);
    const timer = setTimeout(draw, SETTLE_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [materials, id, versions]);
  return (
    <figure className="material-preview">
      {url && <img src={url} alt={`Preview of ${id}`} draggable={false} />}
      <figcaption className="faint">
        {SIZE[0]} × {SIZE[1]} m
      </figcaption>
    </figure>
  );
}
