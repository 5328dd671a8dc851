import { addObjects, addScaled, normalize, placementFields, scale } from '../../core/authoring.ts';
import { edit } from '../state/document.ts';
import { notify } from '../state/notices.ts';
import { rig } from './camera-rig.ts';
import { currentShapes, type Shape } from './shapes.ts';

let lastId: string | undefined;

export function cameraMarkers(): Shape[] {
  return [...currentShapes().values()].filter(({ kind, fields }) => kind === 'marker' && fields.role === 'camera');
}

/** Each call goes on to the level's next camera. */
export function lookThroughCamera(): void {
  const cameras = cameraMarkers();
  if (cameras.length === 0) return notify('info', 'The level has no camera. View > Add camera here makes one.');
  lookThrough(cameras[(cameras.findIndex((camera) => camera.id === lastId) + 1) % cameras.length]);
}

/** The view stays level, so a camera's roll is left out. It orbits a point `distance` ahead. */
export function lookThrough({ id, world }: Shape, distance = rig.outlook.distance): void {
  const forward = normalize(scale(world.linear[2], -1));
  lastId = id;
  rig.set({
    target: addScaled(world.offset, forward, distance),
    distance,
    yaw: Math.atan2(-forward[0], -forward[2]),
    pitch: Math.asin(forward[1]),
    orthographic: false,
    squaredUp: false,
  });
}

export function addCameraHere(): void {
  const world = { linear: [rig.right, rig.up, scale(rig.forward, -1)], offset: rig.eye } as const;
  edit('Add camera', (level) =>
    addObjects(level, [{ id: 'camera', kind: 'marker', role: 'camera', ...placementFields(world) }]),
  );
}
