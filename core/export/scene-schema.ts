import { z } from 'zod';
import { LIMITS } from '../limits.ts';
import { levelFields } from '../level/schema.ts';
import { LOOKS } from '../looks/looks.ts';
import { PATTERNS } from '../structure/materials.ts';
import { hexColor, vector } from '../techniques/fields.ts';
import { ARRAY_TYPES, type ArrayType } from './array-tree.ts';

// The shape of a `BakedScene`. How its lengths and indices must agree is in scene-ranges.ts.

const index = z.int().min(0);
const positive = z.number().positive();
const pair = z.tuple([z.number(), z.number()]);
const quad = z.tuple([z.number(), z.number(), z.number(), z.number()]);
const properties = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]));

/** The meta gives the array as the file has it, for the JSON Schema. */
function array(type: ArrayType, description: string) {
  const stored = { $array: { const: type }, $block: { type: 'integer', minimum: 0 } };
  return z
    .custom((value) => value instanceof ARRAY_TYPES[type], `expected a ${type}Array`)
    .meta({ description, type: 'object', properties: stored, required: ['$array'] });
}

const side = z.int().min(1).max(LIMITS.imageSide);
const surfaceImage = z
  .object({
    name: z.string(),
    digest: z.string().meta({ description: 'Equal for equal bytes.' }),
    mimeType: z.enum(['image/png', 'image/jpeg']),
    bytes: array('Uint8', 'The encoded image.'),
    width: side,
    height: side,
    mean: z.int().min(0).max(0xffffff).optional().meta({ description: 'Its mean colour, in sRGB.' }),
  })
  .optional();
const surfaceImages = z.object({
  size: positive.meta({ description: 'Metres across the images.' }),
  color: surfaceImage,
  normal: surfaceImage,
  roughness: surfaceImage,
  occlusion: surfaceImage,
});

const material = z.object({
  id: z.string(),
  density: positive,
  compression: positive,
  tension: positive,
  shear: positive,
  elasticity: positive,
  toughness: positive,
  outer: z.enum(Object.keys(LOOKS)),
  inner: z.enum(Object.keys(LOOKS)),
  color: hexColor.optional(),
  outerImages: surfaceImages.optional(),
  innerImages: surfaceImages.optional(),
  pattern: z.enum(PATTERNS),
  glassy: z.boolean().optional(),
});

const parts = z.object({
  count: index.max(LIMITS.parts),
  roles: array('Uint8', 'For each part: 0 tile, 1 cell, 2 bag, 3 shard, 4 chunk, 5 shell.'),
  traits: array('Uint8', 'Bits: 1 stressed, 2 cladding, 4 stacked, 8 crumbling, 16 prop, 32 sheathing.'),
  materials: array('Uint16', "Index into the asset's materials."),
  volumes: array('Float64', 'm³.'),
  masses: array('Float64', 'kg.'),
  strengths: array('Float64', 'The damage that breaks the part, in J; infinite for none.'),
  centroids: array('Float64', 'x, y, z of the centre of mass.'),
  spreads: array('Float64', 'The mean of r rᵀ about the centroid: xx, yy, zz, xy, xz, yz in m².'),
  bounds: array('Float64', 'Min x, y, z, then max.'),
  hullStarts: array('Uint32', "Each part's first hull, and where the last one's end."),
});

const hulls = z.object({
  vertexStarts: array('Uint32', "Each hull's first vertex, and where the last one's end."),
  faceStarts: array('Uint32', "Each hull's first face, and where the last one's end."),
  cornerStarts: array('Uint32', "Each face's first corner, and where the last one's end."),
  vertices: array('Float64', 'x, y, z.'),
  corners: array('Uint16', "Vertices, counted from the hull's first, anticlockwise from outside."),
  planes: array('Float64', 'For each face: its outward normal n, and d, with n·p ≤ d inside.'),
  tags: array('Int8', 'For each face: -1 outer, -2 inner, -3 between two hulls of one part.'),
});

const bonds = z.object({
  count: index,
  a: array('Int32', 'A part.'),
  b: array('Int32', 'A part, or -1 for the ground.'),
  kinds: array('Uint8', '0 weld, 1 a rests on b, 2 a hangs on b.'),
  strengths: array('Float32', 'A factor on the limits of the weaker material.'),
  areas: array('Float64', 'm².'),
  centroids: array('Float64', 'x, y, z.'),
  normals: array('Float64', 'x, y, z, from a to b.'),
  tangents: array('Float64', 'x, y, z of a principal axis of the area.'),
  halfWidths: array('Float64', 'Along the tangent, and along normal × tangent.'),
});

const texture = z.object({
  image: index,
  uvSet: index,
  wrapS: index,
  wrapT: index,
  nearest: z.boolean(),
  transform: z.object({ offset: pair, rotation: z.number(), scale: pair }).optional(),
});

const mesh = z.object({
  path: z.array(z.string()),
  properties,
  material: z.int(),
  positions: array('Float32', 'x, y, z.'),
  normals: array('Float32', 'x, y, z.'),
  uvs: z.array(array('Float32', 'u, v, as in glTF.')),
  colors: array('Float32', 'Linear r, g, b, a.').optional(),
  indices: array('Uint32', 'Three for each triangle.'),
});

const model = z.object({
  meshes: z.array(mesh),
  materials: z.array(
    z.object({
      name: z.string(),
      color: quad,
      metallic: z.number(),
      roughness: z.number(),
      emissive: vector,
      emissiveStrength: z.number().min(0).optional(),
      normalScale: z.number().optional(),
      occlusionStrength: z.number().min(0).max(1).optional(),
      alphaMode: z.enum(['OPAQUE', 'MASK', 'BLEND']),
      alphaCutoff: z.number(),
      doubleSided: z.boolean(),
      textures: z.partialRecord(z.enum(['color', 'normal', 'metallicRoughness', 'occlusion', 'emissive']), texture),
    }),
  ),
  images: z.array(z.object({ name: z.string(), mimeType: z.string(), bytes: array('Uint8', 'The encoded image.') })),
});

const partMesh = mesh.extend({
  triangleStarts: array('Uint32', "Each part's first triangle, and where the last one's end."),
  inner: z.boolean(),
});

const asset = z.object({
  technique: z.string(),
  materials: z.array(material),
  parts,
  hulls,
  bonds,
  solids: array('Float64', 'Boxes, min then max, that the intact parts fill exactly.'),
  solidHulls: hulls.optional().meta({ description: 'In place of the boxes, for a shape that boxes cannot fill.' }),
  curve: z
    .object({
      axis: z.literal([1, 2]),
      outer: z.tuple([positive, positive]),
      inner: z.tuple([z.number().min(0), z.number().min(0)]),
      start: z.number(),
      joints: z.int().min(1),
    })
    .optional()
    .meta({ description: 'The ring of a cylinder (axis 1) or an arch (axis 2), which its texture follows.' }),
  reach: z.number().min(0).meta({ description: 'Other objects bond to the parts from this far away, in m.' }),
  scenery: model.optional().meta({ description: 'Surface that never breaks or moves.' }),
  heightField: z
    .object({
      columns: z.int().min(2).max(LIMITS.terrainSide),
      rows: z.int().min(2).max(LIMITS.terrainSide),
      heights: array('Float32', 'From 0 to 1, row after row from -z, each row from -x.'),
      span: z.tuple([vector, vector, vector]).meta({ description: 'Its whole width, height and depth, as vectors.' }),
    })
    .optional()
    .meta({ description: 'Where the scenery is terrain: the heights that its first mesh shows.' }),
  partModel: model
    .extend({ meshes: z.array(partMesh) })
    .optional()
    .meta({ description: "The parts' own triangles. Without them a part is its hulls." }),
  triangles: index,
  data: z.unknown().optional().meta({ description: "The technique's own." }),
});

const placed = z.object({
  id: z.string(),
  kind: z.string(),
  name: z.string().optional(),
  parent: z.string().optional(),
  tags: z.array(z.string()),
  properties,
  pose: z.object({
    position: vector,
    rotation: quad.refine((q) => Math.abs(q.reduce((sum, each) => sum + each * each, 0) - 1) < 1e-6, 'not a rotation'),
  }),
});

// The box around nothing is infinite.
const extreme = z.custom((value) => typeof value === 'number' && !Number.isNaN(value));
const corner = z.tuple([extreme, extreme, extreme]);

const { seed, tickRate, physics, groundPlane, rubble, ruins, budgets } = levelFields.shape;
const withNoDefaults = (shape: Record<string, z.ZodDefault>) =>
  z.object(Object.fromEntries(Object.entries(shape).map(([name, each]) => [name, each.unwrap()])));

export const sceneSchema = z.object({
  settings: z.object({
    seed: seed.unwrap(),
    tickRate: tickRate.unwrap(),
    physics: physics.unwrap().optional(),
    groundPlane: groundPlane.unwrap(),
    rubble: withNoDefaults(rubble.unwrap().shape),
    ruins: ruins.unwrap().optional(),
    budgets: withNoDefaults(budgets.unwrap().shape).optional(),
  }),
  assets: z.array(asset).max(LIMITS.objects).meta({ description: 'One bake for all equal objects, in asset space.' }),
  assetKeys: z.array(z.string()).meta({ description: 'A content hash for each asset.' }),
  objects: z
    .array(
      placed.extend({
        asset: index,
        bounds: z.object({ min: corner, max: corner }),
        firstPart: index.meta({ description: 'Parts are numbered through the scene, object after object.' }),
        unbreakable: z.boolean(),
        toughness: positive,
        prop: z.literal(true).optional().meta({ description: 'It is a prop, or part of one.' }),
      }),
    )
    .max(LIMITS.objects),
  partCount: index.max(LIMITS.parts),
  joints: bonds.meta({ description: 'Bonds between objects, and to the ground, in world space.' }),
  bedrock: array('Uint32', 'Parts inside an anchor, in rising order.'),
  overloaded: array('Uint32', 'The bonds that fail first under the weight of the intact level.').optional(),
  entities: z
    .array(placed.extend({ scale: vector, fields: z.record(z.string(), z.unknown()) }))
    .max(LIMITS.objects)
    .meta({ description: 'Objects with no geometry: groups, hinges, ropes, charges, markers, triggers and the like.' }),
});
