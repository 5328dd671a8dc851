import { printParseErrorCode, visit } from 'jsonc-parser';
import { InputError } from '../input-error.ts';
import { LIMITS } from '../limits.ts';
import { abridge } from './long-tokens.ts';

export type JsonRecord = Readonly<Record<string, unknown>>;

export function isRecord(value: unknown): value is JsonRecord {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

const CAUSES: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidSymbol: 'this is not a JSON value. Text goes in straight double quotes, and numbers must be finite',
  InvalidNumberFormat: 'this is not a number. Write one such as 0.5',
  UnexpectedEndOfNumber: 'this is not a number. Write one such as 0.5',
  PropertyNameExpected: 'expected a field name in double quotes',
  ValueExpected: 'expected a value',
  ColonExpected: 'a colon is missing before this',
  CommaExpected: 'a comma is missing before this',
  CloseBraceExpected: 'a closing "}" is missing',
  CloseBracketExpected: 'a closing "]" is missing',
  EndOfFileExpected: 'there is more text after the end. Remove it',
  InvalidCommentToken: 'JSON has no comments. Remove it',
  UnexpectedEndOfString: 'a closing double quote is missing',
  InvalidEscapeCharacter: 'a backslash in text must be doubled. In a path, write "/"',
  InvalidUnicode: 'a backslash in text must be doubled. In a path, write "/"',
  InvalidCharacter: 'text holds a tab or another control character. Remove it',
};

/** For a level, a prefab or a script; call it before reading one. */
export function checkTextSize(bytes: number, fileName: string): void {
  if (bytes <= LIMITS.levelBytes) return;
  const megabytes = (count: number): number => Math.ceil(count / (1024 * 1024));
  throw new InputError(
    `${fileName}: is ${megabytes(bytes)} MB, and the limit is ${megabytes(LIMITS.levelBytes)} MB. Split it into several files.`,
  );
}

function decode(source: Uint8Array | string, fileName: string): string {
  if (typeof source === 'string') return source.replace(/^\uFEFF/, '');
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(source);
  } catch {
    throw new InputError(`${fileName}: is not UTF-8 text. If it is a level or a script, save it again as UTF-8.`);
  }
}

function placeOf(text: string, offset: number): string {
  let [line, lineStart] = [1, 0];
  for (let at = 0; at < offset; at++) {
    if (text[at] !== '\n' && (text[at] !== '\r' || text[at + 1] === '\n')) continue;
    line++;
    lineStart = at + 1;
  }
  return `line ${line}, column ${offset - lineStart + 1}`;
}

/** Throws at the first fault, and before a value is built, so that input past the limits costs no memory. */
function checkSyntax(whole: string, fileName: string, list: string, mostEntries: number): void {
  const { text, originalOffset } = abridge(whole);
  const fail = (offset: number, cause: string): never => {
    throw new InputError(`${fileName}: ${placeOf(whole, originalOffset(offset))}: ${cause}.`);
  };
  const limit = (offset: number, count: number, most: number, things: string): void => {
    if (count > most)
      fail(offset, `more than ${most.toLocaleString('en')} ${things}, which is the limit. Split the file`);
  };
  const conflict = /^(<{7}|={7}|>{7})( |$)/m.exec(text);
  if (conflict) fail(conflict.index, 'a merge conflict is unresolved. Keep one side and remove the marker lines');

  const open: Set<string>[] = [];
  let topField = '';
  let entries = 0;
  let nodes = 0;
  let literals = 0;
  let lastComma = -1;
  const countEntry = (offset: number): void => {
    if (open.length === 2 && topField === list) limit(offset, ++entries, mostEntries, list);
  };
  const countNode = (offset: number): void => limit(offset, ++nodes, LIMITS.jsonNodes, 'lists, objects and fields');
  const begin = (offset: number): void => {
    countEntry(offset);
    countNode(offset);
    if (open.push(new Set()) > LIMITS.nesting) {
      fail(offset, `values are nested more than ${LIMITS.nesting} deep, which is the limit. Flatten them`);
    }
  };
  const end = (): void => void open.pop();
  visit(
    text,
    {
      onObjectBegin: begin,
      onArrayBegin: begin,
      onObjectEnd: end,
      onArrayEnd: end,
      onLiteralValue: (_, offset) => {
        countEntry(offset);
        limit(offset, ++literals, LIMITS.jsonLiterals, 'numbers and texts');
      },
      onSeparator: (character, offset) => {
        if (character === ',') lastComma = offset;
      },
      onObjectProperty: (name, offset) => {
        const seen = open.at(-1)!;
        if (seen.has(name)) fail(offset, `the field ${JSON.stringify(name)} is given twice. Keep one`);
        countNode(offset);
        limit(offset, seen.add(name).size, LIMITS.jsonFields, 'fields in one object');
        if (open.length === 1) topField = name;
      },
      onError: (code, offset, length) => {
        if (offset >= text.length) fail(offset, 'the file ends too early. It may be cut off: restore it from a copy');
        if (/[\]}]/.test(text[offset]) && lastComma >= 0 && !text.slice(lastComma + 1, offset).trim()) {
          fail(lastComma, 'JSON allows no trailing comma. Remove it');
        }
        const name = printParseErrorCode(code);
        const cutOff = name === 'UnexpectedEndOfString' && offset + length >= text.length;
        fail(offset, cutOff ? 'the file ends inside a text. It may be cut off' : (CAUSES[name] ?? 'this is not JSON'));
      },
    },
    { disallowComments: true },
  );
}

/** Reads a JSON object whose field `list` may hold at most `mostEntries`. */
export function parseJson(
  source: Uint8Array | string,
  fileName: string,
  list: string,
  mostEntries: number,
): JsonRecord {
  checkTextSize(source.length, fileName);
  const text = decode(source, fileName);
  if (!text.trim()) throw new InputError(`${fileName}: is empty. Restore it from a copy.`);
  if (text.startsWith('version https://git-lfs')) {
    throw new InputError(`${fileName}: is a Git LFS pointer, not the file itself. Run "git lfs pull".`);
  }
  checkSyntax(text, fileName, list, mostEntries);
  const value: unknown = JSON.parse(text);
  if (isRecord(value)) return value;
  throw new InputError(`${fileName}: line 1: expected a JSON object such as { "${list}": [] }.`);
}
