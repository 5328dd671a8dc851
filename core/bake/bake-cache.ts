import type { Model } from '../models/model.ts';
import type { SurfaceImage } from '../structure/materials.ts';
import type { Baked } from '../techniques/contract.ts';
import type { Contact } from './object-contacts.ts';
import type { SourceHeightMap } from './object-sources.ts';
import type { SourceModel } from './source-models.ts';

/** Long enough for an undo to find its bake again. */
const BAKES_KEPT = 8;

/** Values by key, dropped once they have gone unused for a few bakes. */
export class Shelf<Value> {
  private readonly entries = new Map<string, { value: Value; age: number }>();

  get(key: string): Value | undefined {
    const entry = this.entries.get(key);
    if (entry) entry.age = 0;
    return entry?.value;
  }

  set(key: string, value: Value): Value {
    this.entries.set(key, { value, age: 0 });
    return value;
  }

  obtain(key: string, make: () => Value): Value {
    return this.get(key) ?? this.set(key, make());
  }

  age(): void {
    for (const [key, entry] of this.entries) if (++entry.age > BAKES_KEPT) this.entries.delete(key);
  }
}

/** An object that lost parts in a trial run, with the share of them that still stands. */
export interface Loss {
  readonly object: string;
  readonly standing: number;
}

/** Pass the same one to each bake of a level, and an edit re-bakes only the objects and contacts that it changed. */
export class BakeCache {
  readonly sources = new Shelf<SourceModel>();
  readonly fitted = new Shelf<Model>();
  readonly heightMaps = new Shelf<SourceHeightMap>();
  readonly images = new Shelf<SurfaceImage>();
  readonly assets = new Shelf<Baked>();
  readonly contacts = new Shelf<readonly Contact[]>();
  readonly trials = new Shelf<Loss[]>();

  /** Called after each whole bake. */
  age(): void {
    for (const shelf of Object.values(this)) shelf.age();
  }
}

/** For bakes of a corner of a level. They share the whole level's assets, and let none of them grow old. */
export class CornerCache extends BakeCache {
  constructor({ sources, fitted, heightMaps, images, assets }: BakeCache) {
    super();
    Object.assign(this, { sources, fitted, heightMaps, images, assets });
  }

  override age(): void {
    for (const shelf of [this.contacts, this.trials]) shelf.age();
  }
}
