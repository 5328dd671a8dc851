import { expect, test } from 'vitest';
import { SELECTION_ACTIONS } from '../../../renderer/actions/selection.ts';
import { select, selectedIds } from '../../../renderer/state/selection.ts';
import { rig } from '../../../renderer/viewport/camera-rig.ts';
import { block, click, drag, history, open } from './workbench.ts';

test('a click selects, Shift adds and takes away, and the sky clears', async () => {
  await open([block('a', [-2, 0, 0]), block('b', [2, 0, 0])], 'select');
  click([-2, 0.5, 0.5]);
  click([2, 0.5, 0.5], { shift: true });
  expect(selectedIds()).toEqual(['a', 'b']);
  click([-2, 0.5, 0.5], { shift: true });
  expect(selectedIds()).toEqual(['b']);
  click([0, 6, 0]);
  expect(selectedIds()).toEqual([]);
});

test('clicking again goes through what lies behind, past the hidden and the locked', async () => {
  const row = [{}, { hidden: true }, { parent: 'g' }, {}].map((fields, i) =>
    block(`b${i}`, [0, 0, -2 * i], [1, 1, 1], fields),
  );
  await open([...row, { id: 'g', kind: 'group', locked: true }], 'select');
  rig.lookFrom([0, 0, 1]);
  const picked = [1, 2, 3].map(() => (click([0, 0.7, 0.5]), selectedIds()[0]));
  expect(picked).toEqual(['b0', 'b3', 'b0']);
});

test('a click goes through an opening', async () => {
  await open([block('wall', [0, 0, 0], [4, 3, 0.3], { openings: [{}] }), block('far', [0, 1, -3])], 'select');
  rig.lookFrom([0, 0, 1]);
  click([0, 1.5, 0]);
  expect(selectedIds()).toEqual(['far']);
});

test("a prefab's child selects its instance", async () => {
  await open([{ id: 'hut', kind: 'instance', source: 'hut.spall', position: [2, 0, 0] }], 'select');
  click([2, 0.5, 0.5]);
  expect(selectedIds()).toEqual(['hut']);
});

test.each([
  [{ kind: 'anchor' }, [0.3, 0.2, 0.5]],
  [{ kind: 'trigger' }, [0.6, 0.4, 1]],
  [{ kind: 'charge' }, [0, 0, 0]],
  [{ kind: 'marker' }, [0, 0.9, 0]],
  [{ kind: 'marker', role: 'camera' }, [0, 0, 0]],
  [{ kind: 'group' }, [0, 0, 0]],
  [{ kind: 'weld', a: 'a', b: 'b' }, [0, 0.5, 0]],
  [{ kind: 'model', source: 'missing.glb' }, [0, 0.3, 0.5]],
  [{ kind: 'no-such-kind' }, [0, 0.3, 0.5]],
])('%o has no geometry, yet can be clicked', async (fields, point) => {
  await open([block('a', [-4, 0, 0]), block('b', [4, 0, 0]), { id: 'it', ...fields }], 'select');
  click(point);
  expect(selectedIds()).toEqual(['it']);
});

test('a blob is picked where it stands out of its model', async () => {
  const model = { id: 'm', kind: 'model', source: 'pane.obj', technique: 'alpha-clip', atlasSize: 32 };
  await open([model, { id: 'it', kind: 'blob', parent: 'm', shape: 'sphere', position: [0, 0.7, 0] }], 'select');
  click([0, 1.4, 0]);
  expect(selectedIds()).toEqual(['it']);
});

test('what stands inside a volume is picked before the volume', async () => {
  await open([{ id: 'zone', kind: 'trigger', size: [6, 4, 6] }, block('crate', [0, 0, 0])], 'select');
  click([0, 0.5, 0.5]);
  expect(selectedIds()).toEqual(['crate']);
});

test('a box selects what is in it, and is no undo step', async () => {
  await open(
    [
      block('a', [-3, 0, 0]),
      block('b', [0, 0, 0]),
      block('c', [3, 0, 0]),
      block('d', [-1.5, 0, 0], [1, 1, 1], { locked: true }),
    ],
    'select',
  );
  rig.lookFrom([0, 0, 1]);
  drag([-4, 2, 0], [1, -1, 0]);
  expect(selectedIds()).toEqual(['a', 'b']);
  expect(history()).toEqual([]);
});

test('Select similar takes columns for columns, of any height or turn, and not slabs, beams or walls', async () => {
  await open([
    block('column', [0, 0, 0], [0.5, 3, 0.5]),
    block('tall', [2, 0, 0], [0.4, 6, 0.4], { material: 'concrete', rotation: [0, 30, 0] }),
    block('slab', [0, 7, 0], [4, 0.3, 4]),
    block('beam', [9, 1, 0], [0.5, 3, 0.5], { rotation: [0, 0, 90] }),
    block('wall', [0, 0, 5], [8, 3, 0.3]),
    block('timber', [4, 0, 0], [0.5, 3, 0.5], { material: 'wood' }),
  ]);
  select(['column']);
  SELECTION_ACTIONS.find(({ id }) => id === 'select.similar').run();
  expect(selectedIds()).toEqual(['column', 'tall']);
});
