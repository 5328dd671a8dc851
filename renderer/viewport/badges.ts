import { applyAffine, boundsCenter, fittingAround, type Vec3 } from '../../core/authoring.ts';
import { currentLevel } from '../state/document.ts';
import { nameOf } from '../state/object-name.ts';
import { COLORS } from './colors.ts';
import type { Shape } from './shapes.ts';

/** In pixels. */
export const BADGE_RADIUS = 10;

/** SVG paths, stroked, in a square of 12 pixels about the origin. */
export const GLYPHS = {
  anchor: 'M0-2.5V5.5M-5 1.5Q-4 5.5 0 5.5Q4 5.5 5 1.5M-2.5-.5H2.5M0-2.5a1.5 1.5 0 1 1 .01 0',
  weld: 'M-1.5-3H-3a3 3 0 0 0 0 6H-1.5M1.5-3H3a3 3 0 0 1 0 6H1.5M-2.5 0H2.5',
  unweld: 'M-2.5-3H-3a3 3 0 0 0 0 6M3-3a3 3 0 0 1 0 6H2.5M1.5-5L-1.5 5',
  hinge: 'M0-5.5V5.5M0-3.5H4.5V3.5H0M0-2H-4M0 2H-4',
  rope: 'M-4-5.5H4M0-5.5V1M0 1a2.3 2.3 0 1 0 .01 0',
  charge: 'M1.5-5.5L-3.5 1H0L-1.5 5.5L3.5-1H0Z',
  trigger: 'M-3.5 5.5V-5L4.5-2L-3.5 1',
  player: 'M0-.5a2.4 2.4 0 1 1 .01 0M-4.5 5Q-4 1.5 0 1.5Q4 1.5 4.5 5',
  camera: 'M-5-3H2V3H-5ZM2 0L5.5-2.5V2.5Z',
  group: 'M-4.5-4.5H1.5V1.5H-4.5ZM4.5-1.5V4.5H-1.5',
  fault: 'M0-5V1.5M0 4.5V5',
} as const;

/** The sign that stands for an object with no geometry. It keeps its size on the screen, and shows through walls. */
export interface Badge {
  readonly point: Vec3;
  readonly glyph: string;
  readonly color: string;
  readonly text?: string;
}

export function badgeOf({ id, owner, kind, state, fields, world, bounds }: Shape): Badge | undefined {
  const middle = boundsCenter(bounds);
  const point = applyAffine(world, [middle[0], bounds.max[1], middle[2]]);
  if (state === 'faulty') return { point, glyph: GLYPHS.fault, color: COLORS.fault, text: nameOf(currentLevel(), id) };
  // A house would be covered in them, and a window is picked by its frame or pane.
  if (kind === 'group' && fittingAround(currentLevel(), id)?.id === id) return undefined;
  // A prefab's groups and joints are edited in its own file, and a street of houses has hundreds.
  if (owner !== id && ['group', 'hinge', 'rope'].includes(kind)) return undefined;
  switch (kind) {
    case 'anchor':
    case 'group':
      return { point, glyph: GLYPHS[kind], color: COLORS[kind] };
    case 'hinge':
    case 'rope':
      return { point, glyph: GLYPHS[kind], color: COLORS.joint };
    case 'trigger':
      return { point, glyph: GLYPHS.trigger, color: COLORS.trigger, text: String(fields.signal) };
    case 'marker':
      return { point, glyph: fields.role === 'camera' ? GLYPHS.camera : GLYPHS.player, color: COLORS.marker };
    case 'charge': {
      const text = `${fields.signal ? `${String(fields.signal)} + ` : ''}${String(fields.delay)} s`;
      return { point, glyph: GLYPHS.charge, color: COLORS.charge, text };
    }
    case 'weld':
      return fields.strength === 0
        ? { point, glyph: GLYPHS.unweld, color: COLORS.group }
        : {
            point,
            glyph: GLYPHS.weld,
            color: COLORS.weld,
            text: fields.strength === 1 ? undefined : `× ${String(fields.strength)}`,
          };
    default:
      return undefined;
  }
}
