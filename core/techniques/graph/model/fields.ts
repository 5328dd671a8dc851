import { z } from 'zod';
import { LIMITS } from '../../../limits.ts';
import { PATTERNS } from '../../../structure/materials.ts';
import { field, metres } from '../../fields.ts';

const pattern = z.enum([...PATTERNS, 'meshes']).optional();

const nodeRule = z.object({
  match: field(z.string().max(1000).default('*'), {
    title: 'Name',
    description: 'Of a node, or of a group that it is in. A * stands for any letters.',
  }),
  material: field(z.string().optional(), {
    title: 'Material',
    description: "By default, the model's.",
    widget: 'material',
  }),
  pattern: field(pattern, { title: 'Pattern', description: 'How these nodes crack. Meshes leaves each one whole.' }),
  pieces: field(z.int().min(0).max(LIMITS.piecesInObject).optional(), {
    title: 'Pieces',
    description: 'Of each of these nodes. 1 leaves it whole.',
  }),
});

export type NodeRule = z.output<typeof nodeRule>;

/** None has a default, so that a model without them keeps the content key that it has always had. */
export const ARTIST_FIELDS = {
  pattern: field(pattern, {
    title: 'Pattern',
    description: "How it cracks. By default, the material's own. Meshes makes one part of each mesh in the file.",
  }),
  wall: field(metres.optional(), {
    title: 'Wall',
    description: 'Makes a closed model hollow, with walls, roof and floor of this thickness. Without it, it is solid.',
    unit: 'm',
    absent: 'Solid',
  }),
  nodes: field(z.array(nodeRule).max(LIMITS.nodeRules).optional(), {
    title: 'Nodes',
    description: "Gives the file's nodes their own materials and patterns, by name. The first rule that fits counts.",
  }),
  gap: field(z.number().min(0).max(1).optional(), {
    title: 'Gap',
    description:
      'Meshes that face each other this closely are bonded. By default, the margin between them is measured.',
    unit: 'm',
    advanced: true,
  }),
};
