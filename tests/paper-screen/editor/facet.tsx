import { Grid3x3 } from 'lucide-react';
import type { ReactNode } from 'react';
import { setFields } from '../../../core/authoring.ts';
import type { EditorAction } from '../../../renderer/actions/action.ts';
import type { SectionProps } from '../../../renderer/panels/inspector/section-props.ts';
import { edit } from '../../../renderer/state/document.ts';
import { selectedIds } from '../../../renderer/state/selection.ts';
import type { EditorFacet } from '../../../renderer/techniques/facet.ts';
import { ActionButton } from '../../../renderer/ui/button.tsx';

const ONE_PANE: EditorAction = {
  id: 'paper.one-pane',
  title: 'One pane',
  menu: 'Object',
  icon: Grid3x3,
  run: () => edit('One pane', (level) => setFields(level, selectedIds(), { columns: 1, rows: 1 })),
};

function PaperSection({ objects }: SectionProps): ReactNode {
  return objects.every(({ kind }) => kind === 'screen') && <ActionButton action={ONE_PANE} />;
}

export const paperEditor: EditorFacet = { icons: { screen: Grid3x3 }, actions: [ONE_PANE], sections: [PaperSection] };
