import { OrthographicCamera, PerspectiveCamera, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { boundsCorners } from '../../../core/geometry/bounds.ts';
import { Stage } from '../../../core/index.ts';

/** The sun's shadow once the renderer has shown the stage this camera. */
function shadowFor(bounds, camera, from, at) {
  const stage = new Stage();
  stage.fit(bounds);
  camera.position.fromArray(from);
  camera.lookAt(...at);
  stage.traverse((child) => child.isLOD && child.update(camera));
  const { shadow } = stage.sun;
  shadow.updateMatrices(stage.sun);
  const covers = (point) => shadow.getFrustum().containsPoint(new Vector3(...point));
  return { covers, texel: (shadow.camera.right - shadow.camera.left) / shadow.mapSize.x };
}

const TOWN = { min: [-1000, 0, -1000], max: [1000, 20, 1000] };

test('a small level is all in the shadow map, wherever the camera looks', () => {
  const bounds = { min: [497, 0, -20], max: [503, 3, 0] };
  const { covers, texel } = shadowFor(bounds, new PerspectiveCamera(), [0, 2, 0], [-1, 2, 0]);
  expect(boundsCorners(bounds).every(covers)).toBe(true);
  expect(texel).toBeLessThan(0.02);
});

test('in a large level the shadows are sharp around a walker and ahead', () => {
  const { covers, texel } = shadowFor(TOWN, new PerspectiveCamera(), [600, 1.7, 0], [700, 1.7, 0]);
  expect(
    [
      [600, 0, 0],
      [630, 0, 5],
    ].every(covers),
  ).toBe(true);
  expect(texel).toBeLessThan(0.03);
});

test('a plan view has shadows to its edges', () => {
  const { covers } = shadowFor(TOWN, new OrthographicCamera(-80, 80, 50, -50), [300, 900, 0], [300, 0, 0]);
  expect(
    [
      [221, 0, 49],
      [379, 0, -49],
    ].every(covers),
  ).toBe(true);
});
