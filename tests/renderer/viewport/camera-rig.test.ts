import { describe, expect, test } from 'vitest';
import { boundsCorners, cross, length, subtract } from '../../../core/authoring.ts';
import { CameraRig } from '../../../renderer/viewport/camera-rig.ts';

const POINT = [3, 0.5, -2];

function near({ x, y }) {
  return { x: expect.closeTo(x, 4), y: expect.closeTo(y, 4) };
}

describe.each([false, true])('orthographic: %s', (orthographic) => {
  function rigged(width = 900, height = 600) {
    const rig = new CameraRig();
    rig.resize(width, height);
    rig.set({ orthographic });
    return rig;
  }

  test('the ray through the pixel of a point meets that point', () => {
    const rig = rigged();
    const { origin, direction } = rig.rayThrough(rig.project(POINT));
    expect(length(cross(subtract(POINT, origin), direction))).toBeLessThan(1e-6);
  });

  test('zooming and orbiting keep the point under the cursor, and panning drags it', () => {
    const rig = rigged();
    const pixel = rig.project(POINT);
    const size = rig.metresPerPixel(POINT);
    rig.zoom(0.5, POINT);
    expect(rig.metresPerPixel(POINT)).toBeCloseTo(size / 2, 9);
    rig.orbit(0.7, -0.2, POINT);
    expect(rig.project(POINT)).toEqual(near(pixel));
    rig.pan(40, -25, POINT);
    expect(rig.project(POINT)).toEqual(near({ x: pixel.x + 40, y: pixel.y - 25 }));
  });

  test.each([
    [900, 600, [1, 60, 1]],
    [300, 900, [2000, 3, 40]],
    [900, 600, [0.4, 0.4, 0.4]],
  ])('framing in %d × %d shows all of a %j m box, and large', (width, height, max) => {
    const rig = rigged(width, height);
    const bounds = { min: [0, 0, 0], max };
    rig.frame(bounds);
    const reaches = boundsCorners(bounds).map((corner) => {
      const { x, y } = rig.project(corner);
      expect(rig.clearance(corner)).toBeGreaterThan(0);
      return Math.max(Math.abs((2 * x) / width - 1), Math.abs((2 * y) / height - 1));
    });
    expect(Math.max(...reaches)).toBeLessThan(1);
    expect(Math.max(...reaches)).toBeGreaterThan(0.6);
  });
});

test('a top view has x to the right and z downward, and orbiting brings perspective back', () => {
  const rig = new CameraRig();
  rig.lookFrom([0, 1, 0]);
  const [origin, corner] = [rig.project([0, 0, 0]), rig.project([1, 7, 1])];
  expect(corner.x - origin.x).toBeGreaterThan(0);
  expect(corner.y - origin.y).toBeCloseTo(corner.x - origin.x, 9);
  rig.orbit(0.1, 0.1);
  expect(rig.camera.type).toBe('PerspectiveCamera');
});
