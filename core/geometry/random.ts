import { scale, type Vec3 } from './vector.ts';

function scramble(bits: number): number {
  bits = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad);
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  return (bits ^ (bits >>> 15)) >>> 0;
}

/** One seed from several whole numbers; their order matters. */
export function mixSeed(...values: number[]): number {
  let seed = 0;
  for (let i = 0; i < values.length; i++) seed = scramble((seed + 0x9e3779b9) ^ scramble(values[i] | 0));
  return seed;
}

/** A seeded stream (SplitMix32) that is the same in every engine. */
export class Random {
  /** All there is to save and restore. */
  state: number;

  constructor(seed: number) {
    this.state = seed | 0;
  }

  /** In [0, 1). */
  next(): number {
    this.state = (this.state + 0x9e3779b9) | 0;
    return scramble(this.state) / 0x1_0000_0000;
  }

  between(low: number, high: number): number {
    return low + (high - low) * this.next();
  }

  /** Both ends included. */
  integer(low: number, high: number): number {
    return low + Math.floor((high - low + 1) * this.next());
  }

  /** Uniform over the unit sphere. */
  direction(): Vec3 {
    for (;;) {
      const x = this.between(-1, 1);
      const y = this.between(-1, 1);
      const z = this.between(-1, 1);
      const squared = x * x + y * y + z * z;
      if (squared > 1e-4 && squared <= 1) return scale([x, y, z], 1 / Math.sqrt(squared));
    }
  }
}
