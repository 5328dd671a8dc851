import { overlaps, packBounds, type Bounds } from '../../geometry/bounds.ts';
import { BoxTree, rayEntry } from '../../geometry/box-tree.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import { boundsOfIsland, type Island } from './islands.ts';

/** Finds frozen islands by place, so that a ruin of any size costs a query no more than a fresh level does. */
export class FrozenIndex {
  private readonly boxes = new Map<Island, Bounds>();
  /** Those that the tree knows, some of which may have woken since, and those that have frozen since. */
  private listed: Island[] = [];
  private tree = new BoxTree([]);
  private readonly recent = new Set<Island>();

  get size(): number {
    return this.boxes.size;
  }

  add(island: Island): void {
    this.boxes.set(island, boundsOfIsland(island));
    this.recent.add(island);
  }

  delete(island: Island): void {
    this.boxes.delete(island);
    this.recent.delete(island);
  }

  clear(): void {
    this.boxes.clear();
    this.recent.clear();
  }

  /** In order of id. */
  overlapping(bounds: Bounds): Island[] {
    return this.among(
      (tree) => tree.overlapping(bounds),
      (box) => overlaps(box, bounds),
    );
  }

  alongRay(origin: Vec3, direction: Vec3, reach: number): Island[] {
    const search = (tree: BoxTree): number[] => {
      const rows: number[] = [];
      tree.raycast(origin, direction, reach, (row) => rows.push(row) * Infinity);
      return rows;
    };
    return this.among(search, (box) => rayEntry(packBounds([box]), 0, origin, direction) < reach);
  }

  private among(search: (tree: BoxTree) => number[], test: (box: Bounds) => boolean): Island[] {
    const { boxes, recent } = this;
    if (boxes.size === 0) return [];
    if (recent.size > 32 + Math.sqrt(boxes.size)) {
      this.listed = [...boxes.keys()];
      this.tree = new BoxTree(packBounds([...boxes.values()]));
      recent.clear();
    }
    const found = search(this.tree)
      .map((row) => this.listed[row])
      .filter((island) => boxes.has(island) && !recent.has(island));
    for (const island of recent) if (test(boxes.get(island)!)) found.push(island);
    return found.sort((a, b) => a.id - b.id);
  }
}
