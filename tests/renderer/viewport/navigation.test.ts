import { expect, test } from 'vitest';
import { isTwoFingers, useNavigation } from '../../../renderer/viewport/navigation.ts';

const NOTCH = { deltaX: 0, deltaY: 100, deltaMode: 0, wheelDelta: -120 } as any;
const fingers = (deltaX, deltaY) => ({ deltaX, deltaY, deltaMode: 0, wheelDelta: -3 * deltaY }) as any;

test('two fingers orbit from their first slanting move until a wheel turns, unless the user has said which it is', () => {
  expect(isTwoFingers(NOTCH, true)).toBe(false);
  expect(isTwoFingers(fingers(1, 2), true)).toBe(true);
  expect([isTwoFingers(fingers(0, 40), false), isTwoFingers(fingers(0, 2), true)]).toEqual([true, true]);
  expect(isTwoFingers(NOTCH, true)).toBe(false);
  useNavigation.setState({ mouse: true });
  expect(isTwoFingers(fingers(1, 2), true)).toBe(false);
  useNavigation.setState({ mouse: false, trackpad: true });
  expect(isTwoFingers(NOTCH, true)).toBe(true);
});
