import { DOOR, tidy, WINDOW, type Level, type RoofStyle } from '../../../core/authoring.ts';
import { BACK, Draft, FRONT, LEFT, RIGHT } from './draft.ts';

export interface HouseDesign {
  readonly width: number;
  readonly depth: number;
  readonly storeys: number;
  readonly walls: string;
  readonly roof: RoofStyle;
  readonly covering: string;
}

const WIDE = { width: 7.4, depth: 5.6, storeys: 2 };
const NARROW = { width: 5.6, depth: 6.6 };

export const HOUSES = {
  'ochre-house': { ...WIDE, walls: 'ochre-plaster', roof: 'gable', covering: 'red-tile' },
  'cream-house': { ...WIDE, walls: 'cream-plaster', roof: 'hip', covering: 'red-tile' },
  'sage-house': { ...WIDE, walls: 'sage-plaster', roof: 'gable', covering: 'brown-tile' },
  'rose-house': { ...NARROW, storeys: 3, walls: 'rose-plaster', roof: 'gable', covering: 'slate' },
  'blue-house': { ...NARROW, storeys: 2, walls: 'blue-plaster', roof: 'gable', covering: 'red-tile' },
} satisfies Record<string, HouseDesign>;

/** A floor and the walls on it, in metres. */
const STOREY = 3;
const SASH = { ...WINDOW, width: 1, height: 1.4 };

/** Its door faces +z. */
export function house({ width, depth, storeys, walls, roof, covering }: HouseDesign): Level {
  const draft = new Draft();
  draft.drawRoom(width, depth, storeys, { wallMaterial: walls });
  const ridge = draft.putRoof(roof, 42, covering);
  const bay = tidy(width * 0.3);
  for (let storey = 0; storey < storeys; storey++) {
    const way = storey % 2 ? -1 : 1;
    if (storey < storeys - 1)
      draft.drawStairs([-1.7 * way, STOREY * storey + 0.2, 0.75 - depth / 2 + (storey % 2)], [way, 0, 0]);
    if (storey === 0) draft.fit(DOOR, 0, FRONT, [0]);
    draft.fit(SASH, storey, FRONT, storey > 0 && width > depth ? [-bay, 0, bay] : [-bay, bay]);
    draft.fit(SASH, storey, BACK, [-bay, bay]);
    for (const side of [LEFT, RIGHT]) draft.fit(SASH, storey, side, [0]);
  }
  const eaves = STOREY * storeys;
  draft.add({
    id: 'chimney',
    kind: 'block',
    position: [tidy(width / 2 - 0.25), eaves, -0.9],
    size: [0.5, tidy(Math.round((ridge - eaves) * (width > depth && roof === 'gable' ? 11 : 8)) / 10), 0.7],
    material: 'brick',
    pieces: 4,
  });
  draft.set(/^wall/, { pieces: 22 });
  draft.set(/^floor/, { pieces: 16 });
  draft.set(/^stairs/, { pieces: 6 });
  draft.set(/^frame/, { material: 'white-wood', pieces: 4 });
  draft.set(/^pane/, { pieces: 6 });
  draft.set(/^leaf/, { material: 'green-wood', pieces: 4 });
  return draft.finish();
}
