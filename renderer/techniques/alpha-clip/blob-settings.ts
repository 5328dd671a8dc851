import { editorStore, rememberedStore } from '../../state/store.ts';

export const BLOB_SHAPES = ['box', 'sphere', 'hull'] as const;

export const useBlobSettings = rememberedStore('blobs', {
  shape: 'sphere' as string,
  /** Across a new blob, in metres. */
  size: 1.5,
  /** The chunks of the selected building are coloured. */
  tinted: true,
});

/** The chunk under the pointer in the atlas panel, as its row in the selected building. */
export const usePointedChunk = editorStore<{ chunk?: number }>({});
