import { Pin as PinIcon } from 'lucide-react';
import {
  applyAffine,
  cubeRoot,
  determinant,
  distance,
  findObject,
  invertAffine,
  worldAffine,
  type Pin,
  type Vec3,
} from '../../../core/authoring.ts';
import { asList } from '../../panels/fields/binding.ts';
import { changeOrOverride, withMembers } from '../../panels/prefab-members.ts';
import { currentLevel, edit, updateGesture, type Change } from '../../state/document.ts';
import type { Pointer, Tool } from '../../tools/tool.ts';
import { COLORS } from '../../viewport/colors.ts';
import { circleOf, type Sketch } from '../../viewport/sketch.ts';
import { PinOptions } from './metal-options.tsx';
import { useMetalTools } from './metal-settings.ts';
import { metalUnder, pointOnMetal } from './metal-under.ts';

const millimetres = (value: number): number => Math.round(1000 * value) / 1000;
const centerOf = ({ x, y, z }: Pin): Vec3 => [x, y, z];

/** The pins after one dab of the brush, which is in the object's own space. */
function dab(pins: readonly Pin[], point: Vec3, radius: number, erase: boolean): readonly Pin[] {
  if (erase) return pins.filter((pin) => distance(centerOf(pin), point) > Math.max(radius, pin.radius));
  // Dabs half a radius apart leave no gap, and keep the level file short.
  if (pins.some((pin) => distance(centerOf(pin), point) + radius / 2 < pin.radius)) return pins;
  const [x, y, z] = point.map(millimetres);
  return [...pins, { x, y, z, radius: Math.max(millimetres(radius), 0.001) }];
}

function draw(sketch: Sketch, pointer: Pointer | undefined): void {
  const metal = pointer && metalUnder(pointer.ray);
  if (metal) {
    const circle = circleOf(metal.point, metal.normal, useMetalTools.getState().pinRadius);
    sketch.path(circle, { color: pointer.shift ? COLORS.fault : COLORS.hot, width: 2, fill: 0.15 });
  } else if (pointer) sketch.label(pointer, 'Point at a barrel, a sheet or a deformable model');
}

export const paintPinsTool: Tool = {
  id: 'paint-pins',
  title: 'Paint pins',
  icon: PinIcon,
  shortcut: 'I',
  section: 'metal',
  hints: [
    ['Drag', 'hold the metal still there'],
    ['Shift', 'erase'],
  ],
  Options: PinOptions,
  press(start) {
    const metal = metalUnder(start.ray);
    if (!metal) return undefined;
    const { id, owner } = metal.shape;
    // A shape tells neither a model's scale nor the fields of a prefab's object.
    const whole = withMembers(currentLevel());
    const world = worldAffine(whole, id);
    const toObject = invertAffine(world);
    const radius = useMetalTools.getState().pinRadius / cubeRoot(Math.abs(determinant(world.linear)));
    const label = start.shift ? 'Erase pins' : 'Paint pins';
    let pins = dab(
      asList(findObject(whole, id)?.pins) as Pin[],
      applyAffine(toObject, metal.point),
      radius,
      start.shift,
    );
    // Without an override, the prefab's pins would come back.
    const change: Change = (level) =>
      changeOrOverride(level, id, { pins: pins.length > 0 || id !== owner ? pins : undefined });
    return {
      label,
      click: () => edit(label, change),
      move({ ray }) {
        // The stroke's own edits put the bake behind, so it goes by the shape that it began on.
        const point = pointOnMetal(metal, ray);
        if (point) pins = dab(pins, applyAffine(toObject, point), radius, start.shift);
        updateGesture(change);
      },
      draw,
    };
  },
  draw,
};
