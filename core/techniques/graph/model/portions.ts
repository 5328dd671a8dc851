import { hasArea } from '../../../geometry/mesh/mesh.ts';
import { groupBy } from '../../../group-by.ts';
import { InputError } from '../../../input-error.ts';
import { LIMITS } from '../../../limits.ts';
import { modelBounds } from '../../../models/measure-model.ts';
import type { ModelMesh } from '../../../models/model.ts';
import { listNames, matchesName, plainName } from '../../../models/names.ts';
import type { Material, Pattern } from '../../../structure/materials.ts';
import type { Baked } from '../../contract.ts';
import type { ModelFields } from '../kinds.ts';
import { defaultCount } from '../patterns/cut-pattern.ts';
import { apportion } from '../patterns/stock.ts';
import type { NodeRule } from './fields.ts';

/** Where the author names no count, the portions of a model share no more pieces than this. */
const MOST_BY_DEFAULT = 600;

/** Meshes that are cut together: one node, or all those that are left to the model's own fields. */
export interface Portion {
  readonly meshes: readonly ModelMesh[];
  readonly isNode: boolean;
  readonly material: Material;
  /** With `meshes` it is one part. */
  readonly pattern: Pattern | 'meshes';
  readonly pieces?: number;
}

type Warnings = NonNullable<Baked['warnings']>;

/** For each node the first rule that fits it, and a warning for each rule that is left with none. */
function applyRules(paths: readonly (readonly string[])[], rules: readonly NodeRule[]) {
  const fitsSome = new Set<number>();
  const firsts = new Map<string, number>();
  const firstFor = (name: string): number => {
    if (!firsts.has(name)) {
      const forms = [...new Set([name, plainName(name)])].map((form) => form.trim());
      const fitting = [...rules.keys()].filter((at) => forms.some((form) => matchesName(rules[at].match, form)));
      for (const at of fitting) fitsSome.add(at);
      firsts.set(name, fitting[0] ?? rules.length);
    }
    return firsts.get(name)!;
  };
  const chosen = paths.map((path) => Math.min(...(path.length > 0 ? path : ['']).map(firstFor)));
  const used = new Set(chosen);
  const warnings = rules.flatMap(({ match }, at) => {
    if (used.has(at)) return [];
    const cause = fitsSome.has(at)
      ? 'has no effect, as earlier rules take all the nodes that it fits. Move it up, or remove it.'
      : `matches no node. The model has ${listNames(firsts.keys())}.`;
    return [{ code: 'idle-node-rule', message: `the rule ${listNames([match])} in "nodes" ${cause}` }];
  });
  return { ruleOf: chosen.map((at): NodeRule | undefined => rules[at]), warnings };
}

/** Those with no count of their own share the model's, each by its size. */
function sharePieces(portions: readonly Portion[], wanted: number | undefined): Portion[] {
  const weights = portions.map(({ pattern, pieces, meshes }) =>
    pattern === 'meshes' || pieces !== undefined ? 0 : defaultCount(pattern, modelBounds({ meshes })),
  );
  const open = [...weights.keys()].filter((at) => weights[at] > 0);
  const total =
    wanted ??
    Math.min(
      MOST_BY_DEFAULT,
      weights.reduce((sum, weight) => sum + weight, 0),
    );
  const shares = apportion(
    Math.max(total - open.length, 0),
    open.map((at) => weights[at] - 1),
  );
  const shared = [...portions];
  open.forEach((at, rank) => (shared[at] = { ...portions[at], pieces: 1 + shares[rank] }));
  return shared;
}

/** Divides a model as its `pattern` and `nodes` ask. */
export function portionsOf(
  meshes: readonly ModelMesh[],
  fields: ModelFields,
  findMaterial: (id: string) => Material,
): { portions: Portion[]; warnings: Warnings } {
  const material = findMaterial(fields.material);
  const pattern = fields.pattern ?? material.pattern;
  const keepsMeshes = pattern === 'meshes';
  const rest: Portion = { meshes, isNode: false, material, pattern };
  if (!keepsMeshes && !fields.nodes?.length) return { portions: [{ ...rest, pieces: fields.pieces }], warnings: [] };

  const nodes = [...groupBy(meshes.filter(hasArea), (mesh) => mesh.node ?? mesh.path.join('\n')).values()];
  if (nodes.length === 0) throw new InputError('none of its triangles has any area. Export the model again.');
  const { ruleOf, warnings } = applyRules(
    nodes.map(([{ path }]) => path),
    fields.nodes ?? [],
  );
  const own = nodes.flatMap((node, at): Portion[] => {
    const rule = ruleOf[at];
    if (!rule) return keepsMeshes ? [{ ...rest, meshes: node, isNode: true }] : [];
    const made = findMaterial(rule.material ?? fields.material);
    const inherits = keepsMeshes ? rule.pieces === undefined : rule.material === undefined;
    const cracks = rule.pattern ?? (inherits ? pattern : made.pattern);
    return [{ meshes: node, isNode: true, material: made, pattern: cracks, pieces: rule.pieces }];
  });
  const left = keepsMeshes ? [] : nodes.filter((_, at) => !ruleOf[at]).flat();
  const all = left.length > 0 ? [{ ...rest, meshes: left }, ...own] : own;
  const portions = sharePieces(all, keepsMeshes ? undefined : fields.pieces);

  const count = portions.reduce((sum, each) => sum + (each.pattern === 'meshes' ? 1 : each.pieces || 1), 0);
  if (count > LIMITS.piecesInObject) {
    const [asked, most] = [count, LIMITS.piecesInObject].map((each) => each.toLocaleString('en'));
    throw new InputError(
      `its meshes and "nodes" make ${asked} pieces, and the limit is ${most}. Ask for fewer, or split the model.`,
    );
  }
  return { portions, warnings };
}
