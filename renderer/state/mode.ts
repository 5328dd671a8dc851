import { editorStore } from './store.ts';

export type Mode = 'edit' | 'play';

export const useMode = editorStore<{ mode: Mode }>({ mode: 'edit' });
