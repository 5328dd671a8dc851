import fc from 'fast-check';
import { Matrix4 } from 'three';
import { expect, test } from 'vitest';
import { distance } from '../../../core/geometry/vector.ts';
import { DestructionView } from '../../../core/index.ts';
import { BROKEN, STANDING } from '../../../core/structure/holders.ts';
import { Role } from '../../../core/techniques/layered/data.ts';
import { bendBar } from '../../../core/looks/bar-curve.ts';
import { barRuns } from '../../../core/looks/exposed-bars.ts';
import { bake, drawCalls, frame } from './drawn.ts';

const polylineLength = (points) => points.slice(1).reduce((sum, point, i) => sum + distance(points[i], point), 0);

/** A 2 m bar through four cells, on the +x side. Island 0 has moved by `offset`. */
function runs(holders, { tethered = true, offset = [0, 0, 0] } = {}) {
  const spans = Float64Array.of(0, 0.25, 0.25, 0.5, 0.5, 0.75, 0.75, 1);
  const bars = [{ from: [0.2, 0, 0], to: [0.2, 2, 0], cells: Uint32Array.of(0, 1, 2, 3), spans }];
  const matrixOf = (cell) => (holders[cell] === 0 ? new Matrix4().makeTranslation(...offset) : new Matrix4());
  return barRuns({ bars, tethered }, { holderOf: (cell) => holders[cell], isRooted: () => true, matrixOf }).map(
    ({ points }) => points,
  );
}

test('a bar shows only where its cells are gone', () => {
  expect(runs([STANDING, STANDING, STANDING, STANDING])).toEqual([]);
  expect(runs([STANDING, BROKEN, STANDING, STANDING])).toEqual([
    [
      [0.2, 0.5, 0],
      [0.2, 1, 0],
    ],
  ]);
});

test('in a closing gap a bar keeps its length and buckles outward', () => {
  const [run] = runs([STANDING, BROKEN, 0, 0], { offset: [0, -0.4, 0] });
  expect(run.at(-1)[1]).toBeCloseTo(0.6);
  expect(polylineLength(run)).toBeCloseTo(0.5, 2);
  expect(Math.max(...run.map(([x]) => x))).toBeGreaterThan(0.35);
});

test('a pillar without its bottom cells still has its bars in the ground', () => {
  expect(runs([BROKEN, 0, 0, 0], { offset: [0, -0.2, 0] })[0][0]).toEqual([0.2, 0, 0]);
});

test('an untethered bar tears into two stubs', () => {
  const stubs = runs([STANDING, STANDING, 0, 0], { tethered: false, offset: [5, 0, 0] });
  expect(stubs.map((stub) => stub[0][0])).toEqual([0.2, 5.2]);
  for (const stub of stubs) expect(polylineLength(stub)).toBeLessThan(0.3);
});

test('a bent bar meets both ends and keeps its length, wherever they are', () => {
  const coordinate = fc.integer({ min: -25, max: 25 }).map((centimetres) => centimetres / 100);
  fc.assert(
    fc.property(
      fc.tuple(coordinate, coordinate, coordinate),
      fc.double({ min: 0, max: 3, noNaN: true }),
      (end, tilt) => {
        const from = { point: [0, 0, 0], direction: [0, 1, 0] };
        const run = bendBar(from, { point: end, direction: [Math.sin(tilt), -Math.cos(tilt), 0] }, 0.5, [1, 0, 0]);
        expect([run[0], run.at(-1)].flat()).toEqual([0, 0, 0, ...end].map((value) => expect.closeTo(value, 9)));
        expect(polylineLength(run)).toBeCloseTo(0.5, 2);
      },
    ),
    { seed: 2, numRuns: 300 },
  );
});

test('an object that is hidden, or has no cells left, shows no bars', async () => {
  const scene = await bake([{ id: 'p', kind: 'pillar' }]);
  const view = new DestructionView(scene);
  const cells = [...scene.assets[0].parts.roles.entries()].filter(([, role]) => role === Role.cell);
  const breaking = (some) => frame({ holders: Object.fromEntries(some.map(([part]) => [part, BROKEN])) });
  const rods = () => drawCalls(view).filter((mesh) => mesh.isInstancedMesh);
  view.show(breaking(cells.slice(1)));
  expect(rods()).toHaveLength(1);
  view.setHidden(['p']);
  expect(rods()).toHaveLength(0);
  view.setHidden([]);
  expect(rods()).toHaveLength(1);
  view.show(breaking(cells.slice(0, 1)));
  expect(rods()).toHaveLength(0);
});
