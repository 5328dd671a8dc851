import type { Bounds } from '../../../geometry/bounds.ts';
import type { Vec3 } from '../../../geometry/vector.ts';
import type { Body, Mover } from '../../../physics/body.ts';
import type { Island } from '../../state/islands.ts';
import { asIsland } from './bearings.ts';
import type { Jar } from './bursting.ts';

/** What the rules remember of one body. Plain data, so that a checkpoint can copy it. */
export interface Watch {
  /** Names its loads on what stands: an island's id, or a negative number. */
  readonly key: number;
  /** The tick at which its steady load is next read. */
  due: number;
  /** The change of velocity and of spin that physics has given it since then, or since a jolt, and in how many ticks. */
  readonly gained: number[];
  ticks: number;
  /** All that pressed and pulled on it at the last reading, in newtons; -1 for none yet. */
  force: number;
  /** From that reading: what holds it up and what it holds up, by key; and whether a game's body is among them. */
  supports: number[] | undefined;
  carries: number[];
  touchesGuest: boolean;
  /** Its contacts, and not its joints, carry it. */
  isBorne: boolean;
  /** Its parts, loads and tilt when its stress was last solved, and how near its limit it was. */
  solved: { parts: number; force: number; down: Vec3; point: Vec3; worst: number } | undefined;
  /** It bears its loads as it now lies. */
  isSound: boolean;
  /** Its last solve found an overload. */
  isStrained: boolean;
  /** Where it was when the last spell began, and how it moved in the spell before. */
  pose: number[] | undefined;
  drift: number[];
  /** Spells in a row in which it was in balance, and in which it was at least slow. */
  calm: number;
  slow: number;
  /** It has hit something in this spell. */
  wasJolted: boolean;
  /** Only for a prop. */
  jar: Jar | undefined;
  /** As physics was last told. */
  drag: number;
  /** Where it lay while others may have frozen on it. */
  restedAt: { state: number[]; bounds: Bounds } | undefined;
}

/** Keys for supports that are no body: standing parts, and the ground with its scenery and heaps. */
export const ON_PARTS = -1;
export const ON_GROUND = -2;

export class Watches {
  state = { all: new Map<Body, Watch>(), lastKey: ON_GROUND };

  of(moving: Island | Mover): Watch {
    let watch = this.state.all.get(moving.body);
    if (!watch) {
      watch = {
        key: asIsland(moving)?.id ?? this.newKey(),
        due: 0,
        gained: [0, 0, 0, 0, 0, 0],
        ticks: 0,
        force: -1,
        supports: undefined,
        carries: [],
        touchesGuest: false,
        isBorne: false,
        solved: undefined,
        isSound: false,
        isStrained: false,
        pose: undefined,
        drift: [],
        calm: 0,
        slow: 0,
        wasJolted: false,
        jar: undefined,
        drag: 0,
        restedAt: undefined,
      };
      this.state.all.set(moving.body, watch);
    }
    return watch;
  }

  newKey(): number {
    return --this.state.lastKey;
  }
}
