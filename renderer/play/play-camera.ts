import { rig } from '../viewport/camera-rig.ts';

// Each of these lasts until its signal ends it.

/** An orthographic view has no eye to shoot from. */
export function keepPerspective(signal: AbortSignal): void {
  const { orthographic, squaredUp, yaw, pitch } = rig.outlook;
  if (!orthographic) return;
  rig.set({ orthographic: false });
  const isUnturned = () => rig.outlook.yaw === yaw && rig.outlook.pitch === pitch;
  signal.addEventListener('abort', () => (!squaredUp || isUnturned()) && rig.set({ orthographic, squaredUp }));
}

export function splitView(signal: AbortSignal): void {
  rig.split(2);
  signal.addEventListener('abort', () => rig.split(1));
}

/** Gives the camera's projection times its view matrix, now and whenever it moves. */
export function followSight(tell: (viewProjection: readonly number[]) => void, signal: AbortSignal): void {
  const look = (): void => tell(rig.camera.projectionMatrix.clone().multiply(rig.camera.matrixWorldInverse).elements);
  look();
  signal.addEventListener('abort', rig.subscribe(look));
}
