import { splitAffine } from '../geometry/affine.ts';
import type { Pose } from '../geometry/pose.ts';
import { mixSeed } from '../geometry/random.ts';
import type { Problem, ResolvedLevel, ResolvedObject } from '../level/level.ts';
import { materialsNamedBy } from '../level/named-materials.ts';
import { MODEL_KIND } from '../level/plain-kinds.ts';
import { fitDoubts, fitModel } from '../models/fit-model.ts';
import type { Asset } from '../structure/asset.ts';
import { BUILT_IN_MATERIALS } from '../structure/materials.ts';
import { LOOK_KEY_MARK } from '../structure/scene.ts';
import type { BakeRequest, Technique } from '../techniques/contract.ts';
import { findTechnique, TECHNIQUES } from '../techniques/list.ts';
import { bakeAsset } from './asset-order.ts';
import type { BakeCache } from './bake-cache.ts';
import type { BakePool } from './bake-pool.ts';
import { contentKey } from './digest.ts';
import type { ObjectSource } from './object-sources.ts';
import type { SourceModel } from './source-models.ts';

const FIT_FIELDS = MODEL_KIND.fields.pick({ height: true, pivot: true, unit: true, up: true });

export interface BakedObject {
  readonly asset: Asset;
  readonly key: string;
  readonly pose: Pose;
  readonly problems: readonly Problem[];
}

export interface ObjectBakeInputs extends ObjectSource {
  readonly level: ResolvedLevel;
  readonly cache: BakeCache;
  readonly pool?: BakePool;
  readonly attached: readonly ResolvedObject[];
  readonly progress: BakeRequest['progress'];
}

/** Undefined for an object that has no geometry of its own. */
export function techniqueOf({ kind, fields }: ResolvedObject): Technique | undefined {
  if (kind === 'model') return findTechnique(String(fields.technique));
  return TECHNIQUES.find(({ kinds }) => kinds.some((each) => each.name === kind && !each.attached));
}

/** Ends the key where the level has changed a material of the technique's own. Saves go by what is before the mark. */
function tuningOf({ materials = [] }: Technique, level: ResolvedLevel): string {
  const [used, builtIn] = [level.materials, BUILT_IN_MATERIALS].map((table) =>
    JSON.stringify(materials.map((id) => table.get(id))),
  );
  return used === builtIn ? '' : LOOK_KEY_MARK + contentKey(used);
}

function importProblems(source: SourceModel, { id: object, fields }: ResolvedObject): Omit<Problem, 'severity'>[] {
  const doubts = fitDoubts(source.bounds, source.origin, FIT_FIELDS.parse(fields));
  const notes = [...source.notes, ...doubts.map((doubt) => ({ message: `${fields.source}: ${doubt}` }))];
  return [
    ...source.warnings.map((message) => ({ code: 'model-warning', message, object })),
    ...(fields.notes ? notes : []).map((note) => ({ code: 'model-note', ...note, object })),
  ];
}

export async function bakeObject(
  object: ResolvedObject,
  technique: Technique,
  inputs: ObjectBakeInputs,
): Promise<BakedObject> {
  const { level, cache, pool, attached, source, heightMap, progress } = inputs;
  const { pose, stretch } = splitAffine(object.world);
  const { id, kind, fields } = object;
  const seed = mixSeed(level.settings.seed, object.variant);
  const attachments = attached.map((child) => ({ kind: child.kind, fields: child.fields, transform: child.local }));

  const materials = materialsNamedBy({ ...fields, id, kind }).map((named) => level.materials.get(named.id));
  const content = [
    kind,
    { ...fields, source: (source ?? heightMap)?.digest, notes: undefined },
    stretch,
    seed,
    materials,
    attachments,
  ];
  const key = contentKey(JSON.stringify(content)) + tuningOf(technique, level);

  let baked = cache.assets.get(key);
  if (!baked) {
    const fit = FIT_FIELDS.parse(source ? fields : {});
    const fitKey = JSON.stringify([source?.digest, fit]);
    const model = source && cache.fitted.obtain(fitKey, () => fitModel(source.model, fit, source.origin));
    const order = {
      technique: technique.name,
      kind,
      fields,
      stretch,
      seed,
      materials: level.materials,
      model,
      heightMap: heightMap?.grid,
      attachments,
    };
    baked = cache.assets.set(key, await (pool ? pool.bake(key, order, progress) : bakeAsset(order, progress)));
  }

  const problems: Problem[] = [
    ...(source ? importProblems(source, object) : []),
    ...(baked.warnings ?? []).map(({ code, message, attachment }) => ({
      code,
      message,
      object: attached[attachment ?? -1]?.id ?? id,
    })),
  ].map((warning) => ({ severity: 'warning', ...warning }));
  return { asset: baked.asset, key, pose, problems };
}
