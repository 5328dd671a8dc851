import { MeshStandardMaterial, Vector2 } from 'three';
import { afterEach, expect, test, vi } from 'vitest';
import { ModelTextures } from '../../../core/view/model-textures.ts';

const image = () => ({ name: 'wall', mimeType: 'image/png', bytes: Uint8Array.of(1, 2, 3) });
const source = { image: 0, uvSet: 0, wrapS: 10497, wrapT: 10497, nearest: false };

afterEach(() => vi.unstubAllGlobals());

test('equal images are decoded once, announced, and closed with their last material', async () => {
  const bitmap = { close: vi.fn<() => void>() };
  vi.stubGlobal(
    'createImageBitmap',
    vi.fn<() => Promise<object>>(async () => bitmap),
  );
  const onImage = vi.fn<() => void>();
  const textures = new ModelTextures(onImage);
  const materials = [new MeshStandardMaterial(), new MeshStandardMaterial()];
  for (const material of materials) textures.assign(material, 'map', source, image());
  await textures.ready;
  expect(createImageBitmap).toHaveBeenCalledOnce();
  expect(onImage).toHaveBeenCalledOnce();
  expect(materials.map((material) => material.map.image)).toEqual([bitmap, bitmap]);
  textures.release(materials[0]);
  expect(bitmap.close).not.toHaveBeenCalled();
  textures.release(materials[1]);
  expect(bitmap.close).toHaveBeenCalledOnce();
});

test('an image that cannot be decoded leaves the plain colour', async () => {
  vi.stubGlobal('createImageBitmap', () => Promise.reject(new Error('truncated')));
  const textures = new ModelTextures(() => {});
  const material = new MeshStandardMaterial();
  textures.assign(material, 'map', source, image());
  await textures.ready;
  expect(material.map).toBeNull();
});

test('a texture transform scales, turns and then shifts, as KHR_texture_transform says', () => {
  vi.stubGlobal('createImageBitmap', async () => ({}));
  const material = new MeshStandardMaterial();
  const transform = { offset: [0, 1], rotation: Math.PI / 2, scale: [0.5, 0.25] };
  new ModelTextures(() => {}).assign(material, 'map', { ...source, transform }, image());
  expect(new Vector2(1, 1).applyMatrix3(material.map.matrix).toArray()).toEqual([
    expect.closeTo(0.25),
    expect.closeTo(0.5),
  ]);
});
