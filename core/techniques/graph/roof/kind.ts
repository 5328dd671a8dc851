import { z } from 'zod';
import type { Kind } from '../../contract.ts';
import { field, materialField, metres, sizeField } from '../../fields.ts';

const roofFields = z.object({
  size: sizeField([8, 2.5, 6], 'Length along the ridge, height and span, eaves included, before scale.'),
  style: field(z.enum(['gable', 'hip', 'shed']).default('gable'), {
    title: 'Style',
    description: 'A gable roof has two slopes and a hip roof four. A shed roof has one, which is highest at -z.',
  }),
  covering: field(materialField('roof-tile'), {
    title: 'Covering',
    description: 'The material of its tiles.',
    widget: 'material',
  }),
  material: materialField('wood', 'Of its framing and its boarding.'),
  closed: field(z.boolean().default(true), {
    title: 'Closed',
    description: 'Boards close the gable ends, and the high side of a shed roof.',
    usedWith: { style: ['gable', 'shed'] },
  }),
  plateWidth: field(metres.default(0.7), {
    title: 'Plate width',
    description:
      'How far in from the edge its wall plates reach. The walls must lie under them, so widen them for deep eaves.',
    unit: 'm',
    advanced: true,
  }),
});
export type RoofFields = z.output<typeof roofFields>;

export const ROOF: Kind<'roof', RoofFields> = {
  name: 'roof',
  title: 'Roof',
  description: 'Tiles on rafters, with the framing that carries them on level walls.',
  fields: roofFields,
  presets: [
    { title: 'Gable roof', fields: {} },
    { title: 'Hip roof', fields: { style: 'hip' } },
    { title: 'Shed roof', fields: { style: 'shed', size: [6, 1.6, 4] } },
  ],
};
