import type { ComponentType } from 'react';
import type { Tab } from '../ui/tabs.tsx';
import { startFiles } from '../files/start-files.ts';

// Where each feature joins the window: one line apiece.

/** Run once, before the first render. */
export const STARTUP: readonly (() => unknown)[] = [startFiles];

/** Fill the centre, one over another. */
export const VIEWPORT_LAYERS: readonly ComponentType[] = [];

export const TOOLBAR_LEFT: readonly ComponentType[] = [];

export const TOOLBAR_MIDDLE: readonly ComponentType[] = [];

export const TOOLBAR_RIGHT: readonly ComponentType[] = [];

export const DOCK_TABS: readonly Tab[] = [];

export const STATUS_ITEMS: readonly ComponentType[] = [];

/** Cover the whole window when they draw anything. */
export const WINDOW_LAYERS: readonly ComponentType[] = [];
