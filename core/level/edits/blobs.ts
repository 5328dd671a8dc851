import type { HullBlob } from '../../techniques/alpha-clip/blobs/editable.ts';
import type { Level, LevelObject } from '../level.ts';
import { setFields } from './fields.ts';
import { childrenOf, findObject } from './hierarchy.ts';
import { addObjects, type Addition } from './objects.ts';

export function blobsOf(level: Level, model: string): LevelObject[] {
  return childrenOf(level, model).filter(({ kind }) => kind === 'blob');
}

/** `automatic` is how many automatic blobs the model has now. It keeps them, which by default it would not. */
export function addBlobs(level: Level, model: string, blobs: readonly object[], automatic: number): Addition {
  const pinned = findObject(level, model)?.pieces === undefined && automatic > 0 && blobs.length > 0;
  return addObjects(
    pinned ? setFields(level, [model], { pieces: automatic }) : level,
    blobs.map((fields) => ({ kind: 'blob', parent: model, ...fields })),
  );
}

/** Replaces a model's automatic blobs with placed ones, which yield to all others, as they did. */
export function placeAutomaticBlobs(level: Level, model: string, blobs: readonly HullBlob[]): Level {
  const priority = blobsOf(level, model).reduce((least, blob) => Math.min(least, Number(blob.priority) || 0), 0) - 1;
  const drafts = blobs.map((blob) => ({ ...blob, priority }));
  return addBlobs(setFields(level, [model], { pieces: 0 }), model, drafts, 0).level;
}
