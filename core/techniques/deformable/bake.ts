import { boundsSize } from '../../geometry/bounds.ts';
import { convexHull } from '../../geometry/hull.ts';
import { joinMeshes } from '../../geometry/mesh/mesh.ts';
import { ZERO, type Vec3 } from '../../geometry/vector.ts';
import { InputError } from '../../input-error.ts';
import { countTriangles, modelBounds } from '../../models/measure-model.ts';
import type { Model, ModelMesh } from '../../models/model.ts';
import { transformModel } from '../../models/transform-model.ts';
import type { PartMesh } from '../../structure/asset.ts';
import { TOUCH } from '../../structure/contacts.ts';
import { Trait } from '../../structure/parts.ts';
import type { Baked, BakeRequest } from '../contract.ts';
import { packAsset } from '../pack-asset.ts';
import { unbound, type Binder } from './bind.ts';
import { cutCells } from './cut-cells.ts';
import { Role, type Bindings, type DeformableData, type Metal } from './data.ts';
import { generateSkeleton, meshSpacing } from './generate-skeleton.ts';
import { IMPULSE_PER_KILOGRAM, METAL_DEFAULTS, type DeformableFields, type MetalFields } from './kinds.ts';
import { simplifiedMesh } from './physics-mesh.ts';
import { readNodeProperties } from './property-lines.ts';
import { readRig, type Rig } from './rig.ts';
import { barrelModel } from './shapes/barrel.ts';
import { sheetModel } from './shapes/sheet.ts';
import { authoredSkeleton, freeSkeleton, meanEdgeLength, paintPins } from './skeleton.ts';
import { subdivide } from './subdivide.ts';
import { weldMesh } from './weld-mesh.ts';

/** The longest edges that still show a dent, in skeleton spacings. */
const DRAWN_EDGE = 0.8;
const PHYSICS_EDGE = 1;
/**
 * All but a plain slab start as eight hulls. A model may be hollow or branched, and Rapier rests a hull on only four
 * corners of a face, which would topple a drum.
 */
const INTACT_CUTS = 3;

type Warning = NonNullable<Baked['warnings']>[number];

export async function bakeDeformable(request: BakeRequest<DeformableFields>): Promise<Baked<DeformableData>> {
  const model = transformModel(modelOf(request), { linear: request.stretch, offset: ZERO });
  const rig = readRig(model);
  const size = boundsSize(modelBounds({ meshes: rig.drawn }));
  if (!(Math.max(...size) > 1e-6)) throw new InputError('it has no size to dent. Check its unit and scale.');
  const { fields, warnings } = settleFields(request.fields, rig);

  const coarse =
    rig.proxies.length > 0 ? { mesh: weldMesh(joinMeshes(rig.proxies)), error: 0 } : await simplifiedMesh(rig.drawn);
  const authored = rig.skeletons.length > 0 ? authoredSkeleton(rig) : undefined;
  const spacing = (authored && meanEdgeLength(authored.mesh)) || meshSpacing(coarse.mesh, fields.spacing);
  const [physics] = subdivide([coarse.mesh], PHYSICS_EDGE * spacing);
  await request.progress(0.2);
  const skeleton = authored ?? freeSkeleton(generateSkeleton(subdivide([physics], DRAWN_EDGE * spacing)[0], spacing));
  const pinned = paintPins(skeleton, fields.pins, request.stretch);
  await request.progress(0.4);

  // A generated skeleton stops short of the rim of a thin sheet by up to its spacing.
  const skinDistance = fields.skinDistance ?? Math.max(Math.min(...size), authored ? TOUCH : spacing);
  const drawn = subdivide(rig.drawn, DRAWN_EDGE * spacing);
  const binders = rig.drawn.map(skeleton.binderFor);
  const skins = drawn.map(
    ({ positions }, i) => binders[i]?.bind(positions, skinDistance) ?? unbound(positions.length / 3),
  );
  await request.progress(0.7);
  const isSlab = request.kind === 'sheet' && request.fields.style !== 'rail';
  const { whole, ...cells } = cutCells(coarse.mesh, spacing, isSlab ? 0 : INTACT_CUTS);

  const data: DeformableData = {
    metal: metalOf(fields),
    skeleton: skeleton.mesh,
    pinned,
    spacing,
    travel: travelWithin(size, spacing),
    skins,
    physics,
    physicsSkin: skeleton.binder.bind(physics.positions, skinDistance),
    cells: { ...cells, bindings: skeleton.binder.bind(cells.points, skinDistance) },
    shells: rig.shells.map((shell) => convexHull(shell.positions).planes),
  };
  const materials = [request.material('steel')];
  const traits = fields.fixed ? 0 : Trait.prop;
  const shell = { role: Role.shell, traits, material: 0, hulls: whole, mass: data.metal.mass, strength: Infinity };
  return {
    asset: packAsset([shell], [], {
      technique: 'deformable',
      materials,
      reach: TOUCH + coarse.error,
      partModel: { ...model, meshes: drawn.map(asPartMesh) },
      triangles: countTriangles(request.model ?? { meshes: drawn }),
      data,
    }),
    warnings: [...warnings, ...skinWarnings(skins, binders, pinned)],
  };
}

function modelOf({ kind, fields, model }: BakeRequest<DeformableFields>): Model {
  return kind === 'model' ? model! : kind === 'barrel' ? barrelModel(fields) : sheetModel(fields);
}

/** The object's own fields come before what the file says of its skeleton. */
function settleFields(own: MetalFields, rig: Rig): { fields: MetalFields; warnings: Warning[] } {
  const read = rig.skeletons.map((skeleton) => readNodeProperties(skeleton.properties));
  const set = Object.entries(own).filter(([, value]) => value !== undefined);
  return {
    fields: Object.assign({}, ...read.map((each) => each.fields), Object.fromEntries(set)),
    warnings: read.flatMap(({ faults }) => faults.map((message) => ({ code: 'skeleton-property', message }))),
  };
}

function metalOf(fields: MetalFields): Metal {
  const names = Object.keys(METAL_DEFAULTS) as (keyof typeof METAL_DEFAULTS)[];
  const metal = Object.fromEntries(names.map((name) => [name, fields[name] ?? METAL_DEFAULTS[name]]));
  return { ...metal, maxImpulse: fields.maxImpulse ?? IMPULSE_PER_KILOGRAM * metal.skeletonMass } as Metal;
}

/** Two fifths of the way through a body. A sheet has no far wall, and bows by a share of its width. */
function travelWithin(size: Vec3, spacing: number): Vec3 {
  const bow = Math.max(0.3 * size.toSorted((a, b) => a - b)[1], spacing);
  return [Math.max(0.4 * size[0], bow), Math.max(0.4 * size[1], bow), Math.max(0.4 * size[2], bow)];
}

function asPartMesh(mesh: ModelMesh): PartMesh {
  return { ...mesh, triangleStarts: Uint32Array.of(0, mesh.indices.length / 3), inner: false };
}

function skinWarnings(
  skins: readonly Bindings[],
  binders: readonly (Binder | undefined)[],
  pinned: Uint8Array,
): Warning[] {
  const warnings: Warning[] = [];
  const looked = skins.filter((_, index) => binders[index]);
  const missed = looked.reduce((sum, { triangles }) => sum + triangles.filter((triangle) => triangle < 0).length, 0);
  if (missed > 0) {
    const message = `${missed} of its vertices are too far from the skeleton, and will stay still. Raise "skinDistance".`;
    warnings.push({ code: 'unbound-vertices', message });
  }
  if (!pinned.includes(0)) {
    const message =
      'its whole skeleton is pinned, so it cannot dent. Move skeleton vertices inside the mesh, or erase pins.';
    warnings.push({ code: 'all-pinned', message });
  }
  return warnings;
}
