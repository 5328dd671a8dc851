import { describe, expect, test } from 'vitest';
import { triangleCross } from '../../../../core/geometry/mesh/mesh.ts';
import { Random } from '../../../../core/geometry/random.ts';
import { addScaled, distance, dot, length, normalize, scale, vectorAt } from '../../../../core/geometry/vector.ts';
import { previewHit } from '../../../../core/techniques/deformable/preview-hit.ts';
import { deepestDent, dentMeshes } from '../../../../core/techniques/deformable/skinning.ts';
import { bakeMetal, dentOf, hitAt, widestTear, withMetal, worstStretch } from './metal.ts';

const barrel = await bakeMetal({ kind: 'barrel' });
const sheet = await bakeMetal({ kind: 'sheet' });
const locker = await bakeMetal({ kind: 'sheet', style: 'locker', size: [0.4, 0.9, 0.5] });

describe('parameters', () => {
  const dents = (name, values, hit?) => values.map((value) => dentOf(withMetal(barrel.data, { [name]: value }), hit));

  test('have the documented defaults', async () => {
    expect(barrel.data.metal).toMatchObject({
      mass: 20,
      stiffness: 10,
      hardness: 10,
      maxStretch: 0.01,
      explosionScale: 1,
    });
    expect((await bakeMetal({ kind: 'sheet', skeletonMass: 0.5 })).data.metal.maxImpulse).toBe(50);
  });

  test.each([
    ['stiffness', [0.1, 10, 1000]],
    ['hardness', [0.1, 10, 1000]],
    ['mass', [5, 20, 200]],
    ['skeletonMass', [1, 5, 50]],
  ])('more %s gives a shallower dent', (name, values) => {
    const [soft, usual, hard] = dents(name, values);
    expect(soft).toBeGreaterThan(usual);
    expect(usual).toBeGreaterThan(hard);
  });

  test('stiffness spreads a dent, and hardness lessens its stretch', () => {
    const dent = (changes) => previewHit(withMetal(sheet.data, { maxStretch: 10, ...changes }), undefined, hitAt(0, 1));
    const width = (offsets) => offsets.reduce((sum, x) => sum + Math.abs(x), 0) / deepestDent(sheet.data, offsets);
    expect(width(dent({ stiffness: 1000 }))).toBeGreaterThan(1.2 * width(dent({ stiffness: 0 })));
    expect(worstStretch(sheet.data, dent({ hardness: 100 }))).toBeLessThan(
      worstStretch(sheet.data, dent({ hardness: 1 })) / 2,
    );
  });

  test.each([0, 0.001, 0.01, 0.3])('maxStretch %d holds for any impulse, and is used', (maxStretch) => {
    const data = withMetal(sheet.data, { maxStretch, maxImpulse: 1e9 });
    const stretches = [1, 100, 1e4, 1e9].map((impulse) =>
      worstStretch(data, previewHit(data, undefined, hitAt(0, 1, impulse))),
    );
    expect(Math.max(...stretches)).toBeLessThanOrEqual(maxStretch + 1e-12);
    expect(Math.max(...stretches)).toBeGreaterThanOrEqual(maxStretch / 2);
  });

  test('a hit past maxImpulse dents as one at it', () => {
    const capped = withMetal(barrel.data, { maxImpulse: 4 });
    expect(dentOf(capped, hitAt(0, 0.45, 400))).toBe(dentOf(barrel.data, hitAt(0, 0.45, 4)));
    expect(dentOf(capped)).toBeLessThan(dentOf(barrel.data));
  });

  test('pins hold the metal still', async () => {
    const { data } = await bakeMetal({ kind: 'sheet', scale: [2, 1, 1], pins: [{ x: 0.25, y: 1, radius: 0.24 }] });
    expect(dentOf(data, hitAt(0.5, 1))).toBe(0);
    expect(dentOf(data, hitAt(-0.5, 1))).toBeGreaterThan(0.005);
  });

  test('a held sheet keeps its edges', async () => {
    const { data } = await bakeMetal({ kind: 'sheet', held: 'edges' });
    const offsets = previewHit(data, undefined, hitAt(0.4, 1, 500, 'impact'));
    data.pinned.forEach((pinned, vertex) => {
      const [x, y] = vectorAt(data.skeleton.positions, vertex);
      expect(Boolean(pinned)).toBe(Math.abs(x) > 0.5 || y < 0 || y > 2);
      expect(pinned * length(vectorAt(offsets, vertex))).toBe(0);
    });
    expect(deepestDent(data, offsets)).toBeGreaterThan(0.01);
  });
});

test('dents add up', () => {
  const once = previewHit(barrel.data, undefined, hitAt(0, 0.45));
  const twice = previewHit(barrel.data, once, hitAt(0, 0.45));
  expect(deepestDent(barrel.data, twice)).toBeGreaterThan(1.3 * deepestDent(barrel.data, once));
});

test('the far side stays where it is, however hard the hit', () => {
  const offsets = previewHit(withMetal(barrel.data, { maxImpulse: 1e9 }), undefined, hitAt(0, 0.45, 1e9, 'impact'));
  const far = [...barrel.data.pinned.keys()].filter((vertex) => barrel.data.skeleton.positions[3 * vertex + 2] < -0.25);
  expect(Math.max(...far.map((vertex) => length(vectorAt(offsets, vertex))))).toBe(0);
});

test.each([
  ['a barrel', barrel, 1000],
  ['a generated skeleton', locker, 200],
])('random hits leave %s whole, with no NaN and no edge over its limit', (_, { asset, data }, count) => {
  const random = new Random(7);
  let offsets;
  let worst = 0;
  for (let hit = 0; hit < count; hit++) {
    const direction = random.direction();
    const origin = addScaled(addScaled([0, 0.45, 0], random.direction(), 0.2), direction, -3);
    const impulse = 1e4 ** random.next() / 5;
    offsets = previewHit(data, offsets, { origin, direction, impulse, cause: hit % 4 ? 'shot' : 'impact' });
    if (hit % 10 === 9) worst = Math.max(worst, worstStretch(data, offsets));
  }
  expect(worst).toBeLessThanOrEqual(0.01 + 1e-12);
  const dented = dentMeshes(asset, offsets);
  expect(dented.every(({ positions, normals }) => [...positions, ...normals].every(Number.isFinite))).toBe(true);
  expect(widestTear(asset.partModel.meshes, dented)).toBe(0);
  expect(deepestDent(data, offsets)).toBeGreaterThan(0.05);
});

describe('the skin', () => {
  test('is the mesh itself at rest', () => {
    for (const { asset, data } of [barrel, sheet, locker]) {
      const [{ positions, normals }] = dentMeshes(asset, new Float32Array(data.skeleton.positions.length));
      const [rest] = asset.partModel.meshes;
      expect(positions.every((value, i) => value === rest.positions[i])).toBe(true);
      expect(normals.every((value, i) => value === rest.normals[i])).toBe(true);
    }
  });

  test('turns its normals with the dented surface', () => {
    const data = withMetal(sheet.data, { maxStretch: 1 });
    const [rest] = sheet.asset.partModel.meshes;
    const [dented] = dentMeshes(sheet.asset, previewHit(data, undefined, hitAt(0, 1, 60)));
    let [before, after] = [0, 0];
    for (let triangle = 0; triangle < rest.indices.length / 3; triangle++) {
      const facing = normalize(triangleCross({ positions: dented.positions, indices: rest.indices }, triangle));
      const shading = (normals) =>
        normalize(
          [0, 1, 2].reduce(
            (sum, k) => addScaled(sum, vectorAt(normals, rest.indices[3 * triangle + k]), 1),
            scale(facing, 0),
          ),
        );
      before += 1 - dot(facing, shading(rest.normals));
      after += 1 - dot(facing, shading(dented.normals));
    }
    // Not to nothing: a triangle that lies across a crease has no one normal.
    expect(after).toBeLessThan(before / 5);
    expect(distance(vectorAt(dented.normals, 0), [0, 0, 0])).toBeCloseTo(1, 5);
  });
});
