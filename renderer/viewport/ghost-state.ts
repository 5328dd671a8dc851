import type { Affine, Bounds } from '../../core/authoring.ts';
import { editorStore } from '../state/store.ts';

/** The object about to be placed, once it has been baked. `show` draws it there, or nowhere. */
export const useGhost = editorStore<{ bounds?: Bounds; show(world: Affine | undefined): void }>({ show() {} });
