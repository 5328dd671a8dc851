import { boundsCenter } from '../geometry/bounds.ts';
import { distance, type Vec3 } from '../geometry/vector.ts';
import type { ResolvedLevel, ResolvedObject } from '../level/level.ts';
import { objectsUnder } from '../structure/families.ts';
import type { BakedScene } from '../structure/scene.ts';

/** A weld object. Either end may be a group or an instance, and then stands for all that it holds. */
export interface PlacedWeld {
  readonly strength: number;
  readonly a: ReadonlySet<number>;
  readonly b: ReadonlySet<number>;
  /** Where one end is an anchor, and `a` is the other. */
  readonly anchor?: ResolvedObject;
  /** Set once its ends are found to touch. */
  touches: boolean;
}

export interface PlacedWelds {
  /** The last one placed between two objects. */
  between(a: number, b: number): PlacedWeld | undefined;
  /** Those that hold but whose ends do not touch, each with the two objects that are nearest each other. */
  acrossGaps(): (PlacedWeld & { nearest: readonly [number, number] })[];
}

export function placedWelds(scene: BakedScene, level: ResolvedLevel): PlacedWelds {
  const anchors = new Map(level.objects.filter(({ kind }) => kind === 'anchor').map((anchor) => [anchor.id, anchor]));
  const families = new Map<string, ReadonlySet<number>>();
  const under = (id: string): ReadonlySet<number> =>
    families.get(id) ?? families.set(id, new Set(objectsUnder(scene, id))).get(id)!;
  const welds = level.objects
    .filter(({ kind }) => kind === 'weld')
    .map(({ fields }): PlacedWeld => {
      const [a, b] = (anchors.has(String(fields.a)) ? [fields.b, fields.a] : [fields.a, fields.b]).map(String);
      return { strength: Number(fields.strength), a: under(a), b: under(b), anchor: anchors.get(b), touches: false };
    });
  // Indexed by their ends, as many welds may name one large group.
  const endsOf = scene.objects.map((): ReadonlySet<number>[] => []);
  for (const end of families.values()) for (const object of end) endsOf[object].push(end);
  const lastPlaced = new Map([...families.values()].map((end) => [end, new Map<ReadonlySet<number>, number>()]));
  welds.forEach(({ a, b }, index) => {
    lastPlaced.get(a)!.set(b, index);
    lastPlaced.get(b)!.set(a, index);
  });

  const between: PlacedWelds['between'] = (a, b) =>
    welds[Math.max(-1, ...endsOf[a].flatMap((from) => endsOf[b].map((to) => lastPlaced.get(from)!.get(to) ?? -1)))];
  const centers = scene.objects.map(({ bounds }) => boundsCenter(bounds));
  const centerOf = (object: number): Vec3 => centers[object];
  const nearestTo = (point: Vec3, among: ReadonlySet<number>): number =>
    [...among].reduce((best, each) =>
      distance(centerOf(each), point) < distance(centerOf(best), point) ? each : best,
    );

  const acrossGaps: PlacedWelds['acrossGaps'] = () =>
    welds.flatMap((weld) => {
      if (weld.touches || weld.strength === 0 || weld.a.size === 0 || (weld.b.size === 0 && !weld.anchor)) return [];
      const a = nearestTo(weld.anchor?.world.offset ?? centerOf([...weld.b][0]), weld.a);
      const b = weld.anchor ? a : nearestTo(centerOf(a), weld.b);
      return weld.anchor || (a !== b && between(a, b) === weld) ? [{ ...weld, nearest: [a, b] as const }] : [];
    });
  return { between, acrossGaps };
}
