import { DataUtils, OrthographicCamera, PerspectiveCamera, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { boundsCorners } from '../../../core/geometry/bounds.ts';
import { Stage } from '../../../core/index.ts';
import { skyLight } from '../../../core/view/stage/sky-light.ts';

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

test("the sky's light on a rough surface is the cosine-weighted mean of what a mirror sees, brightest towards the sun", () => {
  const light = skyLight();
  const red = ({ image }, texel) => DataUtils.fromHalfFloat(image.data[4 * texel]);
  const mean = (face) => {
    const { width } = face.image;
    const texels = [-1, 0].flatMap((y) => [-1, 0].map((x) => (width / 2 + y) * width + width / 2 + x));
    return texels.reduce((sum, texel) => sum + red(face, texel), 0) / 4;
  };
  const [west, east, up, , front, back] = light.mipmaps.at(-2).image.map(mean);
  expect(west).toBeGreaterThan(east);
  expect(front).toBeGreaterThan(back);

  let irradiance = 0;
  light.image.forEach((face, index) => {
    const { width } = face.image;
    for (let texel = 0; texel < width * width; texel++) {
      const [u, v] = [texel % width, Math.floor(texel / width)].map((at) => (2 * at + 1) / width - 1);
      const height = index === 2 ? 1 : index === 3 ? 0 : Math.max(-v, 0);
      irradiance += (red(face, texel) * height * (2 / width) ** 2) / (1 + u * u + v * v) ** 2;
    }
  });
  expect(up / (irradiance / Math.PI)).toBeCloseTo(1, 1);
});
