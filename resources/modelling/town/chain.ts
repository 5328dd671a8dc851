import { tidy, type LevelObject, type Vec3 } from '../../../core/authoring.ts';

/** In the building's own space. `delay` is in seconds after its first charge. */
export type Charge = readonly [x: number, y: number, z: number, radius: number, delay: number];

export interface Link {
  /** The building's id. Its trigger sends that as a signal when its wreckage moves. */
  readonly id: string;
  readonly position: Vec3;
  readonly yaw: number;
  /** The signal that its charges wait for, and how long they wait after it. */
  readonly after: readonly [signal: string, seconds: number];
  readonly charges: readonly Charge[];
  readonly trigger: { readonly position: Vec3; readonly size: Vec3 };
}

/** The charges and the trigger that make one building a link of the chain reaction. */
export function linkObjects({ id, position, yaw, after: [signal, wait], charges, trigger }: Link): LevelObject[] {
  const parent = `${id}-link`;
  return [
    { id: parent, kind: 'group', parent: 'chain-reaction', position, ...(yaw && { rotation: [0, yaw, 0] }) },
    ...charges.map(([x, y, z, radius, delay], index) => ({
      id: `${id}-charge-${index + 1}`,
      kind: 'charge',
      parent,
      position: [x, y, z].map(tidy),
      radius,
      delay: tidy(wait + delay),
      signal,
    })),
    { id: `${id}-trigger`, kind: 'trigger', parent, ...trigger, signal: id },
  ];
}

/** Along the front, so that it leans into the street, and then along the back. */
export function underWalls(width: number, depth: number, count: number, radius: number, gap: number): Charge[] {
  return [1, -1].flatMap((side, row) =>
    Array.from({ length: count }, (_, at): Charge => [
      ((at + 0.5) / count - 0.5) * (width + 1),
      1,
      side * (depth / 2 - 0.9),
      radius,
      (row * (count + 1) + at) * gap,
    ]),
  );
}
