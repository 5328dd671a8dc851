import assert from 'node:assert/strict';
import { createWorld } from '../../core/index.ts';
import { loadRapier } from '../../core/physics/rapier.ts';
import { GROUND } from '../../core/structure/bonds.ts';
import { BROKEN, STANDING } from '../../core/structure/holders.ts';
import { Structure } from '../../core/structure/structure.ts';
import { SupportSearch } from '../../core/structure/support.ts';
import { sceneOf } from '../core/runtime/scenes.ts';
import { manyHalls } from './levels.ts';
import { benchmark, interleave, now, timed } from './measure.ts';
import { colliderPerPart } from './peers/collider-per-part.ts';

export const idleStep = benchmark(
  {
    name: 'idle-step',
    work: 'An idle step, 100,224 standing parts',
    peer: "Rapier's bare pipeline, a collider per part",
    faster: 100,
  },
  async () => {
    const scene = await manyHalls();
    const world = await createWorld(scene);
    const peer = colliderPerPart(await loadRapier('simd'), scene).world;
    assert(scene.partCount > 100_000 && peer.colliders.len() > scene.partCount);
    // `World.step` would also visit every collider in JavaScript, which a careful game avoids.
    const pipeline = {
      // prettier-ignore
      step: () => peer.physicsPipeline.step(
        peer.gravity, peer.integrationParameters, peer.islands, peer.broadPhase, peer.narrowPhase, peer.bodies,
        peer.colliders, peer.softBodies, peer.impulseJoints, peer.multibodyJoints, peer.ccdSolver,
      ),
    };
    const steps = (target, count: number): number => {
      const start = now();
      for (let step = 0; step < count; step++) target.step();
      return (now() - start) / count;
    };
    const pairs = await interleave(9, { spall: () => steps(world, 500_000), peer: () => steps(pipeline, 10_000) });
    assert.deepEqual([world.tick, world.advance(0).events], [5_000_000, []]);
    return pairs;
  },
);

/** A welded wall 40 m wide and 30 m high. On top, as far from the ground as can be, a block stands on one part. */
function wallWithFinial() {
  const wall = Array.from({ length: 100 }, (_, index) => ({
    id: `wall-${index}`,
    position: [4 * (index % 10), 3 * Math.floor(index / 10), 0],
    size: [4, 3, 0.3],
    pieces: 1000,
  }));
  const neck = { id: 'neck', position: [20, 30, 0], size: [0.2, 0.2, 0.2], pieces: 1 };
  const finial = { id: 'finial', position: [20, 30.2, 0], size: [0.5, 0.5, 0.5], pieces: 8 };
  return sceneOf([...wall, neck, finial].map((block) => ({ ...block, kind: 'block' })));
}

export const islandSearch = benchmark(
  {
    name: 'island-search',
    work: 'Find an island of 8 after one break in a wall of 100,000 parts',
    peer: 'a search from the ground, in typed arrays',
    faster: 50,
  },
  async () => {
    const structure = new Structure(await wallWithFinial());
    const search = new SupportSearch(structure);
    const [neck] = structure.partsOf(100);
    const isFinial = (parts: number[]) => assert.deepEqual(new Set(parts), new Set(structure.partsOf(101)));
    const setNeck = (broken: boolean): void => {
      structure.setHolder(neck, broken ? BROKEN : STANDING);
      for (const bond of structure.bondsOf(neck)) structure.setCut(bond, broken);
    };
    const fromTheBreak = (): number[] => {
      setNeck(true);
      search.beginRound();
      return [...structure.bondsOf(neck)].flatMap((bond) => search.unsupportedFrom(structure.across(bond, neck)));
    };

    const { partCount, bondStarts } = structure;
    const neighbours = new Int32Array(structure.bondsOfParts.length);
    const footed = new Set<number>();
    for (let part = 0; part < partCount; part++) {
      structure.bondsOf(part).forEach((bond, at) => {
        const other = structure.across(bond, part);
        neighbours[bondStarts[part] + at] = other === GROUND ? part : other;
        if (other === GROUND) footed.add(part);
      });
    }
    const [anchors, reached, queue] = [Int32Array.from(footed), new Uint8Array(partCount), new Int32Array(partCount)];
    const fromTheGround = (): number[] => {
      reached.fill(0);
      // A broken part counts as reached already, so the inner loop needs no test for it.
      reached[neck] = 1;
      queue.set(anchors);
      for (const part of anchors) reached[part] = 1;
      for (let next = 0, end = anchors.length; next < end; next++) {
        for (let at = bondStarts[queue[next]], last = bondStarts[queue[next] + 1]; at < last; at++) {
          const other = neighbours[at];
          if (reached[other]) continue;
          reached[other] = 1;
          queue[end++] = other;
        }
      }
      const loose = [];
      for (let part = reached.indexOf(0); part >= 0; part = reached.indexOf(0, part + 1)) loose.push(part);
      return loose;
    };
    return interleave(9, {
      spall: () => timed(fromTheBreak, (parts) => (isFinial(parts), setNeck(false)), 200),
      peer: () => timed(fromTheGround, isFinial, 10),
    });
  },
);
