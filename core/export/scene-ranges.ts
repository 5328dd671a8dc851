import { determinant } from '../geometry/affine.ts';
import { InputError } from '../input-error.ts';
import { findKind } from '../level/kinds.ts';
import type { Model } from '../models/model.ts';
import type { Asset, PartMesh } from '../structure/asset.ts';
import { BondKind, GROUND, type Bonds } from '../structure/bonds.ts';
import type { Hulls } from '../structure/hulls.ts';
import type { Parts } from '../structure/parts.ts';
import type { BakedScene } from '../structure/scene.ts';
import { findTechnique } from '../techniques/list.ts';

type Numbers = ArrayLike<number>;

/** No length, mass or area in a level comes near it, and its cube still fits a double. */
const HUGE = 1e30;

function demand(holds: boolean, place: string): void {
  if (!holds) throw new InputError(`${place} is out of range`);
}

function within(values: Numbers, low: number, high: number, start = 0, end = values.length): boolean {
  for (let i = start; i < end; i++) if (!(values[i] >= low && values[i] <= high)) return false;
  return true;
}

/** Checks columns of one table: each as its values, the numbers in a row, and their range. */
function checkColumns(place: string, rows: number, columns: Record<string, [Numbers, number, number?, number?]>): void {
  for (const [name, [values, width, low = -HUGE, high = HUGE]] of Object.entries(columns)) {
    demand(values.length === rows * width && within(values, low, high), `${place}.${name}`);
  }
}

/** `starts` must cut `total` entries into `rows` runs of at least `least`. */
function checkStarts(place: string, starts: Numbers, rows: number, total: number, least: number): void {
  demand(starts.length === rows + 1 && starts[0] === 0 && starts[rows] === total, place);
  for (let row = 0; row < rows; row++) demand(starts[row + 1] - starts[row] >= least, place);
}

function checkBonds(place: string, bonds: Bonds, partCount: number): void {
  checkColumns(place, bonds.count, {
    a: [bonds.a, 1, 0, partCount - 1],
    b: [bonds.b, 1, GROUND, partCount - 1],
    kinds: [bonds.kinds, 1, 0, Object.keys(BondKind).length - 1],
    strengths: [bonds.strengths, 1, 0, Infinity],
    areas: [bonds.areas, 1, 0],
    centroids: [bonds.centroids, 3],
    normals: [bonds.normals, 3, -1.001, 1.001],
    tangents: [bonds.tangents, 3, -1.001, 1.001],
    halfWidths: [bonds.halfWidths, 2, 0],
  });
}

function checkHulls(place: string, hulls: Hulls): void {
  const { vertexStarts, faceStarts, cornerStarts, vertices, corners, planes, tags } = hulls;
  const count = vertexStarts.length - 1;
  checkStarts(`${place}.vertexStarts`, vertexStarts, count, vertices.length / 3, 4);
  checkStarts(`${place}.faceStarts`, faceStarts, count, tags.length, 4);
  checkStarts(`${place}.cornerStarts`, cornerStarts, tags.length, corners.length, 3);
  checkColumns(place, tags.length, { planes: [planes, 4], tags: [tags, 1, -3, -1] });
  demand(within(vertices, -HUGE, HUGE), `${place}.vertices`);
  for (let hull = 0; hull < count; hull++) {
    const last = vertexStarts[hull + 1] - vertexStarts[hull] - 1;
    const fits = within(corners, 0, last, cornerStarts[faceStarts[hull]], cornerStarts[faceStarts[hull + 1]]);
    demand(fits, `${place}.corners`);
  }
}

function checkParts(place: string, parts: Parts, materials: number, hulls: number): void {
  checkColumns(place, parts.count, {
    roles: [parts.roles, 1],
    traits: [parts.traits, 1],
    materials: [parts.materials, 1, 0, materials - 1],
    volumes: [parts.volumes, 1, 0],
    masses: [parts.masses, 1, 0],
    strengths: [parts.strengths, 1, 0, Infinity],
    centroids: [parts.centroids, 3],
    spreads: [parts.spreads, 6],
    bounds: [parts.bounds, 6],
  });
  checkStarts(`${place}.hullStarts`, parts.hullStarts, parts.count, hulls, 1);
}

function checkModel(place: string, model: Model): void {
  model.meshes.forEach((mesh, index) => {
    const at = `${place}.meshes[${index}]`;
    const vertices = Math.floor(mesh.positions.length / 3);
    checkColumns(at, vertices, { positions: [mesh.positions, 3], normals: [mesh.normals, 3] });
    for (const uvs of mesh.uvs) checkColumns(at, vertices, { uvs: [uvs, 2] });
    if (mesh.colors) checkColumns(at, vertices, { colors: [mesh.colors, 4] });
    checkColumns(at, Math.floor(mesh.indices.length / 3), { indices: [mesh.indices, 3, 0, vertices - 1] });
    if ((mesh as PartMesh).inner) return;
    demand(mesh.material in model.materials, `${at}.material`);
    for (const { uvSet } of Object.values(model.materials[mesh.material].textures))
      demand(uvSet in mesh.uvs, `${at}.uvs`);
  });
  for (const { textures } of model.materials) {
    for (const { image } of Object.values(textures)) demand(image < model.images.length, `an image of ${place}`);
  }
}

function checkAsset(place: string, asset: Asset): void {
  const { parts, hulls, solids, scenery, partModel } = asset;
  const technique = findTechnique(asset.technique);
  if (!technique) throw new InputError(`it uses the technique "${asset.technique}", which this Spall lacks`);
  checkHulls(`${place}.hulls`, hulls);
  checkParts(`${place}.parts`, parts, asset.materials.length, hulls.vertexStarts.length - 1);
  const roles = new Set(Object.values(technique.roles));
  const named = parts.roles.every((role) => roles.has(role));
  demand(named, `${place}.parts.roles`);
  checkBonds(`${place}.bonds`, asset.bonds, parts.count);
  checkColumns(place, Math.floor(solids.length / 6), { solids: [solids, 6] });
  if (asset.solidHulls) checkHulls(`${place}.solidHulls`, asset.solidHulls);
  if (scenery) checkModel(`${place}.scenery`, scenery);
  if (asset.heightField) {
    const { columns, rows, heights, span } = asset.heightField;
    checkColumns(`${place}.heightField`, rows, { heights: [heights, columns, 0, 1] });
    demand(!!scenery && within(span.flat(), -HUGE, HUGE) && determinant(span) !== 0, `${place}.heightField.span`);
  }
  if (partModel) checkModel(`${place}.partModel`, partModel);
  for (const { triangleStarts, indices } of partModel?.meshes ?? []) {
    checkStarts(`${place}.partModel's triangleStarts`, triangleStarts, parts.count, indices.length / 3, 0);
  }
  demand(technique.data.safeParse(asset.data).success && technique.fits?.(asset) !== false, `${place}.data`);
}

/** Throws `InputError` unless every length and index in a scene of the right shape agrees with the rest. */
export function checkRanges(scene: BakedScene): void {
  const { assets, objects, entities, bedrock, partCount } = scene;
  demand(scene.assetKeys.length === assets.length, 'assetKeys');
  assets.forEach((asset, index) => checkAsset(`assets[${index}]`, asset));
  let parts = 0;
  objects.forEach(({ asset, firstPart }, index) => {
    demand(asset < assets.length && firstPart === parts, `objects[${index}]`);
    parts += assets[asset].parts.count;
  });
  demand(parts === partCount, 'partCount');
  checkBonds('joints', scene.outerBonds, partCount);
  demand(
    bedrock.every((part, index) => part < partCount && (index === 0 || part > bedrock[index - 1])),
    'bedrock',
  );
  const bondCount = objects.reduce((sum, { asset }) => sum + assets[asset].bonds.count, scene.outerBonds.count);
  demand(scene.overloaded?.every((bond) => bond < bondCount) ?? true, 'overloaded');
  entities.forEach(({ kind, fields }, index) => {
    const parsed = findKind(kind)?.fields.safeParse(fields);
    // A group's `fixed` is not kept: its members are marked as props instead.
    const complete = parsed?.success && Object.keys(parsed.data).every((name) => name in fields || name === 'fixed');
    demand(!parsed || complete === true, `entities[${index}].fields`);
  });
}
