const LONGEST = 10_000;
const [QUOTE, BACKSLASH, SPACE, TAB] = ['"', '\\', ' ', '\t'].map((character) => character.charCodeAt(0));

export interface Abridged {
  readonly text: string;
  /** Where an offset into the abridged text lies in the whole. */
  originalOffset(offset: number): number;
}

function isJson(token: string): boolean {
  try {
    JSON.parse(token);
    return true;
  } catch {
    return false;
  }
}

/** Of the text in quotes or the run of blanks that starts here, or else of the one character. */
function endOfToken(text: string, start: number): number {
  let end = start;
  if (text.charCodeAt(start) === QUOTE) {
    for (end++; end < text.length && text.charCodeAt(end) !== QUOTE; end++)
      if (text.charCodeAt(end) === BACKSLASH) end++;
    return Math.min(end + 1, text.length);
  }
  while (text.charCodeAt(end) === SPACE || text.charCodeAt(end) === TAB) end++;
  return Math.max(end, start + 1);
}

/**
 * The same JSON for a syntax check, with short stand-ins for very long texts and runs of blanks. The checking scanner
 * joins those a character at a time, at some 40 bytes each.
 */
export function abridge(text: string): Abridged {
  const pieces: string[] = [];
  const cuts: { end: number; removed: number }[] = [];
  let [copied, removed] = [0, 0];
  for (let start = 0, end; start < text.length; start = end) {
    end = endOfToken(text, start);
    if (end - start <= LONGEST) continue;
    const token = text.slice(start, end);
    // A faulty text keeps its start, which is where the fault is reported. Whole ones differ, as field names must.
    const standIn = token[0] !== '"' ? ' ' : isJson(token) ? `"\\u0000${start}"` : token.slice(0, LONGEST);
    pieces.push(text.slice(copied, start), standIn);
    copied = end;
    removed += token.length - standIn.length;
    cuts.push({ end: end - removed, removed });
  }
  return {
    text: cuts.length > 0 ? pieces.join('') + text.slice(copied) : text,
    originalOffset: (offset) => offset + (cuts.findLast(({ end }) => end <= offset)?.removed ?? 0),
  };
}
