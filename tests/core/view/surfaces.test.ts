import { Color } from 'three';
import { expect, test } from 'vitest';
import { heatColor } from '../../../core/view/overlays/heat-ramp.ts';
import { LOOKS } from '../../../core/looks/looks.ts';
import { SIDE } from '../../../core/looks/noise.ts';
import { paint } from '../../../core/looks/painting.ts';

test.each(Object.keys(LOOKS).filter((name) => LOOKS[name].texture))('%s tiles without a seam', (surface) => {
  const { colors } = paint(LOOKS[surface]);
  for (const [across, along] of [
    [1, SIDE],
    [SIDE, 1],
  ]) {
    const steps = Array.from({ length: SIDE }, (_, line) => {
      let sum = 0;
      for (let i = 0; i < SIDE; i++) {
        sum += Math.abs(
          colors[4 * (line * across + i * along)] - colors[4 * (((line + 1) % SIDE) * across + i * along)],
        );
      }
      return sum;
    });
    expect(steps.pop()).toBeLessThan(1.1 * Math.max(...steps));
  }
});

test('brick is laid in running bond, 225 by 75 mm', () => {
  const { colors } = paint(LOOKS.brick);
  const isMortar = (x, y) => {
    const [column, row] = [x, y].map((metres) => Math.floor((metres / LOOKS.brick.size) * SIDE));
    const [red, , blue] = colors.subarray(4 * (row * SIDE + column));
    return blue > 0.75 * red;
  };
  expect([isMortar(0.1, 0.075), isMortar(0.225, 0.04), isMortar(0.3375, 0.11)]).toEqual([true, true, true]);
  expect([isMortar(0.3375, 0.04), isMortar(0.225, 0.11)]).toEqual([false, false]);
});

test('the heat ramp grows lighter all the way, so it needs no colour vision', () => {
  const luminances = Array.from({ length: 41 }, (_, step) => {
    const { r, g, b } = new Color(`rgb(${heatColor(step / 40).map(Math.round)})`);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b;
  });
  expect(luminances).toEqual([...new Set(luminances)].sort((a, b) => a - b));
});

test('heat past the scale is clamped', () => {
  expect([Infinity, -1].map(heatColor)).toEqual([1, 0].map(heatColor));
});
