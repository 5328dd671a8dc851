import {
  Grid3x3,
  Magnet,
  Palette,
  Scan,
  Thermometer,
  Unlink,
  Waypoints,
  ArrowDownToDot,
  Axis3d,
  DraftingCompass,
} from 'lucide-react';
import type { Vec3 } from '../../core/authoring.ts';
import { QUALITIES, qualityOf } from '../../resources/graphics/quality.ts';
import type { EditorAction } from '../actions/action.ts';
import { useOverlays, useSnapping, useViewSettings } from '../state/preferences.ts';
import type { EditorStore } from '../state/store.ts';
import { addCameraHere, lookThroughCamera } from './camera-markers.ts';
import { rig, useProjection } from './camera-rig.ts';
import { frameLevel, frameSelection } from './framing.ts';
import { useNavigation } from './navigation.ts';

export const SIDES: readonly { title: string; side: Vec3; shortcut: string }[] = [
  { title: 'Front', side: [0, 0, 1], shortcut: '1' },
  { title: 'Back', side: [0, 0, -1], shortcut: 'Shift+1' },
  { title: 'Right', side: [1, 0, 0], shortcut: '3' },
  { title: 'Left', side: [-1, 0, 0], shortcut: 'Shift+3' },
  { title: 'Top', side: [0, 1, 0], shortcut: '7' },
  { title: 'Bottom', side: [0, -1, 0], shortcut: 'Shift+7' },
];

const ORBIT_STEP = Math.PI / 12;
const PAN_PIXELS = 60;
const ARROWS = { Left: [-1, 0], Right: [1, 0], Up: [0, -1], Down: [0, 1] };

function flag<State>(store: EditorStore<State>, key: keyof State): Pick<EditorAction, 'checked' | 'run'> {
  return {
    checked: () => Boolean(store.getState()[key]),
    run: () => store.setState((state) => ({ ...state, [key]: !state[key] })),
  };
}

const camera = { menu: 'View', section: 'camera' } as const;
const steering = { ...camera, submenu: 'Move camera', enabled: () => rig.enabled };

function arrowActions(verb: string, modifiers: string, move: (x: number, y: number) => void): EditorAction[] {
  return Object.entries(ARROWS).map(([key, [x, y]]) => ({
    ...steering,
    id: `view.${verb}-${key}`.toLowerCase(),
    title: `${verb} ${key.toLowerCase()}`,
    shortcut: `${modifiers}+Arrow${key}`,
    run: () => move(x, y),
  }));
}

/** Overrules the editor's own guess. Choosing it again goes back to guessing. */
function scrolling(device: 'trackpad' | 'mouse', title: string): EditorAction {
  const checked = (): boolean => useNavigation.getState()[device];
  const run = (): unknown => useNavigation.setState({ trackpad: false, mouse: false, [device]: !checked() });
  return { ...camera, id: `view.${device}`, title, checked, run };
}

const CAMERA_ACTIONS: readonly EditorAction[] = [
  {
    ...camera,
    id: 'view.frame',
    title: 'Frame selection',
    shortcut: 'F',
    icon: Scan,
    mode: 'edit',
    run: frameSelection,
  },
  { ...camera, id: 'view.frame-level', title: 'Frame level', shortcut: ['Shift+F', 'Home'], run: frameLevel },
  {
    ...camera,
    id: 'view.through',
    title: 'Look through next camera',
    shortcut: '0',
    enabled: () => rig.enabled,
    run: lookThroughCamera,
  },
  { ...camera, id: 'view.add-camera', title: 'Add camera here', shortcut: 'Shift+0', mode: 'edit', run: addCameraHere },
  ...SIDES.map(({ title, side, shortcut }): EditorAction => ({
    ...camera,
    id: `view.${title.toLowerCase()}`,
    title: `${title} view`,
    submenu: 'Look from',
    shortcut,
    mode: 'edit',
    run: () => rig.lookFrom(side),
  })),
  ...arrowActions('Orbit', 'Alt', (x, y) => rig.orbit(x * ORBIT_STEP, y * ORBIT_STEP)),
  ...arrowActions('Pan', 'Alt+Shift', (x, y) => rig.pan(-x * PAN_PIXELS, -y * PAN_PIXELS)),
  { ...steering, id: 'view.zoom-in', title: 'Zoom in', shortcut: '=', run: () => rig.zoom(0.8) },
  { ...steering, id: 'view.zoom-out', title: 'Zoom out', shortcut: '-', run: () => rig.zoom(1.25) },
  {
    ...camera,
    id: 'view.orthographic',
    title: 'Orthographic',
    shortcut: '5',
    mode: 'edit',
    checked: () => useProjection.getState().orthographic,
    run: () => rig.set({ orthographic: !rig.outlook.orthographic, squaredUp: false }),
  },
  scrolling('trackpad', 'Trackpad: scroll to orbit'),
  scrolling('mouse', 'Mouse: scroll to zoom'),
];

const overlay = { menu: 'View', section: 'overlays' } as const;

export const OVERLAY_ACTIONS: readonly EditorAction[] = [
  {
    ...overlay,
    id: 'overlay.bonds',
    title: 'Bond graph',
    shortcut: 'Alt+1',
    icon: Waypoints,
    ...flag(useOverlays, 'bonds'),
  },
  {
    ...overlay,
    id: 'overlay.unsupported',
    title: 'Unsupported parts',
    shortcut: 'Alt+2',
    icon: Unlink,
    ...flag(useOverlays, 'unsupported'),
  },
  {
    ...overlay,
    id: 'overlay.stress',
    title: 'Stress map',
    shortcut: 'Alt+3',
    icon: Thermometer,
    ...flag(useOverlays, 'stress'),
  },
  {
    ...overlay,
    id: 'overlay.pieces',
    title: 'Piece colours',
    shortcut: 'Alt+4',
    icon: Palette,
    ...flag(useOverlays, 'pieceColors'),
  },
];

const snap = { menu: 'Tools', section: 'snapping', mode: 'edit' } as const;

export const SNAP_ACTIONS: readonly EditorAction[] = [
  { ...snap, id: 'snap.grid', title: 'Snap to grid', shortcut: 'G', icon: Grid3x3, ...flag(useSnapping, 'grid') },
  { ...snap, id: 'snap.angle', title: 'Snap angles', icon: DraftingCompass, ...flag(useSnapping, 'angle') },
  {
    ...snap,
    id: 'snap.faces',
    title: 'Snap faces flush',
    shortcut: 'Shift+G',
    icon: Magnet,
    ...flag(useSnapping, 'faces'),
  },
  { ...snap, id: 'snap.surface', title: 'Snap to surfaces', icon: ArrowDownToDot, ...flag(useSnapping, 'surface') },
];

export const SPACE_ACTION: EditorAction = {
  ...snap,
  id: 'snap.space',
  title: 'Local space',
  shortcut: 'X',
  icon: Axis3d,
  checked: () => useSnapping.getState().space === 'local',
  run: () => useSnapping.setState(({ space }) => ({ space: space === 'local' ? 'world' : 'local' })),
};

const QUALITY_ACTIONS = Object.entries(QUALITIES).map(([quality, title]): EditorAction => ({
  menu: 'View',
  submenu: 'Quality',
  section: 'scenery',
  id: `view.quality-${quality}`,
  title: `${title} quality`,
  checked: () => qualityOf(useViewSettings.getState().quality) === quality,
  run: () => useViewSettings.setState({ quality: qualityOf(quality) }),
}));

export const VIEW_ACTIONS: readonly EditorAction[] = [
  ...CAMERA_ACTIONS,
  ...OVERLAY_ACTIONS,
  {
    ...overlay,
    id: 'overlay.explode',
    title: 'Exploded view',
    shortcut: 'Alt+5',
    mode: 'edit',
    checked: () => useOverlays.getState().explode > 0,
    run: () => useOverlays.setState(({ explode }) => ({ explode: explode > 0 ? 0 : 0.4 })),
  },
  { menu: 'View', section: 'scenery', id: 'view.grid', title: 'Grid', ...flag(useViewSettings, 'grid') },
  { menu: 'View', section: 'scenery', id: 'view.shadows', title: 'Shadows', ...flag(useViewSettings, 'shadows') },
  ...QUALITY_ACTIONS,
  ...SNAP_ACTIONS,
  SPACE_ACTION,
];
