import { rememberedStore } from './store.ts';

export const useLayout = rememberedStore('layout', {
  library: true,
  sidebar: true,
  dock: true,
  dockTab: 'problems',
  inspectorTab: 'inspector',
});

export function showDockTab(id: string): void {
  useLayout.setState({ dock: true, dockTab: id });
}

export function showInspectorTab(id: string): void {
  useLayout.setState({ sidebar: true, inspectorTab: id });
}
