import rapier from '@dimforge/rapier3d-simd-compat';
import { Random } from '../../core/geometry/random.ts';
import { median, now } from './measure.ts';

/** The yardstick for the cost of a frame: steps of bare Rapier with 1,000 convex pieces in a heap, in milliseconds. */
export async function pileSteps(): Promise<number[]> {
  await rapier.init();
  const world = new rapier.World({ x: 0, y: -9.81, z: 0 });
  const random = new Random(1);
  world.createCollider(rapier.ColliderDesc.cuboid(50, 1, 50).setTranslation(0, -1, 0));
  for (let piece = 0; piece < 1000; piece++) {
    const [x, z, y] = [1, 10, 100].map((step) => (Math.floor(piece / step) % 10) / 2);
    const body = world.createRigidBody(
      rapier.RigidBodyDesc.dynamic()
        .setTranslation(x, y + 0.3, z)
        .setCanSleep(false),
    );
    const signOf = (at: number) => ((Math.floor(at / 3) >> (at % 3)) & 1 ? 1 : -1);
    const corners = Float32Array.from({ length: 24 }, (_, at) => signOf(at) * random.between(0.15, 0.24));
    world.createCollider(rapier.ColliderDesc.convexHull(corners)!, body);
  }
  const steps = Array.from({ length: 150 }, () => {
    const start = now();
    world.step();
    return now() - start;
  });
  world.free();
  return steps.slice(50);
}

export const pileMs = async (): Promise<number> => median(await pileSteps());
