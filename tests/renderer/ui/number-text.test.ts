import { expect, test } from 'vitest';
import { formatNumber, parseNumber } from '../../../renderer/ui/number-text.ts';

test.each([
  ['2.5', 2.5],
  ['2,5', 2.5],
  [' -.5 ', -0.5],
  ['1e3', 1000],
  ['1 + 2 * 3', 7],
  ['3 * (0.5 + 2)', 7.5],
  ['8 / 4 / 2', 1],
  ['5 - 2 - 1', 2],
  ['2 * -3', -6],
])('"%s" is %d', (text, value) => expect(parseNumber(text)).toBe(value));

test.each(['', 'abc', '1 +', '(1', '1)', '1 2', '1 / 0', '1.2.3', 'alert(1)'])('"%s" is no number', (text) => {
  expect(parseNumber(text)).toBeUndefined();
});

test('numbers are shown short, but a small one is never shown as zero', () => {
  expect([0.1 + 0.2, 1 / 3, 0.00002, 1e-16, -0].map(formatNumber)).toEqual(['0.3', '0.3333', '0.00002', '0', '0']);
});
