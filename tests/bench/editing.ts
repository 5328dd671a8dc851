import assert from 'node:assert/strict';
import { BakeCache, CornerCache, loadLevel, moveObjects, rebakeMoves, type EarlierBake } from '../../core/authoring.ts';
import { useBake } from '../../renderer/state/bake.ts';
import { currentLevel, edit, openDocument } from '../../renderer/state/document.ts';
import { select } from '../../renderer/state/selection.ts';
import { onEditorChange } from '../../renderer/state/store.ts';
import { LevelPicture } from '../../renderer/viewport/level-picture.ts';
import { withKnownAssets, withoutKnownAssets } from '../../renderer/workers/asset-delivery.ts';
import { filesOf } from '../core/level/levels.ts';
import { benchmark, interleave, median, timedAsync } from './measure.ts';

const MOVES = 60;

/** Four columns under a slab, again and again. */
function shelters(count: number) {
  return Array.from({ length: count }, (_, index) => {
    const [shelter, corner] = [Math.floor(index / 5), index % 5];
    const [x, z] = [8 * (shelter % 20), 8 * Math.floor(shelter / 20)];
    const column = { position: [x + (corner & 1 ? 2 : -2), 0, z + (corner & 2 ? 2 : -2)], size: [0.5, 3, 0.5] };
    const slab = { position: [x, 3, z], size: [4.6, 0.3, 4.6] };
    return {
      id: `o${index}`,
      kind: 'block',
      material: 'reinforced-concrete',
      pieces: 8,
      ...(corner < 4 ? column : slab),
    };
  });
}

function crates(count: number) {
  return Array.from({ length: count }, (_, index) => ({
    id: `o${index}`,
    kind: 'block',
    position: [3 * (index % 50), 0, 3 * Math.floor(index / 50)],
  }));
}

/**
 * The editor's stores and picture, with the worker's share done in line and its messages copied. A move is timed from
 * the edit until the picture shows its bake, with bonds and problems. React's panels and the GPU are not in it.
 */
function moving(objects) {
  const [cache, files, picture] = [new BakeCache(), filesOf(), new LevelPicture()];
  const corners = new CornerCache(cache);
  const level = { spall: 1, objects };
  const bakeCorner = async (corner, known) => {
    const { scene, problems } = await loadLevel(structuredClone(corner), { files, cache: corners });
    const sent = structuredClone({ delivery: withoutKnownAssets(scene, known.assetKeys), problems });
    return { scene: withKnownAssets(sent.delivery, known), problems: sent.problems };
  };
  let whole;
  return async () => {
    const { scene, problems } = (whole ??= await loadLevel(level, { files, cache }));
    openDocument(level);
    useBake.setState({ scene, problems, level });
    select(['o14']);
    const stop = onEditorChange(() => picture.catchUp());
    picture.catchUp();
    const times = [];
    for (let move = 1; move <= MOVES; move++) {
      const [, time] = await timedAsync(async () => {
        edit('Move', (before) => moveObjects(before, ['o14'], [0.0005, 0, 0]));
        const baked = await rebakeMoves(useBake.getState() as EarlierBake, currentLevel(), bakeCorner);
        useBake.setState({ ...baked, level: currentLevel() });
      });
      times.push(time);
      const shown = picture.view.state.scene.objects[14].pose.position[0];
      assert(Math.abs(shown - objects[14].position[0] - move * 0.0005) < 1e-6, 'the picture is behind');
    }
    assert.deepEqual(useBake.getState().problems, []);
    stop();
    return median(times);
  };
}

export const editMove = Object.entries({ crate: crates, slab: shelters }).map(([name, make]) =>
  benchmark(
    {
      name: `edit-move-${name}`,
      work: `Move a ${name} ${name === 'slab' ? 'on four columns' : 'on the ground'} among 2,000 objects, until it is baked, checked and shown`,
      peer: 'among 20',
      atMost: 2,
    },
    () => interleave(5, { spall: moving(make(2000)), peer: moving(make(20)) }),
  ),
);
