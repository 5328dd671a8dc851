import { cutOff, damaged } from '../refusals.ts';
import { forEachLine } from '../text.ts';
import { MAX_RECORD_DEPTH, type FbxRecord, type FbxValue } from './record.ts';

/** A comment, a quoted text, a brace, or a word with its colon if it names a record. Commas only part values. */
const TOKEN = /;.*|"[^"]*"?|[{}]|[^\s,{}":;]+:?/g;

export function parseTextFbx(bytes: Uint8Array): FbxRecord {
  const root: FbxRecord = { name: '', values: [], children: [] };
  const open = [root];
  let latest: FbxRecord | undefined;
  forEachLine(bytes, (line, number) => {
    for (const token of line.match(TOKEN) ?? []) {
      if (token[0] === ';') break;
      if (token.endsWith(':') && token[0] !== '"') {
        latest = { name: token.slice(0, -1), values: [], children: [] };
        open.at(-1)!.children.push(latest);
      } else if (token === '}' && open.length > 1) {
        closeArray(open.pop()!);
        latest = undefined;
      } else if (!latest || token === '}' || open.length > MAX_RECORD_DEPTH) {
        throw damaged(`line ${number} is not FBX`);
      } else if (token === '{') {
        open.push(latest);
      } else {
        latest.values.push(valueOf(token));
      }
    }
  });
  if (open.length > 1) throw cutOff(`it ends within its "${open[1].name}" record`);
  return root;
}

function valueOf(token: string): FbxValue {
  if (token[0] === '"') return token.slice(1, -1).replaceAll('&quot;', '"');
  const number = Number(token);
  if (Number.isNaN(number)) return token;
  return Math.abs(number) > Number.MAX_SAFE_INTEGER && /^-?\d+$/.test(token) ? BigInt(token) : number;
}

/** Turns `Name: *3 { a: 1,2,3 }` into one array value, as in a binary file. */
function closeArray({ values, children }: FbxRecord): void {
  if (children[0]?.name === 'a') values[0] = Float64Array.from(children.pop()!.values, Number);
}
