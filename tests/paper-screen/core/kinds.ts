import { z } from 'zod';
import type { Kind } from '../../../core/techniques/contract.ts';
import { field, sizeField } from '../../../core/techniques/fields.ts';

const panes = (title: string, count: number) =>
  field(z.int().min(1).max(50).default(count), { title, description: 'Of panes, each of which tears by itself.' });

const screenFields = z.object({
  size: sizeField([1.2, 1.8, 0.01]),
  columns: panes('Columns', 3),
  rows: panes('Rows', 3),
});

export type PaperFields = { screen: z.output<typeof screenFields> };

export const SCREEN: Kind<'screen', PaperFields['screen']> = {
  name: 'screen',
  title: 'Paper screen',
  description: 'Panes of paper that any touch tears.',
  fields: screenFields,
  presets: [{ title: 'Paper screen', fields: {} }],
};

/** An object's entry in the damage record is x, y, z of each tear, in asset space. */
export const paperData = z.object({ tearRadius: z.number().positive() });
export type PaperData = z.output<typeof paperData>;

export const Role = { pane: 3 } as const;
