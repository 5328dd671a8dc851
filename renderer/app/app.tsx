import { Tooltip } from 'radix-ui';
import type { ReactNode } from 'react';
import { allActions } from '../actions/table.ts';
import { host } from '../host/current-host.ts';
import { useDialog } from '../state/dialog.ts';
import { MenuBar } from '../ui/menu.tsx';
import './app.css';
import { Notices } from './notices.tsx';
import { StatusBar } from './status-bar.tsx';
import { Toolbar } from './toolbar.tsx';
import { Workspace } from './workspace.tsx';

function OpenDialog(): ReactNode {
  return useDialog((state) => state.dialog);
}

export function App(): ReactNode {
  return (
    <Tooltip.Provider delayDuration={450} disableHoverableContent>
      <div className="app">
        {!host.nativeMenus && <MenuBar actions={allActions} />}
        <Toolbar />
        <Workspace />
        <StatusBar />
      </div>
      <OpenDialog />
      <Notices />
    </Tooltip.Provider>
  );
}
