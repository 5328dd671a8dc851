import { Cable, ClipboardPaste, Radar, Triangle, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { fieldsOf, type LevelObject, type SkeletonLayer } from '../../../core/authoring.ts';
import type { EditorAction } from '../../actions/action.ts';
import { selectedObjects } from '../../actions/objects.ts';
import type { SectionProps } from '../../panels/inspector/section-props.ts';
import { openDialog } from '../../state/dialog.ts';
import { toolChoice } from '../../tools/tool.ts';
import { ActionButton } from '../../ui/button.tsx';
import { useSkeletonLayers } from './metal-settings.ts';
import { paintPinsTool } from './paint-pins.ts';
import { PasteProperties } from './paste-properties.tsx';
import { testHitTool } from './test-hit.ts';

function isDeformable(object: LevelObject): boolean {
  return 'skeletonMass' in fieldsOf(object).shape;
}

const selectedMetal = (): string[] =>
  selectedObjects()
    .filter(isDeformable)
    .map(({ id }) => id);

const PASTE_PROPERTIES_ACTION: EditorAction = {
  id: 'object.paste-skeleton-properties',
  title: 'Paste properties…',
  menu: 'Object',
  section: 'technique',
  mode: 'edit',
  icon: ClipboardPaste,
  enabled: () => selectedMetal().length > 0,
  run: () => openDialog(<PasteProperties ids={selectedMetal()} />),
};

function layerAction(layer: SkeletonLayer, title: string, icon: LucideIcon): EditorAction {
  return {
    id: `overlay.metal.${layer}`,
    ...{ title, icon },
    menu: 'View',
    submenu: 'Deformables',
    section: 'overlays',
    checked: () => useSkeletonLayers.getState()[layer],
    run: () => useSkeletonLayers.setState((layers) => ({ [layer]: !layers[layer] })),
  };
}

export const METAL_TOOLS = [testHitTool, paintPinsTool];

export const METAL_ACTIONS: readonly EditorAction[] = [
  layerAction('skeleton', 'Skeleton and pins', Triangle),
  layerAction('bindings', 'Bindings', Cable),
  layerAction('depth', 'Dent depth', Radar),
  PASTE_PROPERTIES_ACTION,
];

export function MetalSection({ objects }: SectionProps): ReactNode {
  if (!objects.every(isDeformable)) return null;
  return (
    <div className="technique-buttons" role="group" aria-label="Dents">
      {[...METAL_TOOLS.map(toolChoice), ...METAL_ACTIONS].map((action) => (
        <ActionButton key={action.id} action={action} labelled />
      ))}
    </div>
  );
}
