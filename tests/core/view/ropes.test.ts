import { expect, test } from 'vitest';
import { DestructionView, distance, hangingCurve, stillFrame } from '../../../core/authoring.ts';
import { Ropes } from '../../../core/view/effects/ropes.ts';
import { load } from '../level/levels.ts';

test('a slack rope hangs as the catenary y = cosh x does', () => {
  const points = hangingCurve([-1, Math.cosh(-1), 0], [2, Math.cosh(2), 0], Math.sinh(2) - Math.sinh(-1));
  expect(points.length).toBeGreaterThan(8);
  for (const [x, y] of points) expect(y).toBeCloseTo(Math.cosh(x), 6);
});

test.each([[[0, 2, 0]], [[0, -2, 0]], [[0, 0, 0]], [[3, 1, -2]]] as const)('a rope to %j keeps its length', (to) => {
  const points = hangingCurve([0, 0, 0], to, 5);
  const drawn = points.slice(1).reduce((sum, point, index) => sum + distance(point, points[index]), 0);
  expect(drawn).toBeCloseTo(5, 1);
  expect(distance(points.at(-1)!, to)).toBeCloseTo(0, 6);
});

test("ropes are the scene's until a frame says otherwise, and again after a reset", async () => {
  const { scene } = await load([
    { id: 'ball', kind: 'block', pieces: 1, position: [0, 1, 0], fixed: false },
    { id: 'rope', kind: 'rope', position: [0, 2, 0], a: 'ball' },
  ]);
  const view = new DestructionView(scene);
  const ropes = view.children[0].children.find((child) => child instanceof Ropes)!;
  const after = (fields) => (view.show({ ...stillFrame([]), ...fields }), ropes.count);
  expect([ropes.count, after({}), after({ ropes: new Float64Array() }), after({}), after({ reset: true })]).toEqual([
    1, 1, 0, 0, 1,
  ]);
  view.setHidden(['rope']);
  expect(ropes.count).toBe(0);
});
