import type { Frame } from './frame.ts';

/** A frame in which only these entries of the damage record change, for previews that have no world. */
export function stillFrame(records: Frame['records']): Frame {
  return {
    tick: 0,
    seconds: 0,
    reset: false,
    parts: new Uint32Array(0),
    holders: new Int32Array(0),
    wear: new Float32Array(0),
    islandPoses: new Float64Array(0),
    removedRubble: [],
    addedRubble: [],
    rubblePoses: new Float64Array(0),
    sweptParts: [],
    spills: new Float64Array(0),
    balls: new Float64Array(0),
    heaps: new Float64Array(0),
    puffs: [],
    changed: [],
    marks: [],
    erasedMarks: [],
    records,
    events: [],
    landings: [],
    strains: [],
    impacts: [],
    bodyHits: [],
  };
}
