import { distance } from 'fastest-levenshtein';

const LONGEST_WORD = 64;

const plain = (word: string): string =>
  word
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_-]/g, '');
const sorted = (word: string): string => [...word].sort().join('');

/** The known word that `word` is most likely a slip for: another case, a wrong or swapped letter, or its start. */
export function likelyMeant(word: string, known: Iterable<string>): string | undefined {
  if (word.length > LONGEST_WORD) return undefined;
  const typed = plain(word);
  const allowed = typed.length < 3 ? 0 : typed.length < 6 ? 1 : 2;
  let best: string | undefined;
  let least = Infinity;
  for (const candidate of known) {
    const meant = plain(candidate);
    const edits = distance(typed, meant);
    const swapped = edits === 2 && sorted(typed) === sorted(meant);
    const shortened = allowed > 0 && meant.startsWith(typed);
    if ((edits <= allowed || swapped || shortened) && edits < least) [best, least] = [candidate, edits];
  }
  return best;
}

/** A value as a message shows it: on one line, and cut short. */
export function quote(value: unknown): string {
  const text = typeof value === 'number' ? String(value) : JSON.stringify(value);
  return text.length > 80 ? `${text.slice(0, 77)}...` : text;
}

/** The way out of a wrong choice, as a sentence. */
export function suggest(word: unknown, known: readonly string[]): string {
  const meant = typeof word === 'string' ? likelyMeant(word, known) : undefined;
  return meant ? `Did you mean ${quote(meant)}?` : `Use one of: ${known.join(', ')}.`;
}
