import { grow, type Bounds } from '../geometry/bounds.ts';
import { TOUCH } from '../structure/contacts.ts';
import type { BakedScene } from '../structure/scene.ts';

/** A box around all that an object can be bonded to or bear on. */
export function reachOf({ objects, assets }: Pick<BakedScene, 'objects' | 'assets'>, object: number): Bounds {
  const { asset, bounds } = objects[object];
  return grow(bounds, 2 * Math.max(assets[asset].reach, TOUCH));
}
