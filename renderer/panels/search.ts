import type { LevelObject } from '../../core/authoring.ts';

function folded(text: string): string {
  return text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
}

/** Every word of the search is somewhere in the text, whatever its case and accents. */
export function containsWords(text: string, search: string): boolean {
  const haystack = folded(text);
  return folded(search)
    .split(/\s+/)
    .every((word) => haystack.includes(word));
}

/** Looks in the name, id, kind and tags. */
export function matchesSearch(object: LevelObject, search: string): boolean {
  return containsWords([object.name, object.id, object.kind, object.tags].join(' '), search);
}
