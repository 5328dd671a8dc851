const NONE: readonly number[] = [];

/** Indices that have changed, each once, in the order in which they first did. */
export class DirtySet {
  private readonly listed: Uint8Array;
  private items: number[] = [];

  constructor(capacity: number) {
    this.listed = new Uint8Array(capacity);
  }

  get size(): number {
    return this.items.length;
  }

  add(index: number): void {
    if (this.listed[index]) return;
    this.listed[index] = 1;
    this.items.push(index);
  }

  /** Without emptying the set. */
  peek(): readonly number[] {
    return this.items;
  }

  /** Empties the set. Allocates nothing when it already is. */
  take(): readonly number[] {
    const taken = this.items;
    if (taken.length === 0) return NONE;
    for (const index of taken) this.listed[index] = 0;
    this.items = [];
    return taken;
  }
}
