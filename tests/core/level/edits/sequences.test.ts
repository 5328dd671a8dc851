import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as edits from '../../../../core/authoring.ts';
import { currentLevel, edit, openDocument, redo, undo, useDocument } from '../../../../renderer/state/document.ts';

const SETTINGS = { seed: 6, numRuns: 150 };

function frozen(value) {
  if (typeof value === 'object' && value !== null) Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

const FIRST = frozen({
  spall: 1,
  studio: { note: 'an unknown field' },
  materials: { oak: { base: 'wood', density: 750 } },
  objects: [
    { id: 'yard', kind: 'group', position: [3, 0, 1], rotation: [0, 40, 0], scale: [2, 2, 2] },
    { id: 'gate', kind: 'block', parent: 'yard', material: 'oak', rotation: [10, 0, 80], mine: [1, 2] },
    { id: 'wall', kind: 'wall', position: [-5, 0, 0], openings: [{ x: 1 }] },
    { id: 'hut', kind: 'model', source: 'models/hut é.glb', technique: 'alpha-clip', scale: [-1, 1, 1] },
    { id: 'roof', kind: 'blob', parent: 'hut', position: [0, 2, 0] },
    { id: 'hinge', kind: 'weld', a: 'gate', b: 'wall' },
  ],
});

const number = (limit) => fc.integer({ min: -limit * 1000, max: limit * 1000 }).map((value) => value / 1000);
const vector = (limit) => fc.tuple(number(limit), number(limit), number(limit));
const factor = fc.constantFrom(0.5, 0.8, 1, 1.25, 2, -1);
const boundsIn = (level) => (id) => edits.boundsAround(edits.worldAffine(level, id).offset, 0.5);
const solids = (level, ids) => ids.filter((id) => edits.findObject(level, id).kind !== 'weld');

const EDITS = [
  (level, _, { v }) => edits.addObjects(level, [{ kind: 'pillar', position: v }, { kind: 'block' }]),
  (level, ids, { n }) => edits.setFields(level, ids, { name: `"Name" ${n}`, toughness: n / 3 }),
  (level, ids) => edits.resetFields(level, ids, ['position', 'name']),
  (level, _, { n }) => edits.setLevelFields(level, { seed: n, rubble: { max: n } }),
  (level, _, { n }) => edits.setMaterial(level, 'oak', { density: 100 * n }),
  (level, _, { n }) => edits.renameMaterial(level, 'oak', `ash-${n}`),
  (level) => edits.deleteMaterial(level, 'oak'),
  (level, ids) => edits.deleteObjects(level, ids.slice(0, 1)),
  (level, ids, { v }) => edits.moveObjects(level, ids, v),
  (level, ids, { v, angle }) => edits.rotateObjects(level, ids, v, v, angle),
  (level, ids, { v, factors }) => edits.scaleObjects(level, ids, v, factors),
  (level, ids, { v, n }) => edits.mirrorObjects(level, ids, v, n % 3),
  (level, ids) =>
    edits.reparentObjects(
      level,
      ids.slice(1).filter((id) => edits.findObject(level, id).kind !== 'blob'),
      solids(level, ids)[0],
    ),
  (level, ids) => edits.groupObjects(level, ids),
  (level, ids) => edits.ungroupObjects(level, ids),
  (level, ids) => edits.duplicateObjects(level, ids),
  (level, ids) => edits.pasteObjects(level, edits.copyObjects(level, ids, '/game'), '/game'),
  (level, ids, { v, n }) => edits.linearArray(level, ids, n % 3, v),
  (level, ids, { v }) => edits.gridArray(level, ids, [2, 1, 2], v),
  (level, ids, { v, angle }) => edits.radialArray(level, ids, 3, v, angle),
  (level, ids, { n }) => edits.alignObjects(level, ids, boundsIn(level), n % 3, 'max'),
  (level, ids, { n }) => edits.distributeObjects(level, ids, boundsIn(level), n % 3),
  (level, ids) => edits.dropToFloor(level, ids, boundsIn(level), () => 0),
  (level, ids, { n }) =>
    solids(level, ids).length > 1 ? edits.weldObjects(level, ...solids(level, ids).slice(0, 2), n % 3) : level,
  (level, ids) => edits.rerollObjects(level, ids),
  (level, ids, { v, n }) => edits.pushFace(level, ids[0], n % 3, n % 2 ? 1 : -1, v[0]),
  (level, _, { v }) => edits.setOpening(level, 'wall', 1, { x: v[0] }),
  (level, ids) => edits.extractPrefab(level, ids, '/game/prefabs/part.spall', '/game'),
  (level) => edits.rebasePaths(level, '/game', '/game/levels'),
];

const steps = fc.array(
  fc.record({
    which: fc.nat(EDITS.length - 1),
    picks: fc.array(fc.nat(99), { minLength: 1, maxLength: 3 }),
    n: fc.integer({ min: 1, max: 12 }),
    v: vector(10),
    angle: number(360),
    factors: fc.tuple(factor, factor, factor),
  }),
  { minLength: 4, maxLength: 16, size: 'max' },
);

/** Each level is frozen, so an edit that wrote to one would throw. */
function run(sequence) {
  openDocument(FIRST);
  for (const step of sequence) {
    const { objects } = currentLevel();
    const ids = objects.length ? step.picks.map((pick) => objects[pick % objects.length].id) : [];
    edit('Edit', (level) => frozen(EDITS[step.which](level, ids, step)));
  }
  return currentLevel();
}

test('any sequence of edits, undone, gives the first level, and redone the last', () => {
  const firstText = edits.stringifyLevel(FIRST);
  const property = fc.property(steps, (sequence) => {
    const lastText = edits.stringifyLevel(run(sequence));
    const count = useDocument.getState().stepIndex;
    expect(count).toBeLessThanOrEqual(sequence.length);
    for (let step = 0; step < count; step++) undo();
    expect(edits.stringifyLevel(currentLevel())).toBe(firstText);
    for (let step = 0; step < count; step++) redo();
    expect(edits.stringifyLevel(currentLevel())).toBe(lastText);
  });
  fc.assert(property, SETTINGS);
});

test('after any edits, saving and opening changes nothing, and the level has no error', () => {
  const property = fc.property(steps, (sequence) => {
    const level = run(sequence);
    expect(edits.parseLevel(edits.stringifyLevel(level), 'level.spall')).toStrictEqual(level);
    expect(edits.resolveLevel(level).problems.filter(edits.isError)).toEqual([]);
    expect(level.studio).toEqual(FIRST.studio);
  });
  fc.assert(property, SETTINGS);
});

test('reparenting, grouping and ungrouping move nothing in the world', () => {
  // Parents scale evenly or mirror: under any other scale a turned child would have to shear.
  const parent = fc.record({
    position: vector(20),
    rotation: fc.oneof(vector(180), fc.tuple(number(180), fc.constantFrom(90, -90, 180), number(180))),
    scale: fc.tuple(factor, fc.boolean()).map(([size, mirrored]) => [mirrored ? -size : size, size, size]),
    above: fc.nat(9),
  });
  const leafScale = fc.tuple(factor, factor, factor);
  const property = fc.property(
    fc.array(parent, { minLength: 2, maxLength: 6 }),
    leafScale,
    fc.nat(9),
    fc.nat(9),
    (parents, scale, a, b) => {
      const groups = parents.map(({ above, ...fields }, index) => ({
        id: `g${index}`,
        kind: 'group',
        ...fields,
        ...(above < index && { parent: `g${above}` }),
      }));
      const level = {
        spall: 1,
        objects: [...groups, { id: 'leaf', kind: 'block', parent: 'g0', rotation: [15, 25, 35], scale }],
      };
      const [one, other] = [a, b].map((pick) => groups[pick % groups.length].id);
      const results = [
        edits.reparentObjects(level, ['leaf'], other),
        edits.reparentObjects(level, [one], other),
        edits.reparentObjects(level, [one, 'leaf'], undefined),
        edits.groupObjects(level, [one, other, 'leaf']).level,
        edits.ungroupObjects(level, [one]).level,
      ];
      expect(edits.findObject(results[0], 'leaf').parent).toBe(other);
      const numbers = (of) =>
        new Map(edits.resolveLevel(of).objects.map(({ id, world }) => [id, [...world.linear.flat(), ...world.offset]]));
      const before = numbers(level);
      for (const result of results) {
        for (const [id, after] of numbers(result)) {
          const drift = Math.max(0, ...(before.get(id) ?? []).map((value, index) => Math.abs(value - after[index])));
          expect(drift).toBeLessThan(1e-4);
        }
      }
    },
  );
  fc.assert(property, SETTINGS);
});
