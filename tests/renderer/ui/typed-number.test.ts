import { expect, test } from 'vitest';
import { readNumber } from '../../../renderer/ui/typed-number.ts';

const [COUNT, METRES] = [{ integer: true }, { unit: 'm' }];

test.each([
  ['2.5', {}, 2.5],
  ['2,5', {}, 2.5],
  [' -.5 ', {}, -0.5],
  ['−2', {}, -2],
  ['1e3', {}, 1000],
  ['1 + 2 * 3', {}, 7],
  ['3 * (0.5 + 2)', {}, 7.5],
  ['8 / 4 / 2', {}, 1],
  ['5 - 2 - 1', {}, 2],
  ['2 * -3', {}, -6],
  ['1,000', COUNT, 1000],
  ['1 000', COUNT, 1000],
  ['1,000,000', METRES, 1e6],
  ['1,234.5', METRES, 1234.5],
  ['1.234,5', METRES, 1234.5],
  ['0,125', METRES, 0.125],
  ['1.125', METRES, 1.125],
  ['2 m', METRES, 2],
  ['50cm', METRES, 0.5],
  ['1m + 20 MM', METRES, 1.02],
  ['3m/2', METRES, 1.5],
  ['(10 + 2) in', METRES, 0.3048],
  ['250 ms', { unit: 's' }, 0.25],
  ['1.2 t', { unit: 'kg' }, 1200],
  ['90°', { unit: '°' }, 90],
  ['500 kPa', { unit: 'MPa' }, 0.5],
  ['2.4 g/cm3', { unit: 'kg/m³' }, 2400],
  ['50%', { unit: 'times' }, 0.5],
  ['512 px', { unit: 'px' }, 512],
])('"%s" in %o is %d', (text, sort, value) => expect(readNumber(text, sort)).toBe(value));

test.each(['', 'abc', '1 +', '(1', '1)', '1 2', '1 / 0', '1.2.3', '1,2,3', 'alert(1)'])('"%s" is no number', (text) => {
  expect(() => readNumber(text, METRES)).toThrow('is not a number');
});

test.each([
  ['1,500', METRES, 'could mean 1500 or 1.5'],
  ['1.500', COUNT, 'could mean 1500 or 1.5'],
  ['2 kg', METRES, '"kg" is not one of its units: m, mm, cm'],
  ['2 m', COUNT, 'a plain number'],
])('"%s" in %o says why it is refused', (text, sort, reason) => expect(() => readNumber(text, sort)).toThrow(reason));
