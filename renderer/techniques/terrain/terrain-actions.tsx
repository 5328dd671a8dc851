import { Image, LandPlot } from 'lucide-react';
import { parse } from 'pathe';
import type { ReactNode } from 'react';
import { addObjects, emptyLevel, InputError, isError, levelPlot, lockOf, tidy } from '../../../core/authoring.ts';
import type { EditorAction } from '../../actions/action.ts';
import { selectedObjects } from '../../actions/objects.ts';
import { chooseFiles, HEIGHT_MAP_FILES, type Chosen } from '../../files/chosen-files.ts';
import { levelFolder, sourceFor } from '../../files/level-files.ts';
import type { SectionProps } from '../../panels/inspector/section-props.ts';
import { currentLevel, edit, explainLock } from '../../state/document.ts';
import { notify } from '../../state/notices.ts';
import { selectedIds } from '../../state/selection.ts';
import { setTool, useTool } from '../../state/tool.ts';
import { ActionButton } from '../../ui/button.tsx';
import { frameSelection } from '../../viewport/framing.ts';
import { bakeAside, whenBaked } from '../../workers/bake-client.ts';
import { BRUSHES, brushTitle, useBrush } from './brush-settings.ts';
import { sculptTool } from './sculpt-tool.ts';

/** In metres, for an imported height map: its longer side, and the height of white. */
const [SIDE, HEIGHT] = [64, 8];

async function importHeightMap({ paths: [path], keep }: Chosen): Promise<void> {
  const terrain = { id: parse(path).name || 'terrain', kind: 'terrain', source: sourceFor(path) };
  const { scene, problems } = await bakeAside({ ...emptyLevel(), objects: [terrain] });
  const error = problems.find(isError);
  if (error) throw new InputError(error.message);
  await keep();
  const { columns, rows } = scene.assets[0].heightField!;
  const cell = SIDE / (Math.max(columns, rows) - 1);
  const size = [tidy(cell * (columns - 1)), HEIGHT, tidy(cell * (rows - 1))];
  edit(`Import ${terrain.id}`, (level) => addObjects(level, [{ ...terrain, size }]));
  // The camera may now be under the ground.
  frameSelection();
}

async function levelSelectedPlot(): Promise<void> {
  const ids = selectedIds();
  const bake = await whenBaked();
  const before = currentLevel();
  edit('Level plot', (level) => levelPlot(level, ids, bake?.scene));
  if (currentLevel() !== before) return;
  const lock = before.objects.map(({ id, kind }) => kind === 'terrain' && lockOf(before, id)).find(Boolean);
  if (lock) explainLock(lock);
  else notify('info', 'The ground there is level already, or no terrain lies under the selection.');
}

const BRUSH_ACTIONS = BRUSHES.map(({ value: effect, icon }): EditorAction => ({
  id: `terrain.${effect}`,
  title: brushTitle(effect),
  icon,
  menu: 'Tools',
  submenu: 'Terrain brushes',
  section: 'terrain',
  mode: 'edit',
  checked: () => useTool.getState().tool === sculptTool.id && useBrush.getState().effect === effect,
  run() {
    useBrush.setState({ effect });
    setTool(sculptTool.id);
  },
}));

export const TERRAIN_ACTIONS: readonly EditorAction[] = [
  {
    id: 'file.import-height-map',
    title: 'Import height map…',
    icon: Image,
    menu: 'File',
    section: 'exchange',
    mode: 'edit',
    run: () =>
      chooseFiles({ ...HEIGHT_MAP_FILES, title: 'Import a height map', suggestion: levelFolder() }, importHeightMap),
  },
  {
    id: 'object.level-plot',
    title: 'Level plot',
    icon: LandPlot,
    menu: 'Object',
    section: 'terrain',
    mode: 'edit',
    enabled: () =>
      selectedObjects().some(({ kind }) => kind !== 'terrain') &&
      currentLevel().objects.some(({ kind }) => kind === 'terrain'),
    run: levelSelectedPlot,
  },
  ...BRUSH_ACTIONS,
];

export function TerrainSection({ objects }: SectionProps): ReactNode {
  if (!objects.every(({ kind }) => kind === 'terrain')) return null;
  return (
    <div className="technique-buttons" role="group" aria-label="Terrain brushes">
      {BRUSH_ACTIONS.map((action) => (
        <ActionButton key={action.id} action={action} labelled />
      ))}
    </div>
  );
}
