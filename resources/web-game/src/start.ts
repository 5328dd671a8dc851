import type { BakedScene, Bounds, Vec3, World } from 'spall';
import { Box3, MathUtils, Quaternion, Vector3 } from 'three';

export interface Start {
  readonly feet: Vec3;
  /** Radians about y. At 0 the player faces -z. */
  readonly yaw: number;
  /** Radians above level. */
  readonly pitch?: number;
}

/** Where to look for a floor: degrees round from the level's front, and shares of the way out from its middle. */
const BEARINGS = [20, -20, 70, -70, 120, -120, 180];
const DISTANCES = [1, 0.7, 0.4, 0.2, 0];
/** A surface this many metres above the level's base is a roof. */
const ROOF_HEIGHT = 1.5;
const EYE_HEIGHT = 1.65;

export function boxOf({ min, max }: Bounds): Box3 {
  return new Box3(new Vector3(...min), new Vector3(...max));
}

function boxAround(objects: BakedScene['objects']): Box3 {
  return objects.reduce((box, { bounds }) => box.union(boxOf(bounds)), new Box3());
}

/** The level's first player marker, or else a floor with a view of what can be broken. */
export function findStart(scene: BakedScene, world: Pick<World, 'report' | 'raycast'>): Start {
  const marker = scene.entities.find(({ kind, fields }) => kind === 'marker' && fields.role === 'player');
  if (marker) {
    const behind = new Vector3(0, 0, 1).applyQuaternion(new Quaternion(...marker.pose.rotation));
    return { feet: marker.pose.position, yaw: Math.atan2(behind.x, behind.z) };
  }
  if (scene.objects.length === 0) return { feet: [0, 0, 0], yaw: 0 };

  const breakable = scene.objects.filter(({ id }) => world.report(id).parts > 0);
  const subject = boxAround(breakable.length > 0 ? breakable : scene.objects);
  const [middle, size] = [subject.getCenter(new Vector3()), subject.getSize(new Vector3())];
  const sky = Math.max(boxAround(scene.objects).max.y, 0) + 1;
  const standOff = MathUtils.clamp(Math.max(1.3 * size.y, 0.3 * size.x), 3, 40);

  const floors = DISTANCES.flatMap((share) =>
    BEARINGS.flatMap((degrees): Start[] => {
      const yaw = MathUtils.degToRad(degrees);
      const [east, south] = [Math.sin(yaw), Math.cos(yaw)];
      const toEdge = Math.min(size.x / Math.abs(east), size.z / Math.abs(south)) / 2;
      const reach = share * (toEdge + standOff);
      const [x, z] = [middle.x + reach * east, middle.z + reach * south];
      const hit = world.raycast([x, sky, z], [x, sky - 1, z]);
      if (!hit || hit.normal[1] < 0.7) return [];
      return [
        { feet: hit.point, yaw, pitch: Math.atan2(middle.y - hit.point[1] - EYE_HEIGHT, Math.max(reach, standOff)) },
      ];
    }),
  );
  const clearFloor = floors.find(({ feet }) => feet[1] < subject.min.y + ROOF_HEIGHT);
  return clearFloor ?? floors[0] ?? { feet: [middle.x, sky, middle.z], yaw: 0 };
}
