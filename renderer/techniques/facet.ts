import type { LucideIcon } from 'lucide-react';
import type { ComponentType } from 'react';
import type { EditorAction } from '../actions/action.ts';
import type { SectionProps } from '../panels/inspector/section-props.ts';
import type { Fix } from '../panels/problems/fix.ts';
import type { Tool } from '../tools/tool.ts';
import type { Tab } from '../ui/tabs.tsx';
import type { Hit } from '../viewport/picking.ts';
import type { Shape } from '../viewport/shapes.ts';

/** Colours for a run of the scene's parts, four bytes each. */
export interface PartTints {
  readonly firstPart: number;
  readonly rgba: Uint8Array;
}

/** What a technique adds to the editor. Its library shelf and its inspector fields follow from its kinds. */
export interface EditorFacet {
  /** By kind. */
  readonly icons?: Readonly<Record<string, LucideIcon>>;
  /** The command that gives a model this technique. */
  readonly verb?: Pick<EditorAction, 'title' | 'icon'>;
  /** The lengths that set how finely its objects are divided, where they have no `pieces`. */
  readonly grainFields?: readonly string[];
  readonly tools?: readonly Tool[];
  readonly actions?: readonly EditorAction[];
  readonly fixes?: readonly Fix[];
  readonly dockTabs?: readonly Tab[];
  /** In the inspector. Each draws nothing for a selection that is not its business. */
  readonly sections?: readonly ComponentType<SectionProps>[];
  /** Mounted over the viewport, among the legends. */
  readonly overlays?: readonly ComponentType[];
  /** The same object until they change. */
  tints?(): PartTints | undefined;
  /** Where a click on a part may also mean another object: all that it may mean, likeliest first. */
  meantBy?(hit: Hit): readonly Shape[] | undefined;
}
