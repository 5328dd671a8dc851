import fc from 'fast-check';
import { dirname, join, relative } from 'pathe';
import { expect, test } from 'vitest';
import { planCollection } from '../../../renderer/files/collect-plan.ts';

test('files in the level’s folder keep their place, and the rest go under models', () => {
  const { sources, copies } = planCollection(
    [
      { path: '/art/hut/hut.obj', files: ['/art/hut/hut.obj', '/art/maps/wall.png'] },
      { path: '/art/Rock.glb', files: ['/art/Rock.glb'] },
      { path: '/game/models/rock.glb', files: ['/game/models/rock.glb'] },
    ],
    '/game',
  );
  expect(Object.fromEntries(sources)).toEqual({
    '/game/models/rock.glb': 'models/rock.glb',
    '/art/hut/hut.obj': 'models/hut/hut/hut.obj',
    '/art/Rock.glb': 'models/Rock-2/Rock.glb',
  });
  expect(copies.get('models/hut/maps/wall.png')).toBe('/art/maps/wall.png');
});

test('every source finds its own files by the same relative paths, inside the new folder', () => {
  const folders = fc.array(fc.constantFrom('game', 'models', 'a'), { maxLength: 3 });
  const file = fc
    .tuple(folders, fc.constantFrom('a.gltf', 'a.bin', 'b.png'))
    .map(([path, name]) => join('/', ...path, name));
  const source = fc.array(file, { minLength: 1, maxLength: 3 }).map((files) => ({ path: files[0], files }));
  const check = (all, levelFolder) => {
    const { sources, copies } = planCollection(all, levelFolder);
    for (const { path, files } of all) {
      for (const needed of files)
        expect(copies.get(join(dirname(sources.get(path)), relative(dirname(path), needed)))).toBe(needed);
    }
    for (const place of copies.keys()) expect(place).not.toMatch(/^\/|\.\./);
  };
  const all = fc.uniqueArray(source, { selector: ({ path }) => path, maxLength: 6 });
  fc.assert(fc.property(all, fc.constantFrom('/game', undefined), check), { seed: 1 });
});
