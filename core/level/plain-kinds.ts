import { z } from 'zod';
import { LIMITS } from '../limits.ts';
import type { Kind } from '../techniques/contract.ts';
import { coordinate, field, fixedField, metres, sizeField } from '../techniques/fields.ts';
import { TECHNIQUES } from '../techniques/list.ts';
import { JOINT_KINDS } from './joint-kinds.ts';

const modelTechniques = new Set(['static', ...TECHNIQUES.filter((each) => each.modelFields).map((each) => each.name)]);

const fileField = (description: string) => field(z.string().min(1), { title: 'Source', description, widget: 'file' });
const endField = (title: string) =>
  field(z.string(), { title, description: 'The id of an object to join.', widget: 'object' });

const nodesField = (title: string, fate: string) =>
  field(z.array(z.string()).max(10_000).default([]), {
    title,
    description: `Names of the file's nodes ${fate}. A * stands for any letters.`,
  });

const materialRule = z.object({
  match: field(z.string().default('*'), { title: 'Name', description: 'Of the material. A * stands for any letters.' }),
  opacity: field(z.number().min(0).max(1).optional(), {
    title: 'Opacity',
    description: '1 is opaque, and 0 invisible.',
  }),
  normalMap: field(z.boolean().optional(), { title: 'Normal map', description: 'Whether its bump map is one.' }),
});

export const MODEL_KIND = {
  name: 'model',
  title: 'Model',
  description: 'An imported glTF, GLB, OBJ, FBX or STL file.',
  fields: z.object({
    source: fileField('The model file, relative to the level file.'),
    technique: field(z.enum([...modelTechniques]).default('static'), {
      title: 'Technique',
      description: 'How it breaks. A static model never does.',
    }),
    height: field(metres.optional(), {
      title: 'Height',
      description: 'Scales it to this height. Without it, the model keeps the size that its file gives.',
      unit: 'm',
    }),
    pivot: field(z.enum(['base', 'file']).default('base'), {
      title: 'Pivot',
      description: "What goes at its position: the centre of its box's base, or the file's own origin.",
      advanced: true,
    }),
    unit: field(z.number().min(1e-9).max(1e6).optional(), {
      title: 'Unit',
      description: "Metres in one of the file's units: 0.001 for millimetres, 0.0254 for inches.",
      unit: 'm',
      advanced: true,
    }),
    up: field(z.enum(['y', 'z']).default('y'), {
      title: 'Up axis',
      description: 'The axis that points up in the file.',
      advanced: true,
    }),
    include: nodesField('Include', 'to keep, though they are hidden or seem to be helpers'),
    exclude: nodesField('Exclude', 'to leave out'),
    fileMaterials: field(z.array(materialRule).max(1000).default([]), {
      title: 'File materials',
      description: "Overrules what was read or guessed of the file's own materials.",
      advanced: true,
    }),
    notes: field(z.boolean().default(true), {
      title: 'Import notes',
      description: 'Lists what the importer left out or guessed among the problems.',
      advanced: true,
    }),
  }),
  presets: [],
} satisfies Kind;

/** The kinds that belong to no one technique. */
export const PLAIN_KINDS: readonly Kind[] = [
  MODEL_KIND,
  {
    name: 'anchor',
    title: 'Anchor',
    description: 'A volume whose parts are bedrock: fixed and unbreakable.',
    fields: z.object({ size: sizeField([1, 1, 1]) }),
    presets: [{ title: 'Anchor', fields: {} }],
  },
  {
    name: 'weld',
    title: 'Weld',
    description: 'Joins two objects, even across a gap, or sets the strength of their bonds.',
    fields: z.object({
      a: endField('From'),
      b: endField('To'),
      strength: field(z.number().min(0).max(1e6).default(1), {
        title: 'Strength',
        description: 'A factor on the limits of their bonds. 0 removes them.',
        unit: '×',
      }),
    }),
    presets: [],
  },
  ...JOINT_KINDS,
  {
    name: 'charge',
    title: 'Charge',
    description: 'A blast, set off by the clock or by a signal.',
    fields: z.object({
      radius: field(metres.default(2), { title: 'Radius', description: 'How far the blast reaches.', unit: 'm' }),
      delay: field(z.number().min(0).max(86_400).default(0), {
        title: 'Delay',
        description: 'After Play starts, or after its signal.',
        unit: 's',
      }),
      signal: field(z.string().optional(), { title: 'Signal', description: 'It waits for this signal.' }),
      damage: field(z.number().min(0).max(1e18).optional(), {
        title: 'Damage',
        description: 'By default, enough to break concrete throughout the radius.',
        unit: 'J',
        advanced: true,
      }),
    }),
    presets: [{ title: 'Charge', fields: { delay: 1 } }],
  },
  {
    name: 'group',
    title: 'Group',
    description: 'Holds the objects whose parent it is.',
    fields: z.object({
      fixed: fixedField,
      outline: field(
        z
          .array(z.tuple([coordinate, coordinate]))
          .min(3)
          .max(LIMITS.roomCorners)
          .optional(),
        {
          title: 'Outline',
          description: "Makes it a room in the editor: the corners of its walls' outer faces, each an x and a z.",
          unit: 'm',
        },
      ),
    }),
    presets: [],
  },
  {
    name: 'instance',
    title: 'Instance',
    description: 'A copy of a prefab that follows its later edits.',
    fields: z.object({
      source: fileField('The prefab, a .spall file, relative to the level file.'),
      overrides: field(z.record(z.string(), z.record(z.string(), z.unknown())).default({}), {
        title: 'Overrides',
        description: "Fields that differ from the prefab's, by the id of the object in it.",
        advanced: true,
      }),
    }),
    presets: [],
  },
  {
    name: 'marker',
    title: 'Marker',
    description: 'A player start or a camera. It faces its own -z.',
    fields: z.object({
      role: field(z.enum(['player', 'camera']).default('player'), { title: 'Role', description: 'What it marks.' }),
    }),
    presets: [
      { title: 'Player start', fields: { role: 'player' } },
      { title: 'Camera', fields: { role: 'camera' } },
    ],
  },
  {
    name: 'trigger',
    title: 'Trigger',
    description: 'A volume that fires its signal when entered.',
    fields: z.object({
      size: sizeField([2, 2, 2]),
      signal: field(z.string().default('trigger'), { title: 'Signal', description: 'What it fires.' }),
    }),
    presets: [{ title: 'Trigger', fields: {} }],
  },
];
