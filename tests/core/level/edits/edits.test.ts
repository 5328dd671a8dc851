import { Euler, Matrix4, Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import * as edits from '../../../../core/authoring.ts';

const levelOf = (...objects) => ({ spall: 1, objects });
const get = edits.findObject;
const where = (level, id) => edits.worldAffine(level, id).offset.map(edits.tidy);
const block = (id, fields = {}) => ({ id, kind: 'block', ...fields });

describe('adding and changing', () => {
  test('new objects get readable ids that the level has not used', () => {
    const { ids } = edits.addObjects(levelOf({ id: 'pillar-2', kind: 'pillar' }), [
      { kind: 'pillar' },
      { kind: 'pillar' },
      { kind: 'block', name: 'Façade Nord' },
      { kind: 'model', id: '///' },
    ]);
    expect(ids).toEqual(['pillar-1', 'pillar-3', 'façade-nord-1', 'object-1']);
  });

  test('unknown fields stay, and untouched objects keep their identity', () => {
    const level = { ...levelOf(block('a', { mine: { x: 1 } }), block('b')), studio: 'x' };
    const next = edits.setFields(level, ['a'], { pieces: 4 });
    expect(next).toEqual({ ...levelOf(block('a', { mine: { x: 1 }, pieces: 4 }), block('b')), studio: 'x' });
    expect(next.objects[1]).toBe(level.objects[1]);
    expect(edits.resetFields(next, ['a'], ['pieces'])).toEqual(level);
  });

  test('an edit that changes nothing gives the same level', () => {
    const level = levelOf(block('a', { size: [1, 2, 3], position: [1, 0, 0] }));
    expect(edits.setFields(level, ['a'], { size: [1, 2, 3], name: undefined })).toBe(level);
    expect(edits.moveObjects(level, ['a'], [0, 0, 0])).toBe(level);
    expect(edits.deleteObjects(level, ['absent'])).toBe(level);
  });

  test('deleting takes children and dangling welds, also those to a prefab child', () => {
    const level = levelOf(
      { id: 'g', kind: 'group' },
      { id: 'hut', kind: 'instance', parent: 'g' },
      block('b'),
      block('c'),
      { id: 'w1', kind: 'weld', a: 'hut/door', b: 'b' },
      { id: 'w2', kind: 'weld', a: 'c', b: 'b' },
    );
    expect(edits.deleteObjects(level, ['g']).objects.map(({ id }) => id)).toEqual(['b', 'c', 'w2']);
  });

  test('re-rolling reaches into groups', () => {
    const level = levelOf({ id: 'g', kind: 'group' }, block('a', { parent: 'g', variant: 4 }));
    expect(edits.resolveLevel(edits.rerollObjects(level, ['g'])).objects[1].variant).toBe(5);
  });

  test('a pair keeps one weld, whichever way round it is named', () => {
    const welded = edits.weldObjects(levelOf(block('a'), block('b')), 'a', 'b').level;
    expect(edits.unweldObjects(welded, 'b', 'a').level.objects.slice(2)).toEqual([
      { id: 'weld-1', kind: 'weld', a: 'a', b: 'b', strength: 0 },
    ]);
  });

  test('objects follow a renamed material, and fall back to the base of a deleted one', () => {
    const level = edits.setMaterial(levelOf(block('a', { material: 'oak' })), 'oak', { base: 'wood', density: 750 });
    const renamed = edits.renameMaterial(level, 'oak', 'ash');
    expect(renamed.materials).toEqual({ ash: { base: 'wood', density: 750 } });
    expect(edits.deleteMaterial(renamed, 'ash')).toEqual(levelOf(block('a', { material: 'wood' })));
  });
});

describe('placing', () => {
  test('transforms compose as they do in three.js', () => {
    const parent = { position: [1, 2, 3], rotation: [10, 20, 30], scale: [2, -1, 0.5] };
    const child = { position: [-4, 0, 1], rotation: [0, 100, -45], scale: [1, 3, 1] };
    const matrix = ({ position, rotation, scale }) =>
      new Matrix4().compose(
        new Vector3(...position),
        new Quaternion().setFromEuler(new Euler(...rotation.map((angle) => (angle * Math.PI) / 180))),
        new Vector3(...scale),
      );
    const { linear, offset } = edits.worldAffine(
      levelOf(block('p', parent), block('c', { ...child, parent: 'p' })),
      'c',
    );
    const expected = matrix(parent)
      .multiply(matrix(child))
      .elements.filter((_, index) => index % 4 < 3);
    [...linear.flat(), ...offset].forEach((value, index) => expect(value).toBeCloseTo(expected[index], 9));
  });

  test('numbers stay tidy', () => {
    const moved = edits.moveObjects(levelOf(block('a', { position: [0.1, 0, 0] })), ['a'], [0.2, 0, 0]);
    expect(get(moved, 'a').position).toEqual([0.3, 0, 0]);
  });

  test.each([45, 90, 135, 180, -90, -170])('a turn of %d° about y is written as just that', (degrees) => {
    const turned = edits.rotateObjects(levelOf(block('a')), ['a'], [0, 0, 0], [0, 1, 0], degrees);
    expect(get(turned, 'a')).toEqual(block('a', { rotation: [0, degrees, 0] }));
  });

  test('a move is in world space under a turned and scaled parent, and moves a selected child once', () => {
    const level = levelOf(block('p', { rotation: [0, 90, 0], scale: [2, 2, 2] }), block('c', { parent: 'p' }));
    expect(get(edits.moveObjects(level, ['c'], [4, 0, 0]), 'c').position).toEqual([0, 0, 2]);
    expect(where(edits.moveObjects(level, ['p', 'c'], [4, 0, 0]), 'c')).toEqual([4, 0, 0]);
  });

  test('mirroring is a negative scale, and twice is nothing', () => {
    const level = levelOf(block('a', { position: [3, 0, 1], rotation: [0, 30, 0] }));
    const mirrored = edits.mirrorObjects(level, ['a'], [1, 0, 0], 0);
    expect(get(mirrored, 'a')).toEqual(block('a', { position: [-1, 0, 1], rotation: [0, -30, 0], scale: [-1, 1, 1] }));
    expect(edits.mirrorObjects(mirrored, ['a'], [1, 0, 0], 0)).toEqual(level);
  });

  test('pushing a face leaves the other faces, the openings and the children in place', () => {
    const wall = { id: 'w', kind: 'wall', rotation: [0, 90, 0], openings: [{ x: 1, note: 'kept' }] };
    const level = levelOf(wall, { id: 'c', kind: 'charge', parent: 'w' });
    const pushed = edits.pushFace(edits.pushFace(level, 'w', 0, 1, 2), 'w', 1, -1, 0.5);
    expect(get(pushed, 'w')).toMatchObject({ size: [6, 3.5, 0.3], position: [0, -0.5, -1] });
    expect(get(pushed, 'w').openings).toEqual([{ x: 0, y: 1.5, note: 'kept' }]);
    expect(where(pushed, 'c')).toEqual([0, 0, 0]);
  });

  test('an object cannot go under its own child, and a loop of parents hangs nothing', () => {
    const level = levelOf(block('a'), block('b', { parent: 'a' }));
    expect(edits.reparentObjects(level, ['a'], 'b')).toBe(level);
    const loop = levelOf(block('a', { parent: 'b' }), block('b', { parent: 'a' }));
    expect(edits.deleteObjects(edits.moveObjects(loop, ['a'], [1, 0, 0]), ['a']).objects).toEqual([]);
  });

  test('a group stands in the middle of its members, and ungrouping gives them back', () => {
    const level = levelOf(block('a', { position: [2, 1, 0] }), block('b', { position: [4, 3, 0] }));
    const grouped = edits.groupObjects(level, ['a', 'b']);
    expect(where(grouped.level, grouped.ids[0])).toEqual([3, 1, 0]);
    expect(edits.ungroupObjects(grouped.level, grouped.ids)).toEqual({ level, ids: ['a', 'b'] });
  });
});

describe('arranging', () => {
  const level = levelOf(
    block('a', { position: [0, 5, 0], size: [2, 1, 1] }),
    block('b', { position: [2, 2, 0], size: [4, 1, 1] }),
    block('c', { position: [10, 9, 0], size: [2, 1, 1] }),
  );
  const ids = ['a', 'b', 'c'];
  const boundsOf = (id) => {
    const {
      position: [x, y, z],
      size,
    } = get(level, id);
    return { min: [x - size[0] / 2, y, z - 0.5], max: [x + size[0] / 2, y + 1, z + 0.5] };
  };
  const column = (result, axis) => ids.map((id) => where(result, id)[axis]);

  test('align', () => expect(column(edits.alignObjects(level, ids, boundsOf, 0, 'min'), 0)).toEqual([0, 1, 0]));
  test('distribute', () => expect(column(edits.distributeObjects(level, ids, boundsOf, 0), 0)).toEqual([0, 5, 10]));
  test('dropped objects stack', () =>
    expect(
      column(
        edits.dropToFloor(level, ids, boundsOf, () => 0.5),
        1,
      ),
    ).toEqual([1.5, 0.5, 0.5]));
});

describe('copying', () => {
  const level = {
    ...levelOf(
      { id: 'g', kind: 'group', position: [10, 0, 0] },
      { id: 'castle', kind: 'model', source: 'models/castle.glb', parent: 'g', position: [1, 0, 0] },
      { id: 'blob', kind: 'blob', parent: 'castle' },
      block('gate', { material: 'oak' }),
      block('rock'),
      { id: 'hinge', kind: 'weld', a: 'castle', b: 'gate' },
      { id: 'tie', kind: 'weld', a: 'rock', b: 'gate' },
    ),
    materials: { oak: { base: 'wood' }, unused: { base: 'steel' } },
  };

  test('welds and blobs point at the duplicates', () => {
    const copy = edits.duplicateObjects(level, ['castle', 'gate']);
    expect(copy.ids).toEqual(['castle-1', 'gate-1']);
    expect(copy.level.objects.slice(level.objects.length)).toMatchObject([
      { id: 'castle-1', parent: 'g' },
      { id: 'blob-1', parent: 'castle-1' },
      { id: 'gate-1' },
      { id: 'hinge-1', a: 'castle-1', b: 'gate-1' },
    ]);
  });

  test('materials, model paths and world poses travel to another level', () => {
    const other = { ...levelOf(block('mine', { material: 'oak' })), materials: { oak: { base: 'brick' } } };
    const copied = edits.copyObjects(level, ['castle', 'gate'], '/game/one');
    const pasted = edits.pasteObjects(other, copied, '/game/levels/two').level;
    expect(get(pasted, 'castle-1')).toMatchObject({ source: '../../one/models/castle.glb', position: [11, 0, 0] });
    expect(pasted.materials).toEqual({ oak: { base: 'brick' }, 'oak-2': { base: 'wood' } });
    expect(get(pasted, 'gate-1').material).toBe('oak-2');
    expect(edits.pasteObjects(pasted, copied, '/game/levels/two').level.materials).toEqual(pasted.materials);
  });

  test("a pasted material whose base differs leaves the level's own alone, however often it is pasted", () => {
    const withBase = (base) => ({
      ...levelOf(block('a', { material: 'old' })),
      materials: { old: { base: 'oak' }, oak: { base } },
    });
    const copied = edits.copyObjects(withBase('wood'), ['a']);
    const pasted = edits.pasteObjects(withBase('brick'), copied).level;
    const { objects, materials } = edits.resolveLevel(pasted);
    expect(objects.map(({ fields }) => materials.get(fields.material).density)).toEqual([1900, 500]);
    expect(edits.pasteObjects(pasted, copied).level.materials).toEqual(pasted.materials);
  });

  test("a material that an instance's overrides name is copied, renamed and deleted with them", () => {
    const hut = (material) => ({
      id: 'hut',
      kind: 'instance',
      overrides: { door: { material, pieces: 2 }, shed: { overrides: { m: { nodes: [{ material }] } } }, w: {} },
    });
    const own = { ...levelOf(hut('che\u0302ne')), materials: { chêne: { base: 'wood' } } };
    expect(edits.copyObjects(own, ['hut']).materials).toEqual(own.materials);
    expect(edits.renameMaterial(own, 'chêne', 'ash').objects).toEqual([hut('ash')]);
    expect(edits.deleteMaterial(own, 'chêne').objects).toEqual([hut('wood')]);
  });

  test('arrays', () => {
    const one = levelOf(block('a', { position: [2, 0, 0] }));
    const spots = ({ level: result }) => result.objects.map(({ id }) => where(result, id).join(' '));
    expect(spots(edits.linearArray(one, ['a'], 3, [0, 3, 0]))).toEqual(['2 0 0', '2 3 0', '2 6 0']);
    expect(spots(edits.gridArray(one, ['a'], [2, 1, 2], [6, 0, -4]))).toEqual(['2 0 0', '8 0 0', '2 0 -4', '8 0 -4']);
    expect(spots(edits.radialArray(one, ['a'], 4, [0, 0, 0]))).toEqual(['2 0 0', '0 0 -2', '-2 0 0', '0 0 2']);
    expect(spots(edits.radialArray(one, ['a'], 2, [0, 0, 0], 90))).toEqual(['2 0 0', '0 0 -2']);
    expect(() => edits.gridArray(one, ['a'], [1000, 1000, 1000], [1, 1, 1])).toThrow(edits.InputError);
  });

  test('a prefab is centred on its instance, and outside welds follow it', () => {
    const result = edits.extractPrefab(level, ['castle', 'gate'], '/game/prefabs/Keep.spall', '/game');
    expect(result.level.objects.slice(1)).toEqual([
      block('rock'),
      { id: 'tie', kind: 'weld', a: 'rock', b: 'keep-1/gate' },
      { id: 'keep-1', kind: 'instance', source: 'prefabs/Keep.spall', position: [5.5, 0, 0] },
    ]);
    expect(result.prefab.objects.map(({ id }) => id)).toEqual(['castle', 'blob', 'gate', 'hinge']);
    expect(get(result.prefab, 'castle')).toMatchObject({ source: '../models/castle.glb', position: [5.5, 0, 0] });
  });

  test('paths are rebased on Windows too, and stay absolute across drives', () => {
    const model = (source) => levelOf({ id: 'm', kind: 'model', source });
    expect(edits.rebasePaths(model('art\\a b.glb'), 'C:\\game', 'C:\\game\\levels')).toEqual(model('../art/a b.glb'));
    expect(edits.rebasePaths(model('a.glb'), 'C:\\game', 'D:\\backup')).toEqual(model('C:/game/a.glb'));
  });
});
