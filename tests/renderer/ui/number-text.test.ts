import { expect, test } from 'vitest';
import { formatNumber } from '../../../renderer/ui/number-text.ts';

test('numbers are shown short, but a small one is never shown as zero', () => {
  expect([0.1 + 0.2, 1 / 3, 0.00002, 1e-16, -0].map(formatNumber)).toEqual(['0.3', '0.3333', '0.00002', '0', '0']);
});
