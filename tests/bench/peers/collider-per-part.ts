import { boundsCenter, boundsSize } from '../../../core/geometry/bounds.ts';
import { Structure } from '../../../core/structure/structure.ts';
import { roleName } from '../../../core/techniques/list.ts';

/** A plain Rapier world with the ground and a fixed box for each part. */
export function colliderPerPart(rapier, scene) {
  const world = new rapier.World({ x: 0, y: -9.81, z: 0 });
  world.timestep = 1 / scene.settings.tickRate;
  world.createCollider(rapier.ColliderDesc.cuboid(500, 10, 500).setTranslation(0, -10, 0));
  const structure = new Structure(scene);
  const parts = Array.from({ length: scene.partCount }, (_, part) => {
    const bounds = structure.boundsOf(part);
    const [center, size] = [boundsCenter(bounds), boundsSize(bounds)];
    const collider = world.createCollider(boxOf(rapier, size).setTranslation(...center));
    return {
      object: structure.objectOf[part],
      role: roleName(structure.assetOf(part), structure.rowOf(part)),
      center,
      size,
      collider,
    };
  });
  world.step();
  return { world, parts };
}

export function boxOf(rapier, [x, y, z]) {
  return rapier.ColliderDesc.cuboid(x / 2, y / 2, z / 2);
}
