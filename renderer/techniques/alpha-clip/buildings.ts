import {
  alphaClipTechnique,
  findObject,
  isAssetOf,
  resolveLevel,
  type AlphaClipData,
  type BakedScene,
  type Level,
} from '../../../core/authoring.ts';
import { useBake } from '../../state/bake.ts';
import { currentLevel } from '../../state/document.ts';
import { selectedIds } from '../../state/selection.ts';
import type { Hit } from '../../viewport/picking.ts';
import { currentShapes, type Shape } from '../../viewport/shapes.ts';

/** An alpha-clip model as it was last baked. */
export interface Building {
  readonly id: string;
  readonly firstPart: number;
  readonly asset: BakedScene['assets'][number];
  readonly data: AlphaClipData;
  /** For each chunk, the id of the blob that marks it, if that is an object. */
  readonly blobs: readonly (string | undefined)[];
  readonly automaticCount: number;
}

let known:
  | { readonly level?: Level; readonly scene?: BakedScene; readonly buildings: Map<string, Building | undefined> }
  | undefined;

function describe(id: string): Building | undefined {
  const { scene, level } = useBake.getState();
  const object = scene?.objects.find((each) => each.id === id);
  const asset = object && scene?.assets[object.asset];
  if (!object || !level || !isAssetOf(alphaClipTechnique, asset)) return undefined;
  const { data } = asset;
  const attached = resolveLevel(level).objects.filter(({ kind, parent }) => kind === 'blob' && parent === id);
  const blobs = Array.from(data.attachments, (index) => attached[index]?.id);
  return { id, firstPart: object.firstPart, asset, data, blobs, automaticCount: data.automatic.starts.length - 1 };
}

/** The same object until the next bake. */
export function findBuilding(id: string): Building | undefined {
  const { level, scene } = useBake.getState();
  if (!known || known.level !== level || known.scene !== scene) known = { level, scene, buildings: new Map() };
  if (!known.buildings.has(id)) known.buildings.set(id, describe(id));
  return known.buildings.get(id);
}

/** The building last selected, itself or by one of its blobs. */
export function selectedBuilding(): Building | undefined {
  const object = findObject(currentLevel(), selectedIds().at(-1));
  const id = object?.kind === 'blob' ? object.parent : object?.kind === 'model' ? object.id : undefined;
  return id === undefined ? undefined : findBuilding(id);
}

/** The placed blob that marks the chunk. */
export function blobOfHit({ shape, part }: Hit): string | undefined {
  const building = findBuilding(shape.id);
  return building && part !== undefined ? building.blobs[part - building.firstPart] : undefined;
}

/** A chunk's blob lies just behind its building, but comes first while another of that building's blobs is selected. */
export function buildingAndBlob(hit: Hit): Shape[] | undefined {
  const blob = currentShapes().get(blobOfHit(hit) ?? '');
  if (!blob) return undefined;
  const isAmongBlobs =
    selectedBuilding()?.id === hit.shape.id && ![hit.shape.id, blob.id].includes(selectedIds().at(-1)!);
  return isAmongBlobs ? [blob, hit.shape] : [hit.shape, blob];
}
