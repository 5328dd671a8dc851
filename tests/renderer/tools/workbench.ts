import { BakeCache, findObject, loadLevel, stringifyLevel } from '../../../core/authoring.ts';
import { runAction } from '../../../renderer/actions/action.ts';
import { useBake } from '../../../renderer/state/bake.ts';
import { currentLevel, openDocument, useDocument } from '../../../renderer/state/document.ts';
import { useSnapping } from '../../../renderer/state/preferences.ts';
import { setTool } from '../../../renderer/state/tool.ts';
import { ARRANGE_ACTIONS } from '../../../renderer/tools/arrange-actions.ts';
import { findTool } from '../../../renderer/tools/list.ts';
import { TOOL_ACTIONS } from '../../../renderer/tools/tool-actions.ts';
import { ToolDriver } from '../../../renderer/tools/tool-driver.ts';
import { pointerAt } from '../../../renderer/tools/tool.ts';
import { HOME_OUTLOOK, rig } from '../../../renderer/viewport/camera-rig.ts';

// The editor's stores, camera and tools with no window: the pointer is aimed at points of the world.

const cache = new BakeCache();
const TEXTS = {
  'hut.spall': stringifyLevel({ spall: 1, objects: [{ id: 'post', kind: 'block', pieces: 1 }] }),
  'yard.spall': stringifyLevel({
    spall: 1,
    objects: [{ id: 'fence', kind: 'sheet', scale: [2, 1, 1], pins: [{ x: 0.25, y: 1.5, z: 0, radius: 0.1 }] }],
  }),
  'pane.obj': 'v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n',
};
const files = {
  stat: async (path) => TEXTS[path] && { size: TEXTS[path].length, version: '1' },
  read: async (path) => new TextEncoder().encode(TEXTS[path]),
  list: async () => Object.keys(TEXTS),
};

export const driver = new ToolDriver();

export const block = (id, position, size = [1, 1, 1], fields = {}) => ({
  id,
  kind: 'block',
  position,
  size,
  pieces: 1,
  ...fields,
});

export async function bake() {
  const level = currentLevel();
  const { scene, problems, members } = await loadLevel(level, { files, cache });
  useBake.setState({ scene, problems, level, members });
  return { scene, problems };
}

export async function open(objects, tool = 'move') {
  findTool().cancel?.();
  openDocument({ spall: 1, objects });
  useSnapping.setState(useSnapping.getInitialState());
  setTool(tool);
  rig.resize(1000, 700);
  rig.set(HOME_OUTLOOK);
  await bake();
}

export const at = (point, keys?) => pointerAt(rig.project(point), keys);

export function click(point, keys?) {
  driver.press(at(point, keys));
  driver.release();
}

export function hold(from, to, keys?) {
  driver.press(at(from));
  driver.move(at(to, keys));
}

export function drag(from, to, keys?) {
  hold(from, to, keys);
  driver.release();
}

export function handle(name) {
  return findTool()
    .handles()
    .find((each) => each.name === name).points;
}

export function pull(name, offset, keys?) {
  const tip = handle(name).at(-1);
  drag(
    tip,
    tip.map((value, axis) => value + offset[axis]),
    keys,
  );
}

export function press(shortcut) {
  runAction([...ARRANGE_ACTIONS, ...TOOL_ACTIONS].find((action) => action.shortcut === shortcut));
}

export const object = (id) => findObject(currentLevel(), id);

export const history = () =>
  useDocument
    .getState()
    .steps.slice(1)
    .map(({ label }) => label);
