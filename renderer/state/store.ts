import { useSyncExternalStore } from 'react';
import { create, type StoreApi, type UseBoundStore } from 'zustand';
import { persist } from 'zustand/middleware';

export type EditorStore<State> = UseBoundStore<StoreApi<State>>;

const listeners = new Set<() => void>();

function watched<State>(store: EditorStore<State>): EditorStore<State> {
  store.subscribe(() => listeners.forEach((listener) => listener()));
  return store;
}

/** A zustand store that menus and buttons follow. Whatever an action's `enabled` or `checked` reads lives in one. */
export function editorStore<State>(initial: State): EditorStore<State> {
  return watched(create<State>(() => initial));
}

/** The same, kept between runs. */
export function rememberedStore<State>(name: string, initial: State): EditorStore<State> {
  return watched(create<State>()(persist(() => initial, { name: `spall.${name}` })));
}

export function onEditorChange(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Follows a value drawn from any number of stores. It must be a primitive, or keep its identity until it changes. */
export function useEditorValue<Value>(read: () => Value): Value {
  return useSyncExternalStore(onEditorChange, read);
}
