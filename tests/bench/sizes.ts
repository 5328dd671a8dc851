import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { sha256 } from '@noble/hashes/sha2';
import { bytesOf, packTree } from '../../core/export/array-tree.ts';
import { checksumOf } from '../../core/export/scene-format.ts';
import { createWorld, loadScene } from '../../core/index.ts';
import { playOverLink } from '../core/network/jittery-link.ts';
import { caseLevel, caseScene, caseScript, exportPath, saveExport } from './levels.ts';
import { benchmark, interleave, timedAsync, type Benchmark } from './measure.ts';

const NETWORK_ALLOWANCE = 140_000;
/** What the first release exported for the same street. */
const FIRST_STREET_BYTES = 43e6;

export const networkBytes = benchmark(
  {
    name: 'size-network',
    work: 'All that one client is sent for the fall of `five-storeys.spall`',
    peer: 'the allowance',
    unit: 'bytes',
    atMost: 1,
  },
  async () => {
    const world = await createWorld(await caseScene('five-storeys'), { warmUp: false });
    world.schedule(caseScript('five-storeys-topple'));
    const { bytes, hashes, errors } = await playOverLink(world, { seconds: 15 });
    assert.deepEqual([world.report('slab-4').standing, hashes], [0, [world.hash()]]);
    const note = `at 150 ± 50 ms, shown at most ${(100 * errors.at(-1)).toFixed(0)} cm off its path`;
    return [{ spall: bytes, peer: NETWORK_ALLOWANCE, note }];
  },
);

/** The scene in format 1, in which nothing is packed. It has no meshes for other viewers, which only makes it quicker to load. */
function inFirstFormat({ outerBonds: joints, ...rest }): Buffer {
  const [arrays, digests, numbers] = [[], [], new Map()];
  const store = (array) => {
    const digest = sha256(bytesOf(array));
    if (!numbers.has(digest.join())) {
      numbers.set(digest.join(), arrays.push(bytesOf(array)) - 1);
      digests.push(digest);
    }
    return numbers.get(digest.join());
  };
  store(Buffer.from(JSON.stringify(packTree({ ...rest, joints }, store))));
  let end = 0;
  const blocks = arrays.map(({ length }) => [0, (end += length) - length, length]);
  const extensions = { SPALL_scene: { version: 1, checksum: checksumOf(digests), blocks } };
  const json = Buffer.from(JSON.stringify({ bufferViews: [{}], extensions }));
  const file = Buffer.concat([Buffer.from('glTF'), Buffer.alloc(16), json, Buffer.alloc(8), ...arrays]);
  file.writeUInt32LE(file.length, 8);
  file.writeUInt32LE(json.length, 12);
  return file;
}

export const streetFile: Benchmark = {
  rows: [
    {
      name: 'size-street',
      work: 'The GLB of `street.spall`, with a `variant` for each object',
      peer: 'the first release',
      unit: 'bytes',
      atMost: 0.25,
    },
    { name: 'size-street-load', work: '`loadScene` of the same', peer: 'the same scene in format 1', atMost: 1 },
  ],
  prepare() {
    const street = caseLevel('street');
    return saveExport('unlike', { ...street, objects: street.objects.map((each, variant) => ({ ...each, variant })) });
  },
  async measure() {
    const file = readFileSync(exportPath('unlike'));
    const scene = await loadScene(file);
    assert.equal(scene.assets.length, scene.objects.length, 'some objects are alike');
    const timeOf = (bytes) => async () => (await timedAsync(() => loadScene(bytes)))[1];
    return {
      'size-street': [{ spall: file.length, peer: FIRST_STREET_BYTES }],
      'size-street-load': await interleave(3, { spall: timeOf(file), peer: timeOf(inFirstFormat(scene)) }),
    };
  },
};
