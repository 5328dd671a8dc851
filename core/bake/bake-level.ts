import { determinant, splitAffine } from '../geometry/affine.ts';
import { poseBounds } from '../geometry/bounds.ts';
import { groupBy } from '../group-by.ts';
import { InputError } from '../input-error.ts';
import { isAttached } from '../level/kinds.ts';
import type { Problem, ResolvedLevel, ResolvedObject } from '../level/level.ts';
import { objectError } from '../level/problems.ts';
import { LIMITS } from '../limits.ts';
import type { FileSource } from '../models/file-source.ts';
import { isRemote } from '../models/find-file.ts';
import { MissingFile } from '../models/source-file.ts';
import { assetBounds } from '../structure/asset-trees.ts';
import type { Asset } from '../structure/asset.ts';
import { packBonds } from '../structure/bonds.ts';
import { Trait } from '../structure/parts.ts';
import type { BakedScene, Labels, SceneEntity, SceneObject } from '../structure/scene.ts';
import { findBedrock } from './anchors.ts';
import { BakeCache } from './bake-cache.ts';
import { bakeObject, techniqueOf, type BakedObject } from './bake-object.ts';
import type { BakePool } from './bake-pool.ts';
import { MaterialImages, withoutTextures } from './material-images.ts';
import { ObjectSources } from './object-sources.ts';
import { findOuterBonds } from './outer-bonds.ts';
import { pacer, type BakeControls } from './pacer.ts';
import { firstPastPartLimit, tooManyParts } from './part-limit.ts';
import { PileUp } from './pile-ups.ts';

export interface BakeOptions extends BakeControls {
  readonly files: FileSource;
  readonly cache?: BakeCache;
  /** Bakes objects side by side. It serves one bake at a time. */
  readonly pool?: BakePool;
}

export interface LevelBake {
  readonly scene: BakedScene;
  /** The level's own, then the bake's. An object that cannot be baked is left out, with an error. */
  readonly problems: Problem[];
  /** The model, buffer and image files that the bake depends on. */
  readonly modelFiles: string[];
}

/** The share of the progress bar that goes to objects; the rest is their outer bonds. */
const OBJECTS_SHARE = 0.9;
/** Enough to keep every thread of a pool busy, and few enough to hear of a cancel. */
const STARTED_AT_ONCE = 256;

export async function bakeLevel(level: ResolvedLevel, options: BakeOptions): Promise<LevelBake> {
  const ended = new AbortController();
  const signal = AbortSignal.any([ended.signal, ...(options.signal ? [options.signal] : [])]);
  try {
    return await bakeInOrder(level, options.pool ? { ...options, signal } : options);
  } finally {
    // Objects that were started ahead of their turn must not go on.
    ended.abort();
    options.pool?.clear();
  }
}

async function bakeInOrder(textured: ResolvedLevel, options: BakeOptions): Promise<LevelBake> {
  const level = withoutTextures(textured);
  const { files, pool, cache = new BakeCache() } = options;
  const pace = pacer(options);
  const problems = [...level.problems];
  const refuse = async (problem: Problem): Promise<LevelBake> => ({
    ...(await bakeLevel({ ...level, objects: [] }, options)),
    problems: [...problems, problem],
  });
  const past = await firstPastPartLimit(level);
  if (past) return refuse(tooManyParts(past));
  const attachments = groupBy(level.objects.filter(isAttached), ({ parent }) => parent);

  const sources = new ObjectSources(files, cache);
  const images = new MaterialImages(files, cache);
  await images.load(textured, options.signal);
  problems.push(...images.problems);

  let turn = 0;
  const paceAt = (index: number, share: number) =>
    pace((OBJECTS_SHARE * (turn + (index === turn ? share : 0))) / level.objects.length);
  const start = async (index: number): Promise<BakedObject> => {
    const object = level.objects[index];
    const technique = techniqueOf(object)!;
    const source = await sources.of(object, technique);
    options.signal?.throwIfAborted();
    const attached = attachments.get(object.id) ?? [];
    const progress = (share: number) => paceAt(index, share);
    return bakeObject(object, technique, { level, cache, pool, attached, progress, ...source });
  };
  const started: Promise<BakedObject>[] = [];
  for (const [index, object] of pool ? level.objects.entries() : []) {
    if (!techniqueOf(object)) continue;
    if (index % STARTED_AT_ONCE === 0) await pace(0);
    // A failure is dealt with in the object's turn.
    (started[index] = start(index)).catch(() => {});
  }

  const assets = new Map<string, { index: number; asset: Asset }>();
  const objects: SceneObject[] = [];
  const entities: SceneEntity[] = [];
  let partCount = 0;
  for (const [index, object] of level.objects.entries()) {
    if (!techniqueOf(object)) {
      entities.push(entityOf(object));
      continue;
    }
    await paceAt((turn = index), 0);
    try {
      const baked = images.dress(object, await (started[index] ?? start(index)));
      const { asset, key, pose } = baked;
      if (partCount + asset.parts.count > LIMITS.parts) return await refuse(tooManyParts(object));
      if (!assets.has(key)) assets.set(key, { index: assets.size, asset });
      const { unbreakable, toughness } = object;
      const bounds = poseBounds(pose, assetBounds(asset));
      objects.push({
        ...labelsOf(object),
        asset: assets.get(key)!.index,
        pose,
        bounds,
        firstPart: partCount,
        unbreakable,
        toughness,
        ...(object.prop !== undefined && canMove(asset) && { prop: true }),
      });
      partCount += asset.parts.count;
      problems.push(...baked.problems);
      if (object.prop !== undefined && !canMove(asset)) problems.push(stayingFixed(object));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push(unbaked(object, error));
    }
  }

  const unjoined: BakedScene = {
    settings: level.settings,
    assets: [...assets.values()].map(({ asset }) => asset),
    assetKeys: [...assets.keys()],
    objects,
    partCount,
    outerBonds: packBonds([]),
    bedrock: new Uint32Array(0),
    entities,
  };
  const anchored = { ...unjoined, bedrock: findBedrock(unjoined, level) };
  try {
    const outerBonds = await findOuterBonds(anchored, level, cache, (share) =>
      pace(OBJECTS_SHARE + (1 - OBJECTS_SHARE) * share),
    );
    cache.age();
    const modelFiles = [...new Set([...images.paths, ...sources.paths])];
    return { scene: { ...anchored, outerBonds: packBonds(outerBonds) }, problems, modelFiles };
  } catch (error) {
    if (error instanceof PileUp) return refuse(error.problem);
    throw error;
  }
}

function unbaked({ id, fields: { source } }: ResolvedObject, error: InputError): Problem {
  const isMissing = error instanceof MissingFile || (typeof source === 'string' && isRemote(source));
  return isMissing
    ? objectError(id, 'missing-file', error.message, 'source')
    : objectError(id, 'cannot-bake', error.message);
}

function labelsOf({ id, kind, name, parent, tags, properties }: ResolvedObject): Labels {
  return { id, kind, ...(name !== undefined && { name }), ...(parent !== undefined && { parent }), tags, properties };
}

/** Scenery and crumbling parts never move, so they stay fixed in a group that is a prop. */
function canMove({ parts }: Asset): boolean {
  return parts.count > 0 && !(parts.traits[0] & Trait.crumbling);
}

function stayingFixed({ id, prop }: ResolvedObject): Problem {
  const message = `it is in the prop ${JSON.stringify(prop)}, but its technique cannot move, so it stays where it is. Use the graph technique, or take it out of the group.`;
  return { severity: 'warning', code: 'fixed-in-prop', object: id, message };
}

/** A hinge's limits in rising order, and about the y axis of its pose: in a mirror it opens the other way. */
function entityFields({ kind, fields, world }: ResolvedObject): SceneEntity['fields'] {
  if (kind !== 'hinge' || !fields.limits) return fields;
  const turn = Math.sign(determinant(world.linear));
  return { ...fields, limits: (fields.limits as number[]).map((angle) => turn * angle + 0).sort((a, b) => a - b) };
}

function entityOf(object: ResolvedObject): SceneEntity {
  const { pose, stretch } = splitAffine(object.world);
  return {
    ...labelsOf(object),
    pose,
    scale: [stretch[0][0], stretch[1][1], stretch[2][2]],
    fields: entityFields(object),
  };
}
