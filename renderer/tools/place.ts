import { MousePointerClick } from 'lucide-react';
import {
  add,
  addWithMembers,
  affineFrom,
  applyAffine,
  boundsSize,
  findKind,
  isRoom,
  levelPlotAt,
  placementFields,
  ZERO,
  type Affine,
  type Vec3,
} from '../../core/authoring.ts';
import { useBake } from '../state/bake.ts';
import { edit } from '../state/document.ts';
import { notify } from '../state/notices.ts';
import { useSnapping } from '../state/preferences.ts';
import { useTool, type Placing } from '../state/tool.ts';
import type { Box } from '../viewport/box.ts';
import { rig } from '../viewport/camera-rig.ts';
import { COLORS } from '../viewport/colors.ts';
import { useGhost } from '../viewport/ghost-state.ts';
import { boundsFromFields } from '../viewport/make-shapes.ts';
import { surfaceAlong } from '../viewport/picking.ts';
import { rayMeetsPlane } from '../viewport/ray.ts';
import type { Shape } from '../viewport/shapes.ts';
import { circleOf } from '../viewport/sketch.ts';
import { drawFitting, misfitUnder, placeFitting, wallUnder } from './fittings.ts';
import { jointPlacer } from './joints.ts';
import { restOn } from './resting.ts';
import { drawMet, neighbours } from './snapping.ts';
import { pointerAt, type Pointer, type Tool } from './tool.ts';

/** Degrees about y. */
let turn = 0;
/** In a wall, a turn can only put a door's hinge on the other side. */
let flipped = false;
/** Where the keys have put the ghost. It holds until the pointer moves. */
let steered: { readonly position: Vec3; readonly pointer: Pointer } | undefined;
let lastPointer: Pointer | undefined;

function withDefaults({ kind, fields }: Placing): Placing['fields'] {
  return findKind(kind)?.fields.safeParse(fields).data ?? fields;
}

function aim(placing: Placing, pointer: Pointer): { box: Box; met: readonly Shape[] } | undefined {
  const bounds = useGhost.getState().bounds ?? boundsFromFields(placing.kind, withDefaults(placing));
  const at = (position: Vec3): Affine => affineFrom(position, [0, turn, 0], [1, 1, 1]);
  if (steered?.pointer.x === pointer.x && steered.pointer.y === pointer.y) {
    return { box: { world: at(steered.position), bounds }, met: [] };
  }
  const onGround = rayMeetsPlane(pointer.ray, ZERO, [0, 1, 0]);
  const surface =
    useSnapping.getState().surface || !onGround
      ? surfaceAlong(pointer.ray)
      : { point: onGround, normal: [0, 1, 0] as const };
  if (!surface) return undefined;
  const { offset, met } = restOn(
    surface,
    {
      box: { world: at(ZERO), bounds },
      origin: ZERO,
      others: neighbours(),
      isLoose: withDefaults(placing).fixed === false,
    },
    pointer,
  );
  return { box: { world: at(offset), bounds }, met };
}

/** With the pointer outside the viewport, as when working by keyboard, the ghost waits in the middle. */
function standingPointer(): Pointer {
  return lastPointer ?? pointerAt(rig.center);
}

/** Over the ghost, where the keys have steered it. */
function steeredPointer(pointer: Pointer): Pointer {
  const isSteered = steered?.pointer.x === pointer.x && steered.pointer.y === pointer.y;
  return isSteered ? pointerAt(rig.project(steered!.position)) : pointer;
}

function place(pointer: Pointer): void {
  const { placing } = useTool.getState();
  const joint = jointPlacer(placing?.kind);
  if (joint) return joint.place(pointer);
  const over = steeredPointer(pointer);
  const wall = placing?.fitting && wallUnder(over);
  if (wall) return placeFitting(`Place ${placing.title}`, wall, placing.fitting!, flipped, over);
  const misfit = placing?.fitting && misfitUnder(over, placing.fitting);
  if (misfit) return notify('info', `${misfit}. Click a wall.`);
  const aimed = placing && aim(placing, pointer);
  if (!aimed) return;
  const draft = { id: placing.title, kind: placing.kind, ...placementFields(aimed.box.world), ...placing.fields };
  edit(`Place ${placing.title}`, (level) => {
    const added = addWithMembers(level, draft, placing.members);
    const [id] = added.ids;
    if (!isRoom(draft)) return added;
    return { ...added, level: levelPlotAt(added.level, id, aimed.box.world.offset, useBake.getState().scene) };
  });
}

export function nudgeGhost(offset: Vec3): void {
  const { placing } = useTool.getState();
  const pointer = standingPointer();
  const on = placing?.fitting && wallUnder(steeredPointer(pointer));
  const position = on
    ? applyAffine(on.wall.world, on.point)
    : ((placing && aim(placing, pointer)?.box.world.offset) ?? ZERO);
  steered = { position: add(position, offset), pointer };
}

/** The ghost stays, rather than climb onto what was just placed, so that the arrows go on from there. */
export function placeGhost(): void {
  nudgeGhost(ZERO);
  place(standingPointer());
}

export function turnGhost(degrees: number): void {
  turn = (turn + degrees) % 360;
  flipped = !flipped;
}

export const placeTool: Tool = {
  id: 'place',
  title: 'Place',
  icon: MousePointerClick,
  hints: [
    ['Click', 'place'],
    ['[ ]', 'turn'],
    ['Arrows', 'move'],
    ['Enter', 'place'],
    ['Escape', 'finish'],
  ],
  press(pointer) {
    if (!pointer.doubled) place(pointer);
    return undefined;
  },
  draw(sketch, pointer) {
    lastPointer = pointer;
    const { placing } = useTool.getState();
    const joint = jointPlacer(placing?.kind);
    if (joint) return joint.draw(sketch, standingPointer());
    const over = steeredPointer(standingPointer());
    const wall = placing?.fitting && wallUnder(over);
    if (wall) return drawFitting(sketch, wall, placing.fitting!, flipped, over);
    const misfit = placing?.fitting && misfitUnder(over, placing.fitting);
    if (misfit) sketch.label(over, misfit);
    const aimed = placing && !misfit ? aim(placing, standingPointer()) : undefined;
    useGhost.getState().show(aimed?.box.world);
    if (!placing || !aimed) return;
    const { offset } = aimed.box.world;
    const { radius } = withDefaults(placing);
    drawMet(sketch, aimed.met);
    if (boundsSize(aimed.box.bounds)[0]) sketch.box(aimed.box, { color: COLORS.hot, fill: 0.2 });
    if (typeof radius === 'number')
      sketch.path(circleOf(offset, rig.sightTo(offset), radius), { color: COLORS.charge, fill: 0.15 });
    sketch.dot(offset, COLORS.hot, 3);
    sketch.label(offset, offset.map((metres) => Number(metres.toFixed(2))).join(',  '));
  },
  cancel() {
    [turn, flipped, steered] = [0, false, undefined];
    return false;
  },
};
