import { boundsAround, boundsCenter, boundsSize, distance, length, unite } from '../../core/authoring.ts';
import { useBake } from '../state/bake.ts';
import { onOpening, useDocument } from '../state/document.ts';
import { selectedIds } from '../state/selection.ts';
import { cameraMarkers, lookThrough } from './camera-markers.ts';
import { HOME_OUTLOOK, rig } from './camera-rig.ts';
import { currentShapes, shapesUnder, solidsOrAll, type Shape } from './shapes.ts';

function frameShapes(shapes: readonly Shape[], leastRadius: number): void {
  const counted = solidsOrAll(shapes);
  if (counted.length === 0) return rig.set({ target: HOME_OUTLOOK.target, distance: HOME_OUTLOOK.distance });
  const boxes = counted.map(({ worldBounds }) => worldBounds);
  const bounds = boxes.reduce(unite);
  if (length(boundsSize(bounds)) >= 2 * leastRadius) rig.frame(bounds, boxes);
  else rig.frame(unite(bounds, boundsAround(boundsCenter(bounds), leastRadius / Math.sqrt(3))));
}

export function frameLevel(): void {
  frameShapes(
    [...currentShapes().values()].filter(({ hidden }) => !hidden),
    2,
  );
}

/** With nothing selected, the level. */
export function frameSelection(): void {
  const shapes = shapesUnder(selectedIds());
  if (shapes.length) frameShapes(shapes, shapes.some(({ state }) => state === 'baked') ? 0.05 : 2);
  else frameLevel();
}

/**
 * A level opens on the view from its first camera. One with none is framed as it opens, and again when its first bake
 * tells the size of its models, unless the user has moved on.
 */
export function frameOnOpening(): void {
  let framed: typeof rig.outlook | undefined;
  const frame = (): void => {
    rig.set(HOME_OUTLOOK);
    frameLevel();
    const [camera] = cameraMarkers();
    framed = camera ? undefined : rig.outlook;
    if (camera) lookThrough(camera, Math.max(distance(camera.world.offset, rig.outlook.target), HOME_OUTLOOK.distance));
  };
  frame();
  onOpening(frame);
  useBake.subscribe((now, before) => {
    if (now.scene === before.scene) return;
    if (framed?.target === rig.outlook.target && now.level === useDocument.getState().steps[0].level) frameLevel();
    framed = undefined;
  });
}
