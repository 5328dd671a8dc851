// A demolished building's entry in the damage record is 1 until a repair begins and 0 after, and then a 1 for each
// chunk that the demolition consumed: those have no fallen piece.

export function isRazed(entry: Float32Array | undefined): boolean {
  return entry?.[0] === 1;
}

export function isConsumed(entry: Float32Array | undefined, row: number): boolean {
  return entry?.[1 + row] === 1;
}

/** Undefined where there is nothing to record. */
export function damageEntry(razed: boolean, consumed: readonly boolean[]): Float32Array | undefined {
  return razed || consumed.includes(true) ? Float32Array.from([razed, ...consumed], Number) : undefined;
}
