import { z } from 'zod';
import { LOOKS } from '../looks/looks.ts';
import { PATTERNS } from '../structure/materials.ts';
import { DEFAULT_BUDGETS, PHYSICS_BUILDS } from '../structure/scene.ts';
import { field, hexColor, metres } from '../techniques/fields.ts';

/** The newest version of the level format that this build reads, and the one it writes. */
export const LEVEL_FORMAT = 1;

const triple = (entry: z.ZodNumber) => z.tuple([entry, entry, entry]);
const factor = z
  .number()
  .refine(
    (value) => Math.abs(value) >= 1e-6 && Math.abs(value) <= 1e6,
    'must be between 0.000001 and 1,000,000, or the negative of that to mirror',
  )
  .meta({ not: { const: 0 } });
const seconds = z.number().min(0.01).max(86_400);
const pascals = z.number().positive().max(1e15);

/** What every object has, beside its kind's own fields. */
export const commonFields = z.object({
  id: field(z.string().min(1), { title: 'Id', description: 'Unique in the level. Scripts and games use it.' }),
  kind: field(z.string(), { title: 'Kind', description: 'What sort of object it is.' }),
  name: field(z.string().optional(), { title: 'Name', description: 'Shown in place of the id.' }),
  parent: field(z.string().optional(), {
    title: 'Parent',
    description: 'The object that it moves with.',
    widget: 'object',
  }),
  position: field(triple(z.number().min(-1e8).max(1e8)).default([0, 0, 0]), {
    title: 'Position',
    description: 'Of the centre of its base, relative to its parent.',
    unit: 'm',
  }),
  rotation: field(triple(z.number().min(-1e9).max(1e9)).default([0, 0, 0]), {
    title: 'Rotation',
    description: 'Euler angles, in XYZ order.',
    unit: '°',
  }),
  scale: field(triple(factor).default([1, 1, 1]), { title: 'Scale', description: 'A negative factor mirrors.' }),
  unbreakable: field(z.boolean().default(false), {
    title: 'Unbreakable',
    description: 'Takes no damage, but still falls. On a group or an instance, holds for all that is in it.',
  }),
  toughness: field(z.number().min(1e-6).max(1e6).default(1), {
    title: 'Toughness',
    description: 'More makes it harder to break or dent: at 2, its parts need twice the damage.',
    unit: '×',
  }),
  variant: field(z.int32().default(0), {
    title: 'Variant',
    description: 'Mixed into its seed: another number gives other cracks.',
    advanced: true,
  }),
  tags: field(z.array(z.string()).default([]), { title: 'Tags', description: 'Labels for the game to read.' }),
  properties: field(
    z
      .record(z.string(), z.union([z.string(), z.number(), z.boolean()], 'must be text, a number, true or false'))
      .default({}),
    { title: 'Properties', description: 'Named values for the game to read.' },
  ),
  hidden: field(z.boolean().default(false), {
    title: 'Hidden',
    description: 'Not drawn while editing. It still plays.',
  }),
  locked: field(z.boolean().default(false), {
    title: 'Locked',
    description: 'Cannot be picked, changed or deleted in the editor.',
  }),
});

const image = (title: string, description: string) =>
  field(z.string().optional(), { title, description, widget: 'image', absent: 'None' });

const textureFields = z.object({
  color: image('Colour', 'A PNG or a JPEG that repeats without a seam. Paths are relative to the level file.'),
  normal: image('Normal', 'A normal map whose green points up, as in glTF and OpenGL.'),
  roughness: image('Roughness', 'Black is glossy, and white is matt.'),
  occlusion: image('Occlusion', 'Darkens the joints and hollows that little light reaches.'),
  size: field(metres.optional(), {
    title: 'Size',
    description: 'The width that an image covers, 1 m by default. Its height keeps its proportions.',
    unit: 'm',
  }),
});

/** One of a level's own materials. What it leaves out comes from its base. */
export const materialFields = z.object({
  base: field(z.string().optional(), {
    title: 'Base',
    description:
      'The material that it starts from: by default concrete, or the one of the same id if that is reinforced concrete, brick, wood, glass or steel.',
    widget: 'material',
  }),
  density: field(z.number().min(0.01).max(1e6).optional(), {
    title: 'Density',
    description: 'Mass of a cubic metre.',
    unit: 'kg/m³',
  }),
  compression: field(pascals.optional(), { title: 'Compression', description: 'Stress that crushes it.', unit: 'Pa' }),
  tension: field(z.number().min(0).max(1e15).optional(), {
    title: 'Tension',
    description: 'Stress that pulls it apart. With 0, only weight and friction hold its pieces together.',
    unit: 'Pa',
  }),
  shear: field(pascals.optional(), { title: 'Shear', description: 'Stress that slides it apart.', unit: 'Pa' }),
  toughness: field(z.number().positive().max(1e15).optional(), {
    title: 'Toughness',
    description: 'The damage that breaks a cubic metre.',
    unit: 'J/m³',
  }),
  elasticity: field(pascals.optional(), {
    title: 'Elasticity',
    description: "Young's modulus. A stiffer material draws more of a shared load.",
    unit: 'Pa',
    advanced: true,
  }),
  glassy: field(z.boolean().optional(), {
    title: 'Breaks as glass',
    description: 'A thin pane shatters as a whole, and props nothing up.',
  }),
  color: field(hexColor.optional(), {
    title: 'Colour',
    description: 'Of its surface and its rubble. It tints a colour image.',
    widget: 'color',
  }),
  outer: field(z.enum(Object.keys(LOOKS)).optional(), {
    title: 'Outer surface',
    description: 'How it looks while intact.',
  }),
  inner: field(z.enum(Object.keys(LOOKS)).optional(), {
    title: 'Inner surface',
    description: 'How its broken faces look.',
  }),
  pattern: field(z.enum(PATTERNS).optional(), { title: 'Pattern', description: 'How it cracks, by default.' }),
  textures: field(textureFields.optional(), { title: 'Textures', description: 'Your own images for its outside.' }),
  innerTextures: field(textureFields.optional(), {
    title: 'Inner textures',
    description: 'Your own images for its broken faces, its rubble and its heaps.',
  }),
});

const rubbleFields = z.object({
  max: field(z.int().min(0).max(10_000).default(150), {
    title: 'Budget',
    description: 'The most pieces of rubble simulated at once. New ones evict the oldest.',
  }),
  seconds: field(seconds.default(5), { title: 'Lifetime', description: 'Of a piece of rubble.', unit: 's' }),
  blastSeconds: field(seconds.default(3.5), {
    title: 'Lifetime after a blast',
    description: 'Of a piece thrown by a blast.',
    unit: 's',
  }),
  piles: field(z.boolean().default(false), { title: 'Piles', description: 'Rubble collides with other rubble.' }),
});

const budgetFields = z.object({
  colliders: field(z.int().min(10).max(100_000).default(DEFAULT_BUDGETS.colliders), {
    title: 'Moving colliders',
    description: 'Past this many, wreckage falls in larger pieces, and the smallest pieces go to heaps.',
  }),
  contacts: field(z.int().min(600).max(10_000_000).default(DEFAULT_BUDGETS.contacts), {
    title: 'Contacts',
    description: 'How many are read in a second. With fewer, more of the small collisions do no damage.',
  }),
  stress: field(z.int().min(10).max(100_000).default(DEFAULT_BUDGETS.stress), {
    title: 'Stress',
    description: 'Millions of operations in a second. With more, an overloaded structure answers sooner.',
  }),
});

/** A level's settings: all but `spall`, `materials` and `objects`. */
export const levelFields = z.object({
  seed: field(z.int().default(1), { title: 'Seed', description: 'Drives every random choice in bake and play.' }),
  tickRate: field(z.literal([60, 120]).default(120), {
    title: 'Tick rate',
    description: 'Simulation steps in a second.',
    unit: 'Hz',
    advanced: true,
  }),
  physics: field(z.enum(PHYSICS_BUILDS).default('simd'), {
    title: 'Physics build',
    description: 'Which build of Rapier plays it. SIMD is faster; deterministic gives the same run on every machine.',
    advanced: true,
  }),
  autoWeld: field(z.boolean().default(true), {
    title: 'Weld what touches',
    description: 'Bonds faces of different objects that overlap or come within 1 mm.',
  }),
  autoAnchor: field(z.boolean().default(true), {
    title: 'Anchor to the ground',
    description: 'Bonds parts that touch the ground plane, a terrain or a static model.',
  }),
  groundPlane: field(z.boolean().default(true), {
    title: 'Ground plane',
    description: 'Endless ground at y = 0. Turn it off for a level that brings its own terrain.',
  }),
  rubble: field(rubbleFields.prefault({}), {
    title: 'Rubble',
    description: 'Budget and lifetime of the pieces of broken parts.',
  }),
  ruins: field(z.boolean().default(true), {
    title: 'Ruins',
    description: 'Broken parts end in heaps. Turn it off to have them vanish.',
  }),
  budgets: field(budgetFields.prefault({}), {
    title: 'Budgets',
    description: 'What a collapse may cost in each frame.',
    advanced: true,
  }),
});
