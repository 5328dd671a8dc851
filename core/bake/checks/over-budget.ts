import type { Structure } from '../../structure/structure.ts';

/** Past these a level still plays, but is unlikely to leave a game its frame rate. */
export const BUDGETS = { parts: 100_000, triangles: 3_000_000 };

export function overBudget({ scene }: Structure): { object: string; message: string }[] {
  return Object.entries(BUDGETS).flatMap(([thing, budget]) => {
    const counts = scene.objects.map(({ asset }) =>
      thing === 'parts' ? scene.assets[asset].parts.count : scene.assets[asset].triangles,
    );
    const total = counts.reduce((sum, count) => sum + count, 0);
    if (total <= budget) return [];
    const largest = counts.reduce((most, count, object) => (count > counts[most] ? object : most), 0);
    const [has, advised] = [total, budget].map((count) => count.toLocaleString('en'));
    const message = `the level has ${has} ${thing}, over a budget of ${advised}, and this object has the most. Simplify it.`;
    return { object: scene.objects[largest].id, message };
  });
}
