import type { ComponentType } from 'react';
import { Budget } from '../panels/budget/budget.tsx';
import { Problems, ProblemsBadge, ProblemsStatus } from '../panels/problems/problems.tsx';
import { fromFacets } from '../techniques/list.ts';
import type { Tab } from '../ui/tabs.tsx';
import { startFiles } from '../files/start-files.ts';
import { ToolButtons } from '../tools/tool-buttons.tsx';
import { Viewport } from '../viewport/viewport.tsx';
import { DocumentButtons, WindowButtons } from './toolbar-groups.tsx';
import { preparePlay } from '../play/play-session.ts';
import { PlayControls } from '../play/play-controls.tsx';
import { PlayHud } from '../play/play-hud.tsx';
import { soundPlay } from '../play/play-sound.ts';
import { Timeline } from '../play/timeline.tsx';

// Where each feature joins the window: one line apiece.

/** Run once, before the first render. */
export const STARTUP: readonly (() => unknown)[] = [soundPlay, preparePlay, startFiles];

/** Fill the centre, one over another. */
export const VIEWPORT_LAYERS: readonly ComponentType[] = [Viewport, PlayHud];

export const TOOLBAR_LEFT: readonly ComponentType[] = [ToolButtons];

export const TOOLBAR_MIDDLE: readonly ComponentType[] = [PlayControls];

export const TOOLBAR_RIGHT: readonly ComponentType[] = [DocumentButtons, WindowButtons];

export const DOCK_TABS: readonly Tab[] = [
  { id: 'problems', title: 'Problems', Content: Problems, Badge: ProblemsBadge },
  ...fromFacets(({ dockTabs }) => dockTabs),
  { id: 'timeline', title: 'Timeline', Content: Timeline },
  { id: 'budget', title: 'Budget', Content: Budget },
];

export const STATUS_ITEMS: readonly ComponentType[] = [ProblemsStatus];
