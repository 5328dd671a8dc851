import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Group, Panel, Separator, useDefaultLayout, type GroupProps } from 'react-resizable-panels';
import { actionsById, allActions } from '../actions/table.ts';
import { History } from '../panels/history.tsx';
import { Inspector } from '../panels/inspector/inspector.tsx';
import { Library } from '../panels/library/library.tsx';
import { MaterialEditor } from '../panels/materials/material-editor.tsx';
import { Outliner } from '../panels/outliner/outliner.tsx';
import { showDockTab, showInspectorTab, useLayout } from '../state/layout.ts';
import { IconButton } from '../ui/button.tsx';
import { FaultBoundary } from '../ui/fault-boundary.tsx';
import { Tabs, type Tab } from '../ui/tabs.tsx';
import { Slot } from './slot.tsx';
import { DOCK_TABS, VIEWPORT_LAYERS } from './slots.ts';

const INSPECTOR_TABS: readonly Tab[] = [
  { id: 'inspector', title: 'Inspector', Content: Inspector },
  { id: 'materials', title: 'Materials', Content: MaterialEditor },
  { id: 'history', title: 'History', Content: History },
];

const CONTEXT_SECTIONS = new Set([
  'Edit/clipboard',
  'Object/group',
  'Object/flags',
  'Object/prefab',
  'Object/technique',
]);

function contextActions(): ReturnType<typeof allActions> {
  return allActions().filter(
    ({ id, menu, section }) => CONTEXT_SECTIONS.has(`${menu}/${section}`) && id !== 'prefab.place',
  );
}

/** Remembers the sizes for each set of panels that it has shown. */
function Split({ id, panels, ...rest }: GroupProps & { id: string; panels: (string | false)[] }): ReactNode {
  const panelIds = panels.filter((panel) => panel !== false);
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({ id, panelIds, onlySaveAfterUserInteractions: true });
  return <Group id={id} defaultLayout={defaultLayout} onLayoutChanged={onLayoutChanged} {...rest} />;
}

function Dock(): ReactNode {
  const tab = useLayout((state) => state.dockTab);
  const close = (
    <IconButton icon={X} label="Close the dock" shortcut="Mod+J" onClick={() => useLayout.setState({ dock: false })} />
  );
  return <Tabs label="Dock" tabs={DOCK_TABS} value={tab} onChange={showDockTab} extra={close} />;
}

function Properties(): ReactNode {
  const tab = useLayout((state) => state.inspectorTab);
  return <Tabs label="Properties" tabs={INSPECTOR_TABS} value={tab} onChange={showInspectorTab} />;
}

const STEADY = { groupResizeBehavior: 'preserve-pixel-size' } as const;

export function Workspace(): ReactNode {
  const library = useLayout((state) => state.library);
  const sidebar = useLayout((state) => state.sidebar);
  const dock = useLayout((state) => state.dock);
  return (
    <Split id="columns" className="workspace" panels={[library && 'library', 'centre', sidebar && 'sidebar']}>
      {library && (
        <>
          <Panel id="library" defaultSize={220} minSize={152} maxSize="35%" {...STEADY}>
            <FaultBoundary name="library">
              <Library actions={actionsById('file.import', 'prefab.place')} />
            </FaultBoundary>
          </Panel>
          <Separator className="splitter" aria-label="Library width" />
        </>
      )}
      <Panel id="centre" minSize={320}>
        <Split id="centre-rows" orientation="vertical" panels={['viewport', dock && 'dock']}>
          <Panel id="viewport" minSize={160}>
            <main className="viewport-area">
              <Slot name="viewport" members={VIEWPORT_LAYERS} />
            </main>
          </Panel>
          {dock && (
            <>
              <Separator className="splitter" aria-label="Dock height" />
              <Panel id="dock" defaultSize={132} minSize={84} {...STEADY}>
                <Dock />
              </Panel>
            </>
          )}
        </Split>
      </Panel>
      {sidebar && (
        <>
          <Separator className="splitter" aria-label="Inspector width" />
          <Panel id="sidebar" defaultSize={320} minSize={280} maxSize="45%" {...STEADY}>
            <Split id="sidebar-rows" orientation="vertical" panels={['outliner', 'properties']}>
              <Panel id="outliner" defaultSize="30%" minSize={80}>
                <FaultBoundary name="outliner">
                  <Outliner actions={contextActions} />
                </FaultBoundary>
              </Panel>
              <Separator className="splitter" aria-label="Outliner height" />
              <Panel id="properties" minSize={120}>
                <Properties />
              </Panel>
            </Split>
          </Panel>
        </>
      )}
    </Split>
  );
}
