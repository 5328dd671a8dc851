import { expect, test } from 'vitest';
import { addCameraHere, lookThroughCamera } from '../../../renderer/viewport/camera-markers.ts';
import { rig } from '../../../renderer/viewport/camera-rig.ts';
import { open } from '../tools/workbench.ts';

const near = (vector) => vector.map((value) => expect.closeTo(value, 4));

test('cameras are looked through in turn, and one added from the view gives that view back', async () => {
  await open([{ id: 'west', kind: 'marker', role: 'camera', position: [1, 2, 3], rotation: [0, 90, 0] }]);
  rig.orbit(1.9, -0.2);
  const view = [rig.eye, rig.forward];
  addCameraHere();
  lookThroughCamera();
  expect([rig.eye, rig.forward]).toEqual([near([1, 2, 3]), near([-1, 0, 0])]);
  lookThroughCamera();
  expect([rig.eye, rig.forward]).toEqual(view.map(near));
});
