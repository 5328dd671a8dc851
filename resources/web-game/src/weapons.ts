import type { SceneObject } from 'spall';
import { Vector3, type Ray } from 'three';
import type { Grenades } from './grenades.ts';
import type { Session } from './session.ts';

export interface Aim {
  readonly world: Session['world'];
  readonly ray: Ray;
  readonly target: Promise<SceneObject | undefined>;
  readonly grenades: Grenades;
}

export interface Weapon {
  readonly title: string;
  /** Between rounds, in seconds, while the trigger is held. */
  readonly interval: number;
  /** It aims at the place where a damaged object stood, too. */
  readonly mends?: boolean;
  fire(aim: Aim): void | Promise<void>;
}

export const WEAPONS: readonly Weapon[] = [
  {
    title: 'Rifle',
    interval: 0.1,
    fire: ({ world, ray }) =>
      world.act({ type: 'shot', from: ray.origin.toArray(), toward: ray.at(1, new Vector3()).toArray() }),
  },
  { title: 'Grenade', interval: 0.7, fire: ({ grenades, ray }) => grenades.throw(ray) },
  {
    title: 'Repair',
    interval: 0.5,
    mends: true,
    fire: async ({ world, target }) => {
      const object = (await target)?.id;
      if (object) await world.act({ type: 'repair', object });
    },
  },
];
