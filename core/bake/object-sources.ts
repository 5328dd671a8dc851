import type { HeightGrid } from '../geometry/height-grid.ts';
import type { ResolvedObject } from '../level/level.ts';
import { MODEL_KIND } from '../level/plain-kinds.ts';
import { LIMITS } from '../limits.ts';
import type { FileSource } from '../models/file-source.ts';
import { readHeightMap } from '../models/height-map.ts';
import type { ImportChoices } from '../models/import-choices.ts';
import { findSource } from '../models/source-file.ts';
import type { Technique } from '../techniques/contract.ts';
import type { BakeCache } from './bake-cache.ts';
import { digestOf } from './digest.ts';
import { decodeFile, refuseLargerThan } from './image-files.ts';
import { loadSourceModel, type SourceModel } from './source-models.ts';

const IMPORT_FIELDS = MODEL_KIND.fields.pick({ include: true, exclude: true, fileMaterials: true });

export interface SourceHeightMap {
  readonly grid: HeightGrid;
  /** Of the file's content. */
  readonly digest: string;
}

/** What the `source` of a model or a terrain holds. */
export interface ObjectSource {
  readonly source?: SourceModel;
  readonly heightMap?: SourceHeightMap;
}

/** Reads the models and height maps of one bake: each once, however many objects ask for it at the same time. */
export class ObjectSources {
  /** The files that were found, as the disk spells them. */
  readonly paths = new Set<string>();
  private readonly files: FileSource;
  private readonly cache: BakeCache;
  private readonly asked = new Map<string, Promise<ObjectSource>>();

  constructor(files: FileSource, cache: BakeCache) {
    this.files = files;
    this.cache = cache;
  }

  async of({ kind, fields }: ResolvedObject, technique: Technique): Promise<ObjectSource> {
    const path = fields.source;
    if (typeof path !== 'string' || (kind !== 'model' && kind !== 'terrain')) return {};
    const numbered = (kind === 'model' && technique.needsNodes?.(fields)) || undefined;
    const choices = kind === 'model' && { ...IMPORT_FIELDS.parse(fields), guides: technique.guides, numbered };
    const key = JSON.stringify([path, choices]);
    if (!this.asked.has(key)) this.asked.set(key, choices ? this.loadModel(path, choices) : this.loadHeightMap(path));
    return this.asked.get(key)!;
  }

  private async loadModel(path: string, choices: ImportChoices): Promise<ObjectSource> {
    const source = await loadSourceModel(path, choices, this.files, this.cache.sources);
    for (const file of source.needs) this.paths.add(file);
    return { source };
  }

  private async loadHeightMap(path: string): Promise<ObjectSource> {
    const file = await findSource(path, this.files, ['png'], 'is not a height map. Use a grey PNG image.');
    this.paths.add(file.path);
    refuseLargerThan(LIMITS.heightMapBytes, file);
    const decode = (bytes: Uint8Array): SourceHeightMap => ({ grid: readHeightMap(bytes), digest: digestOf(bytes) });
    return { heightMap: await decodeFile(file, this.files, this.cache.heightMaps, decode) };
  }
}
