import type { BakedScene } from '../../../core/authoring.ts';
import { asFields } from '../fields/binding.ts';

export interface Cost {
  readonly parts: number;
  readonly bonds: number;
  readonly triangles: number;
  readonly atlasBytes: number;
}

/** Of all the objects that share one bake. They share its atlas too. */
export interface AssetCost extends Cost {
  readonly ids: readonly string[];
}

function atlasBytes(data: unknown): number {
  const tables = Object.values(asFields(asFields(data).atlas));
  return tables.reduce((sum: number, table) => sum + (ArrayBuffer.isView(table) ? table.byteLength : 0), 0);
}

/** `byAsset` has the most parts first. The total's bonds include those between objects. */
export function measureCosts({ assets, objects, outerBonds }: BakedScene): { total: Cost; byAsset: AssetCost[] } {
  const users = assets.map((): string[] => []);
  for (const { id, asset } of objects) users[asset].push(id);
  const byAsset = assets.map(({ parts, bonds, triangles, data }, index): AssetCost => {
    const { length } = users[index];
    return {
      ids: users[index],
      parts: length * parts.count,
      bonds: length * bonds.count,
      triangles: length * triangles,
      atlasBytes: atlasBytes(data),
    };
  });
  const sum = (name: keyof Cost): number => byAsset.reduce((all, cost) => all + cost[name], 0);
  const total = {
    parts: sum('parts'),
    bonds: sum('bonds') + outerBonds.count,
    triangles: sum('triangles'),
    atlasBytes: sum('atlasBytes'),
  };
  return { total, byAsset: byAsset.sort((a, b) => b.parts - a.parts || b.triangles - a.triangles) };
}
