import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, expect, test } from 'vitest';
import { bakeFiles } from '../core/models/baked-models.ts';
import { countIslands } from '../core/techniques/graph/artist-models.ts';
import { sum } from '../core/techniques/graph/scenes.ts';

const FOLDER = resolve(import.meta.dirname, '../../test-results/blender-fracture');
const read = (name) => readFileSync(join(FOLDER, name));

beforeAll(async () => {
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER, { recursive: true });
  const script = join(import.meta.dirname, 'blender-fracture.py');
  const flags = ['-b', '--factory-startup', '--python-exit-code', '1', '-P', script, '--', FOLDER];
  await promisify(execFile)('blender', flags, { maxBuffer: Infinity });
}, 120_000);

test.each(['glb', 'fbx', 'obj'])(
  "Cell Fracture's cells, as %s, have Blender's volumes and are bonded by their inner faces",
  async (format) => {
    const cells = JSON.parse(read('measured.json').toString());
    const files = { [`cells.${format}`]: read(`cells.${format}`), 'cells.mtl': read('cells.mtl') };
    const { asset } = await bakeFiles(files, { pattern: 'meshes' });
    const ascending = (values) => [...values].sort((a, b) => a - b);
    expect(cells.length).toBeGreaterThan(20);
    expect(ascending(asset.parts.volumes)).toEqual(
      ascending(cells.map(({ volume }) => volume)).map((volume) => expect.closeTo(volume, 3)),
    );
    expect(sum(asset.bonds.areas) / (sum(cells.map(({ inner }) => inner)) / 2)).toBeCloseTo(1, 1.7);
    expect([countIslands(asset), Math.max(...asset.bonds.strengths)]).toEqual([1, 1]);
  },
);
