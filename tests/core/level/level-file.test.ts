import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError, parseLevel, resolveLevel, stringifyLevel } from '../../../core/authoring.ts';
import { levelOf } from './levels.ts';

const CLEAN = '{\n  "spall": 1,\n  "objects": [\n    { "id": "pilier é", "kind": "pillar" }\n  ]\n}\n';
const bytes = (text) => new TextEncoder().encode(text);
const refusal = (source) => {
  try {
    parseLevel(source, 'hall.spall');
  } catch (error) {
    return error instanceof InputError ? error.message : `not an InputError: ${error}`;
  }
  return 'opened';
};

describe('reading', () => {
  test.each([
    ['a byte-order mark', bytes(`\uFEFF${CLEAN}`)],
    ['a byte-order mark in a string', `\uFEFF${CLEAN}`],
    ['CRLF', bytes(CLEAN.replaceAll('\n', '\r\n'))],
  ])('%s changes nothing', (_, source) => {
    expect(parseLevel(source, 'a.spall')).toEqual({ spall: 1, objects: [{ id: 'pilier é', kind: 'pillar' }] });
  });

  test.each([
    ['a trailing comma in a list', CLEAN.replace('" }', '" },'), /line 4, column 43: .*trailing comma/],
    [
      'a trailing comma, with CRLF',
      CLEAN.replace('  ]', '  ],').replaceAll('\n', '\r\n'),
      /line 5, column 4: .*trailing comma/,
    ],
    ['a missing comma', CLEAN.replace('1,', '1'), /line 3, column 3: a comma is missing/],
    [
      'a merge conflict',
      CLEAN.replace('  "objects', '<<<<<<< HEAD\n=======\n>>>>>>> b\n  "objects'),
      /line 3.*merge conflict/,
    ],
    ['a comment', `// hall\n${CLEAN}`, /line 1, column 1: JSON has no comments/],
    ['NaN', CLEAN.replace('"pillar"', '"pillar", "size": [NaN]'), /line 4.*finite/],
    ['a single backslash', CLEAN.replace('é', 'models\\castle'), /line 4.*backslash/],
    ['a field given twice', CLEAN.replace('"kind"', '"id": "q", "kind"'), /line 4.*"id" is given twice/],
    ['a cut-off file', CLEAN.slice(0, 31), /line 4.*cut off/],
    ['an empty file', '', /is empty/],
    ['a Git LFS pointer', 'version https://git-lfs.github.com/spec/v1\noid sha256:0\n', /git lfs pull/],
    ['UTF-16', new Uint8Array(Buffer.from(`\uFEFF${CLEAN}`, 'utf16le')), /UTF-8/],
    ['a newer version', CLEAN.replace('1', '2'), /newer format version/],
    ['a version in quotes', CLEAN.replace('1', '"1"'), /the number 1/],
    ['a script', '{ "seconds": 1, "actions": [] }', /is a script/],
    ['a list', '[]', /expected a JSON object/],
    ['no objects', '{ "spall": 1 }', /"objects" is missing/],
    ['values nested too deeply', `{"a":${'['.repeat(100_000)}`, /more than 64 deep/],
    ['too many objects', `{"spall":1,"objects":[${'{},'.repeat(50_000)}{}]}`, /more than 50,000 objects/],
    [
      'a fault after very long blanks',
      `{"a":${' \t'.repeat(50_000)}1,\r\n${' '.repeat(20_000)}x}`,
      /line 2, column 20001/,
    ],
    ['a fault after a very long text', `{"a":"${'\\n'.repeat(50_000)}" "b":1}`, /line 1, column 100009: a comma/],
    ['a fault in a very long text', `{\n"a":"${'x'.repeat(50_000)}\\q",\n"b":1}`, /line 2, column 5/],
    ['too many lists', `{"a":[${'[],'.repeat(5_000_000)}0]}`, /more than 5,000,000 lists, objects and fields/],
    ['too many numbers', `{"a":[${'0,'.repeat(10_000_000)}0]}`, /more than 10,000,000 numbers/],
    ['too many fields', `{${Array.from({ length: 100_001 }, (_, i) => `"${i}":0`)}}`, /100,000 fields in one object/],
    ['too many bytes', new Uint8Array(64 * 1024 * 1024 + 1), /limit is 64 MB/],
  ])('%s is refused with its place and cause', (_, source, message) => {
    expect(refusal(source)).toMatch(/^hall\.spall: /);
    expect(refusal(source)).toMatch(message);
  });

  test('any damage to the text gives a level or an InputError', () => {
    const edits = fc.array(
      fc.tuple(fc.nat(CLEAN.length), fc.nat(3), fc.constantFrom(...'{}[],:"\\0-e. \u00a0\v\u2028x', '')),
      { maxLength: 4 },
    );
    const check = (list) => {
      const text = list.reduce((all, [at, cut, put]) => all.slice(0, at) + put + all.slice(at + cut), CLEAN);
      expect(refusal(text)).not.toMatch(/not an InputError/);
    };
    fc.assert(fc.property(edits, check), { seed: 1, numRuns: 2000 });
  });
});

describe('writing', () => {
  test('gives one field a line, in a fixed order', () => {
    const openings = [{ height: 2, x: 1, width: 1, y: 0 }];
    const level = levelOf(
      [{ tags: ['a'], zed: 1, openings, size: [4, 3, 1], position: [1, 0, 0], kind: 'wall', id: 'w' }],
      {
        materials: { foam: { density: 30, base: 'wood' } },
        author: 'x',
        seed: 3,
      },
    );
    expect(stringifyLevel(level)).toBe(`{
  "spall": 1,
  "seed": 3,
  "materials": {
    "foam": { "base": "wood", "density": 30 }
  },
  "author": "x",
  "objects": [
    {
      "id": "w",
      "kind": "wall",
      "position": [1, 0, 0],
      "size": [4, 3, 1],
      "openings": [
        { "x": 1, "y": 0, "width": 1, "height": 2 }
      ],
      "tags": ["a"],
      "zed": 1
    }
  ]
}
`);
  });

  test('keeps bad objects and unknown fields', () => {
    const text = `{ "spall": 1, "__proto__": { "a": 1 }, "objects": [null, 7, { "kind": "pillar" }, { "id": "p", "kind": 3 },
      { "id": "q", "kind": "pilar", "spread": true, "entries": [] }, { "id": "q", "kind": "wall", "size": [1e999, 0, "x"] }] }`;
    const level = parseLevel(text, 'a.spall');
    expect(level.objects.map(({ id }) => id)).toEqual(['objects[0]', 'objects[1]', 'objects[2]', 'p', 'q', 'q']);
    expect(JSON.parse(stringifyLevel(level))).toEqual(JSON.parse(text));
  });

  test('any JSON in any field resolves without a throw, and survives saving', () => {
    const names = [
      'id',
      'kind',
      'parent',
      'size',
      'scale',
      'openings',
      'technique',
      'a',
      'b',
      'material',
      'properties',
      'constructor',
    ];
    const value = fc.oneof(
      fc.constantFrom('p', 'q', 'wall', 'model', 'weld', 'toString'),
      fc.jsonValue({ maxDepth: 2 }),
    );
    const named = fc.record({
      id: fc.constantFrom('p', 'q', 'r'),
      kind: fc.constantFrom('wall', 'model', 'weld', 'group'),
    });
    const object = fc
      .tuple(named, fc.dictionary(fc.constantFrom(...names), value, { maxKeys: 3 }))
      .map(([a, b]) => ({ ...a, ...b }));
    const fields = fc.dictionary(fc.constantFrom('seed', 'rubble', 'materials', 'other'), value);
    const check = (objects, rest) => {
      const level = levelOf(objects, rest);
      resolveLevel(level);
      const text = stringifyLevel(level);
      expect(parseLevel(text, 'a.spall')).toEqual(level);
      expect(stringifyLevel(parseLevel(text, 'a.spall'))).toBe(text);
    };
    fc.assert(fc.property(fc.array(fc.oneof(object, value), { maxLength: 5 }), fields, check), {
      seed: 1,
      numRuns: 400,
    });
  });
});

test('very long texts and blanks are read as they are', () => {
  const [first, second] = ['a', 'b'].map((end) => `${' "\n'.repeat(10_000)}${end}`);
  const level = { spall: 1, objects: [], [first]: second, [second]: first };
  expect(parseLevel(' '.repeat(100_000) + JSON.stringify(level), 'a.spall')).toEqual(level);
});
