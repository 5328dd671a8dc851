import { splitAffine } from '../geometry/affine.ts';
import { poseBounds } from '../geometry/bounds.ts';
import { InputError } from '../input-error.ts';
import { findKind } from '../level/kinds.ts';
import type { Problem, ResolvedLevel, ResolvedObject } from '../level/level.ts';
import { LIMITS } from '../limits.ts';
import type { FileSource } from '../models/file-source.ts';
import { findFile } from '../models/find-file.ts';
import { assetBounds } from '../structure/asset-trees.ts';
import type { Asset } from '../structure/asset.ts';
import { packBonds } from '../structure/bonds.ts';
import type { BakedScene, Labels, SceneEntity, SceneObject } from '../structure/scene.ts';
import { findBedrock } from './anchors.ts';
import { BakeCache } from './bake-cache.ts';
import { bakeObject, techniqueOf } from './bake-object.ts';
import { findJoints } from './joints.ts';
import { pacer, type BakeControls } from './pacer.ts';
import { loadSourceModel, type SourceModel } from './source-models.ts';

export interface BakeOptions extends BakeControls {
  readonly files: FileSource;
  readonly cache?: BakeCache;
}

export interface LevelBake {
  readonly scene: BakedScene;
  /** The level's own, then the bake's. An object that cannot be baked is left out, with an error. */
  readonly problems: Problem[];
  /** The model, buffer and image files that the bake depends on. */
  readonly modelFiles: string[];
}

/** The share of the progress bar that goes to objects; the rest is their joints. */
const OBJECTS_SHARE = 0.9;

export async function bakeLevel(level: ResolvedLevel, options: BakeOptions): Promise<LevelBake> {
  const { files, cache = new BakeCache() } = options;
  const pace = pacer(options);
  const problems = [...level.problems];
  const attachments = new Map<string | undefined, ResolvedObject[]>();
  for (const object of level.objects.filter(({ kind }) => findKind(kind)?.attached)) {
    if (!attachments.has(object.parent)) attachments.set(object.parent, []);
    attachments.get(object.parent)!.push(object);
  }

  const sources = new Map<string, Promise<SourceModel>>();
  const modelFiles = new Set<string>();
  const sourceOf = async (path: string): Promise<SourceModel> => {
    if (!sources.has(path)) sources.set(path, loadSourceModel(path, files, cache.sources));
    const source = await sources.get(path)!;
    for (const [file, version] of source.versions) if (version !== undefined) modelFiles.add(file);
    return source;
  };

  const assets = new Map<string, { index: number; asset: Asset }>();
  const objects: SceneObject[] = [];
  const entities: SceneEntity[] = [];
  let partCount = 0;
  for (const [index, object] of level.objects.entries()) {
    const technique = techniqueOf(object);
    if (!technique) {
      entities.push(entityOf(object));
      continue;
    }
    const progress = (share: number) => pace((OBJECTS_SHARE * (index + share)) / level.objects.length);
    await progress(0);
    const path = object.kind === 'model' ? String(object.fields.source) : undefined;
    try {
      const source = path === undefined ? undefined : await sourceOf(path);
      const attached = attachments.get(object.id) ?? [];
      const baked = await bakeObject(object, technique, { level, cache, attached, source, progress });
      const { asset, key, pose } = baked;
      if (partCount + asset.parts.count > LIMITS.parts) {
        problems.push(tooManyParts(object));
        return { ...(await bakeLevel({ ...level, objects: [] }, options)), problems };
      }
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
      });
      partCount += asset.parts.count;
      problems.push(...baked.problems);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const missing = path !== undefined && !(await findFile(path, files));
      const where = missing ? { code: 'missing-file', field: 'source' } : { code: 'cannot-bake' };
      problems.push({ severity: 'error', ...where, message: error.message, object: object.id });
    }
  }

  const unjoined: BakedScene = {
    settings: level.settings,
    assets: [...assets.values()].map(({ asset }) => asset),
    assetKeys: [...assets.keys()],
    objects,
    partCount,
    joints: packBonds([]),
    bedrock: new Uint32Array(0),
    entities,
  };
  const anchored = { ...unjoined, bedrock: findBedrock(unjoined, level) };
  const joints = await findJoints(anchored, level, cache, (share) => pace(OBJECTS_SHARE + (1 - OBJECTS_SHARE) * share));
  cache.age();
  return { scene: { ...anchored, joints: packBonds(joints) }, problems, modelFiles: [...modelFiles] };
}

function tooManyParts({ id }: ResolvedObject): Problem {
  const limit = LIMITS.parts.toLocaleString('en');
  const message = `with it the level passes the limit of ${limit} parts. Remove objects, or give them fewer pieces.`;
  return { severity: 'error', code: 'over-limit', message, object: id };
}

function labelsOf({ id, kind, name, parent, tags, properties }: ResolvedObject): Labels {
  return { id, kind, ...(name !== undefined && { name }), ...(parent !== undefined && { parent }), tags, properties };
}

function entityOf(object: ResolvedObject): SceneEntity {
  const { pose, stretch } = splitAffine(object.world);
  return { ...labelsOf(object), pose, scale: [stretch[0][0], stretch[1][1], stretch[2][2]], fields: object.fields };
}
