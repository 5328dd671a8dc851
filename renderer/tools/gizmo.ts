import {
  boundsCenter,
  IDENTITY_AFFINE,
  IDENTITY_MATRIX,
  topmost,
  withDescendants,
  worldAffine,
  ZERO,
  type Mat3,
  type Vec3,
} from '../../core/authoring.ts';
import { currentLevel } from '../state/document.ts';
import { useSnapping } from '../state/preferences.ts';
import { selectedIds } from '../state/selection.ts';
import { axesOf, type Box } from '../viewport/box.ts';
import { rig } from '../viewport/camera-rig.ts';
import { boundsOfShapes, currentShapes, shapesUnder, solidsOrAll } from '../viewport/shapes.ts';

const ARM_PIXELS = 84;

/** The selection, as something to move, turn or scale. */
export interface Gizmo {
  readonly ids: readonly string[];
  /** Those objects and all they hold. */
  readonly family: ReadonlySet<string>;
  /** One object's origin; for several, the middle of the bottom of their box. */
  readonly pivot: Vec3;
  readonly axes: Mat3;
  readonly box: Box;
  /** The length of a handle, in metres. */
  readonly arm: number;
}

export function selectionGizmo(space = useSnapping.getState().space): Gizmo | undefined {
  const level = currentLevel();
  const isMovable = ({ id, kind }: { id: string; kind: string }): boolean =>
    kind !== 'weld' && !currentShapes().get(id)?.locked;
  const ids = topmost(level, selectedIds())
    .filter(isMovable)
    .map(({ id }) => id);
  const shapes = shapesUnder(ids);
  const bounds = boundsOfShapes(shapes);
  if (!bounds) return undefined;
  const world = worldAffine(level, ids.at(-1));
  const [x, , z] = ids.length > 1 ? boundsCenter(bounds) : ZERO;
  const pivot: Vec3 = ids.length > 1 ? [x, bounds.min[1], z] : world.offset;
  const bodies = solidsOrAll(shapes);
  return {
    ids,
    pivot,
    family: withDescendants(level, ids),
    axes: space === 'local' ? axesOf(world) : IDENTITY_MATRIX,
    box: bodies.length === 1 ? bodies[0] : { world: IDENTITY_AFFINE, bounds },
    arm: ARM_PIXELS * rig.metresPerPixel(pivot),
  };
}
