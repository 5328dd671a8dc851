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
  const welds = level.objects
    .filter(({ kind }) => kind === 'weld')
    .map(({ fields }): PlacedWeld => {
      const [a, b] = (anchors.has(String(fields.a)) ? [fields.b, fields.a] : [fields.a, fields.b]).map(String);
      const [underA, underB] = [a, b].map((id) => new Set(objectsUnder(scene, id)));
      return { strength: Number(fields.strength), a: underA, b: underB, anchor: anchors.get(b), touches: false };
    });
  const weldsOf = scene.objects.map((): PlacedWeld[] => []);
  for (const weld of welds) for (const object of [...weld.a, ...weld.b]) weldsOf[object].push(weld);

  const between: PlacedWelds['between'] = (a, b) =>
    weldsOf[a].findLast((weld) => (weld.a.has(a) && weld.b.has(b)) || (weld.a.has(b) && weld.b.has(a)));
  const centerOf = (object: number): Vec3 => boundsCenter(scene.objects[object].bounds);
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
