import { expect, test } from 'vitest';
import { parseScript, stringifyScript } from '../../../core/authoring.ts';

const SHOT = { at: 0.1, type: 'shot', from: [0, 1.5, 5], toward: [0, 1.5, 0] };
const parse = (script) => parseScript(JSON.stringify(script), 'take.json');

test('a script is written one action a line, and read back the same', () => {
  const script = parse({ actions: [{ toward: SHOT.toward, ...SHOT }], seconds: 5 });
  const line = '{ "at": 0.1, "type": "shot", "from": [0, 1.5, 5], "toward": [0, 1.5, 0] }';
  expect(stringifyScript(script)).toBe(`{\n  "seconds": 5,\n  "actions": [\n    ${line}\n  ]\n}\n`);
  expect(parseScript(`\uFEFF${stringifyScript(script)}`, 'take.json')).toEqual({ seconds: 5, actions: [SHOT] });
});

test('with no length, it runs five seconds past its last action', () => {
  expect(parse({ actions: [{ ...SHOT, at: 3 }, SHOT] }).seconds).toBe(8);
});

test.each([
  [{ seconds: 1, actions: [SHOT, { ...SHOT, type: 'shoot' }] }, /actions\[1\].*"shoot". Did you mean "shot"/],
  [
    { seconds: 1, actions: [{ at: 0, type: 'blast', centre: [0, 0, 0] }] },
    /"actions\[0\].centre". Did you mean "center"/,
  ],
  [{ seconds: 1, actions: [{ ...SHOT, impuls: 5 }] }, /Did you mean "impulse"/],
  [{ seconds: 1, actions: [{ ...SHOT, at: -1 }] }, /actions\[0\].at is -1, but must be at least 0/],
  [{ seconds: 1, actions: [{ at: 0, type: 'remove' }] }, /actions\[0\].object is missing/],
  [{ seconds: 1, actions: [null] }, /actions\[0\] has no "type"/],
  [{ second: 1, actions: [] }, /Did you mean "seconds"/],
  [{ spall: 1, objects: [] }, /is a level/],
  [{ name: 'x' }, /not a script/],
])('%j is refused', (script, message) => {
  expect(() => parse(script)).toThrow(message);
  expect(() => parse(script)).toThrow(/^take\.json: /);
});

test('what would silently do nothing is a warning', () => {
  const warnings: string[] = [];
  const text = JSON.stringify({
    seconds: 1,
    actions: [
      { ...SHOT, force: 9 },
      { ...SHOT, at: 2 },
    ],
  });
  parseScript(text, 'take.json', ({ message }) => warnings.push(message));
  expect(warnings).toEqual([
    expect.stringContaining('actions[0].force'),
    expect.stringContaining('actions[1] is due at 2 s'),
  ]);
});
