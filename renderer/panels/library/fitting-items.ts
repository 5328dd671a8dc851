import { DOOR, fittingFields, fittingMembers, WINDOW, type Fitting } from '../../../core/authoring.ts';
import type { LibraryItem } from './items.ts';

function item(title: string, what: string, fitting: Fitting): LibraryItem {
  const description = `${what} Place it on a wall, and it cuts its own opening.`;
  const members = fittingMembers(fitting);
  return { title, description, kind: 'group', fields: fittingFields(fitting), members, fitting, solid: true };
}

const [GLAZED, HINGED] = ['A pane of glass in a frame.', 'A leaf that swings in a frame.'];

export const FITTING_ITEMS: readonly LibraryItem[] = [
  item('Window', GLAZED, WINDOW),
  item('Door', HINGED, DOOR),
  item('Arched window', GLAZED, { ...WINDOW, width: 0.9, height: 1.5, arched: true }),
  item('Arched door', HINGED, { ...DOOR, width: 1.2, height: 2.4, arched: true }),
];
