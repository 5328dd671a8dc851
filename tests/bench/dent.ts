import assert from 'node:assert/strict';
import { distance, vectorAt } from '../../core/geometry/vector.ts';
import { createWorld } from '../../core/index.ts';
import { xyz } from '../../core/physics/coordinates.ts';
import { loadRapier } from '../../core/physics/rapier.ts';
import { caseScene, caseScript, TICK } from './levels.ts';
import { benchmark, interleave, now, timed } from './measure.ts';

/** The soft body has settled once nothing in it is faster than this, in m/s. It is let off after this many seconds. */
const SETTLED = 0.01;
const MOST_SECONDS = 0.8;

const isDent = (depth: number) => depth > 0.005 && depth < 0.1;

/** The same skeleton, standing on its pinned base: stiff, plastic and damped, so that it soon settles with a like dent. */
function softBarrel(rapier, { skeleton: { positions, indices }, metal }) {
  const world = new rapier.World({ x: 0, y: 0, z: 0 });
  world.timestep = TICK;
  const material = rapier.SoftBodyMaterial.uniform(1000, 1);
  Object.assign(material, { edgePlasticYield: 0.002, edgePlasticCreep: 50, edgePlasticMax: 0.3 });
  const vertices = Array.from({ length: positions.length / 3 }, (_, vertex) => vertex);
  const description = rapier.SoftBodyDesc.trimesh(Float32Array.from(positions), Uint32Array.from(indices))
    .setMaterial(material)
    .setMass(metal.mass)
    .setSelfContacts(false)
    .setPinnedParticles(vertices.filter((vertex) => positions[3 * vertex + 1] < 0.02));
  Object.assign(description, { linearDamping: 200, volumePreservation: false, shapeMatching: false });
  const body = world.createSoftBody(description);
  world.step();
  return { world, body, vertices };
}

export const dent = benchmark(
  {
    name: 'dent',
    work: 'One shot at `barrel.spall`, until the dent has settled',
    peer: "Rapier's soft body, which also collides as a soft body",
    faster: 25,
  },
  async () => {
    const [scene, rapier] = [await caseScene('barrel'), await loadRapier('standard')];
    const { data } = scene.assets[0];
    const { from, toward } = caseScript('barrel-shot').actions[0];
    const world = await createWorld(scene);
    const { point } = world.raycast(from, toward)!;
    const [metal] = world.simulation.rules.behaviours;
    const untilFrozen = (): void => {
      world.shoot({ from, toward });
      do world.step();
      while (metal.checkpoint!().length > 0);
    };
    const isDented = (): void => {
      assert(isDent(world.report('barrel').dent));
      world.repair('barrel');
      world.advance(TICK);
    };
    return interleave(9, {
      spall: () => timed(untilFrozen, isDented, 30),
      peer() {
        const { world: soft, body, vertices } = softBarrel(rapier, data);
        const rest = body.particlePositions().slice();
        const struck = vertices.filter((vertex) => distance(vectorAt(rest, vertex), point) < 1.5 * data.spacing);
        const start = now();
        for (const vertex of struck) body.applyParticleImpulse(vertex, xyz([0, 0, -10 / struck.length]), true);
        for (let step = 0; step < MOST_SECONDS / TICK; step++) {
          soft.step();
          if (body.particleVelocities().every((speed) => Math.abs(speed) < SETTLED)) break;
        }
        const time = now() - start;
        const moved = body.particlePositions();
        const depths = vertices.map((vertex) => distance(vectorAt(moved, vertex), vectorAt(rest, vertex)));
        assert(isDent(Math.max(...depths)), `the peer's dent is ${Math.max(...depths)} m deep`);
        soft.free();
        return time;
      },
    });
  },
);
