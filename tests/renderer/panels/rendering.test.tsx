// @vitest-environment happy-dom
import { act, Profiler } from 'react';
import { beforeEach, expect, test, vi } from 'vitest';
import { moveObjects, setFields, setMaterial } from '../../../core/authoring.ts';
import { StatusBar } from '../../../renderer/app/status-bar.tsx';
import { Toolbar } from '../../../renderer/app/toolbar.tsx';
import { Budget } from '../../../renderer/panels/budget/budget.tsx';
import { History } from '../../../renderer/panels/history.tsx';
import { Inspector } from '../../../renderer/panels/inspector/inspector.tsx';
import { Library } from '../../../renderer/panels/library/library.tsx';
import { MaterialEditor } from '../../../renderer/panels/materials/material-editor.tsx';
import { Outliner } from '../../../renderer/panels/outliner/outliner.tsx';
import { Problems } from '../../../renderer/panels/problems/problems.tsx';
import { useBake } from '../../../renderer/state/bake.ts';
import { beginGesture, currentLevel, edit, openDocument, updateGesture } from '../../../renderer/state/document.ts';
import { select } from '../../../renderer/state/selection.ts';
import { useMode } from '../../../renderer/state/mode.ts';
import { useTool } from '../../../renderer/state/tool.ts';
import { mount, type } from './mount.tsx';

// Pictures need a worker and WebGL.
vi.mock('../../../renderer/panels/library/thumbnails.ts', () => ({ useThumbnail: () => undefined }));

const PANELS = { Toolbar, StatusBar, Library, Outliner, Inspector, MaterialEditor, History, Problems, Budget };
const FLOATING = { severity: 'warning', code: 'floating', object: 'o9', message: 'it floats.' } as const;
const drawn = new Set<string>();

function drawnBy(change) {
  drawn.clear();
  act(change);
  return [...drawn].sort();
}

beforeEach(() => {
  const objects = Array.from({ length: 2000 }, (_, index) => ({
    id: `o${index}`,
    kind: index % 100 ? 'block' : 'model',
    position: [index, 0, 0],
    ...(index % 100 === 0 && { source: 'hut.glb' }),
  }));
  openDocument({ spall: 1, objects });
  edit('First', (level) => setFields(level, ['o1'], { name: 'first' }));
  select(['o5']);
  useBake.setState({ level: currentLevel(), problems: [FLOATING] });
  mount(
    Object.entries(PANELS).map(([name, Panel]) => (
      <Profiler key={name} id={name} onRender={() => drawn.add(name)}>
        <Panel actions={(name === 'Library' ? [] : () => []) as any} />
      </Profiler>
    )),
  );
});

test('of 2,000 objects the outliner draws only the rows in sight', () => {
  expect(document.querySelectorAll('[role=treeitem]').length).toBeGreaterThanOrEqual(240 / 24);
  expect(document.querySelectorAll('[role=treeitem]').length).toBeLessThan(20);
});

test('moving an object that is not selected draws only the history', () => {
  expect(drawnBy(() => edit('Move', (level) => moveObjects(level, ['o700'], [0, 1, 0])))).toEqual(['History']);
});

test('dragging the selected object draws only the inspector', () => {
  beginGesture('Move');
  expect(drawnBy(() => updateGesture((level) => moveObjects(level, ['o5'], [0, 1, 0])))).toEqual(['Inspector']);
});

test('renaming another object draws the outliner, and not the inspector', () => {
  expect(drawnBy(() => edit('Rename', (level) => setFields(level, ['o6'], { name: 'six' })))).toEqual([
    'History',
    'Outliner',
  ]);
});

test('a material draws its editor, and the inspector that offers it', () => {
  expect(drawnBy(() => edit('Material', (level) => setMaterial(level, 'foam', { density: 30 })))).toEqual([
    'History',
    'Inspector',
    'MaterialEditor',
  ]);
});

test('a bake that makes progress, and then finds the same problems, draws only the status bar', () => {
  expect(drawnBy(() => useBake.setState({ progress: 0.5 }))).toEqual(['StatusBar']);
  expect(drawnBy(() => useBake.setState({ progress: undefined, problems: [{ ...FLOATING }] }))).toEqual(['StatusBar']);
});

test("Enter in the library's search takes up the first match, but not while the level plays", () => {
  const taken = (['play', 'edit'] as const).map((mode) => {
    act(() => useMode.setState({ mode }));
    type('Search the library', 'sandbags');
    return useTool.getState().placing?.title;
  });
  expect(taken).toEqual([undefined, 'Sandbags']);
});
