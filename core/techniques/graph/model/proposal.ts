import { areaVector, pointWithin } from '../../../geometry/mesh/flat-polygon.ts';
import { joinMeshes, longestSide, trianglePoints } from '../../../geometry/mesh/mesh.ts';
import { TriangleTree } from '../../../geometry/mesh/triangle-tree.ts';
import { dot, length, normalize } from '../../../geometry/vector.ts';
import { groupBy } from '../../../group-by.ts';
import { LIMITS } from '../../../limits.ts';
import { countTriangles, modelBounds } from '../../../models/measure-model.ts';
import type { Model, ModelMesh } from '../../../models/model.ts';
import { matchesName, nodeKey, plainName } from '../../../models/names.ts';
import type { NodeRule } from './fields.ts';

/** What a model's names and materials suggest for the graph technique. */
export interface FractureProposal {
  /** Its nodes, counted by name. */
  readonly meshes: number;
  readonly isFractured: boolean;
  readonly nodes: readonly NodeRule[];
}

/** Words for what a thing is made of. */
const SUBSTANCES: Record<string, RegExp> = {
  glass: /^(glass|glazing|pane)$/,
  steel: /^(steel|metal|iron|girder)$/,
  wood: /^(wood|wooden|timber|plank|oak|pine|log)$/,
  brick: /^(brick|brickwork|masonry)$/,
  stone: /^(stone|rock|marble|granite|sandstone|limestone)$/,
  plaster: /^(plaster|drywall|stucco)$/,
  concrete: /^(concrete|cement)$/,
  'roof-tile': /^(shingle|slate|rooftile)$/,
};
/** Words for what a thing is, which count only where nothing says what it is made of. */
const THINGS: Record<string, RegExp> = {
  wood: /^(beam|rafter|joist|door|frame|shutter|fence)$/,
  glass: /^window$/,
  'roof-tile': /^roof$/,
  brick: /^chimney$/,
};
/** What fracture tools call their pieces, and the material of their cuts. */
const PIECE = /^(cell|shard|chunk|frag|fragment|fracture|fractured|piece|debris)$/;
const CUT_FACE = /^(inside|inner|interior)$/;

/** One material must cover this share of a node to speak for it. */
const MOST_OF_A_NODE = 0.6;
const MOST_RULES = 40;
/** Unnamed pieces are known by their cracks, among this many meshes and in a model that is quick to search. */
const FEWEST_PIECES = 6;
const MOST_TRIANGLES = 100_000;
const SAMPLES = 400;
const CRACKED_SHARE = 0.2;

/** `SM_RoofBeams.002` has "sm", "roof" and "beam". */
function wordsOf(name: string): string[] {
  const words = plainName(name).match(/\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})/gu) ?? [];
  return words.map((word) => word.toLowerCase().replace(/(?<!s)s$/, ''));
}

/** The last word counts first: a "roof beam" is a beam. */
function lookUp(table: Record<string, RegExp>, name: string): { material: string; word: string } | undefined {
  for (const word of wordsOf(name).reverse()) {
    const material = Object.keys(table).find((id) => table[id].test(word));
    if (material) return { material, word };
  }
  return undefined;
}

/** From up to `SAMPLES` of its triangles. */
function roughArea(mesh: ModelMesh): number {
  const step = Math.ceil(mesh.indices.length / 3 / SAMPLES);
  let area = 0;
  for (let at = 0; 3 * at < mesh.indices.length; at += step)
    area += step * length(areaVector(trianglePoints(mesh, at)));
  return area;
}

function guess(node: readonly ModelMesh[], { materials }: Model): { material?: string; word?: string } {
  const names = node[0].path.toReversed();
  const inNames = (table: Record<string, RegExp>, among: readonly string[]) =>
    among.map((name) => lookUp(table, name)).find(Boolean);
  const areas = node.map(roughArea);
  const enough = MOST_OF_A_NODE * areas.reduce((sum, area) => sum + area);
  const surface: Model['materials'][number] | undefined =
    materials[node[areas.findIndex((area) => area >= enough)]?.material];
  const isClear = surface?.alphaMode === 'BLEND' && surface.color[3] < 0.9;
  const painted = surface && (lookUp(SUBSTANCES, surface.name)?.material ?? (isClear ? 'glass' : undefined));
  const named = inNames(THINGS, names.slice(0, 1));
  const own =
    inNames(SUBSTANCES, names.slice(0, 1)) ?? (painted && painted !== named?.material ? { material: painted } : named);
  return own ?? inNames(SUBSTANCES, names) ?? inNames(THINGS, names) ?? {};
}

/** As few as will do: each is the widest that takes no node of another material, nor one that should have no rule. */
function proposeRules(nodes: readonly (readonly ModelMesh[])[], model: Model): NodeRule[] {
  let open = nodes.map((node) => ({ path: node[0].path, ...guess(node, model) }));
  const rules: NodeRule[] = [];
  const fits = (match: string, path: readonly string[]): boolean =>
    path.some((name) => matchesName(match, name) || matchesName(match, plainName(name)));
  // A node whose name is too like another's may get its turn once that one has a rule.
  for (const node of [...open, ...open].filter(({ material }) => material).slice(0, 50 * MOST_RULES)) {
    const { path, material, word } = node;
    const name = (path.at(-1) ?? '').trim();
    if (rules.length === MOST_RULES || !name || !open.includes(node)) continue;
    const stem = /^\P{N}*\p{L}/u.exec(name.slice(0, 200))?.[0];
    const match = [...(word ? [`${word}*`, `*${word}*`] : []), ...(stem ? [`${stem}*`] : []), name.slice(0, 1000)].find(
      (each) => fits(each, path) && open.every((other) => other.material === material || !fits(each, other.path)),
    );
    if (match === undefined) continue;
    rules.push({ match, material });
    open = open.filter((other) => !fits(match, other.path));
  }
  return rules;
}

/** Whether much of the surface is slanted faces that lie against other meshes, as those of cracks are and those of walls are not. */
function hasCracks(model: Model): boolean {
  const mesh = joinMeshes(model.meshes);
  const tree = new TriangleTree(mesh);
  const gap = 0.005 * longestSide(modelBounds(model));
  const count = mesh.indices.length / 3;
  let [cracked, total] = [0, 0];
  for (let triangle = 0; triangle < count; triangle += Math.ceil(count / SAMPLES)) {
    const points = trianglePoints(mesh, triangle);
    const normal = normalize(areaVector(points));
    const area = length(areaVector(points));
    total += area;
    if (normal.some((share) => Math.abs(share) > 0.999)) continue;
    const middle = pointWithin(points);
    const facing = tree.layersAt(middle, normal, gap).some(({ triangle: other, distance }) => {
      const isOpposed = dot(normalize(areaVector(trianglePoints(mesh, other))), normal) < -0.99;
      return isOpposed && distance > -gap / 100;
    });
    if (facing) cracked += area;
  }
  return cracked > CRACKED_SHARE * total;
}

export function proposeFracture(model: Model): FractureProposal {
  const nodes = [
    ...groupBy(model.meshes, ({ path, material }) => nodeKey(path, model.materials[material].name)).values(),
  ];
  const says = (words: RegExp, name = ''): boolean => wordsOf(name).some((word) => words.test(word));
  const pieces = nodes.filter(
    (node) =>
      says(PIECE, node[0].path.at(-1)) ||
      (nodes.length >= FEWEST_PIECES && node.some(({ material }) => says(CUT_FACE, model.materials[material].name))),
  );
  const isNamedSo = pieces.length > Math.max(1, nodes.length / 2);
  const canSearch = model.meshes.length >= FEWEST_PIECES && countTriangles(model) <= MOST_TRIANGLES;
  const fitsLimit = nodes.length <= LIMITS.piecesInObject;
  return {
    meshes: nodes.length,
    isFractured: fitsLimit && (isNamedSo || (canSearch && hasCracks(model))),
    nodes: fitsLimit ? proposeRules(nodes, model) : [],
  };
}
