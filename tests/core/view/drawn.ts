import { bakeLevel } from '../../../core/bake/bake-level.ts';
import { parseLevel } from '../../../core/level/level-file.ts';
import { resolveLevel } from '../../../core/level/resolve-level.ts';

const files = { stat: async () => undefined, read: async () => new Uint8Array(), list: async () => [] };

export async function bake(objects, fields = {}) {
  const level = parseLevel(JSON.stringify({ spall: 1, ...fields, objects }), 'test.spall');
  return (await bakeLevel(resolveLevel(level), { files })).scene;
}

/** `holders` maps parts to holders. */
export function frame({ holders = {}, wear = 0, islandPoses = [], rubblePoses = [], balls = [], ...rest } = {}) {
  return {
    tick: 0,
    seconds: 0,
    reset: false,
    parts: Uint32Array.from(Object.keys(holders), Number),
    holders: Int32Array.from(Object.values(holders)),
    wear: Float32Array.from(Object.keys(holders), () => wear),
    islandPoses: Float64Array.from(islandPoses),
    rubblePoses: Float64Array.from(rubblePoses),
    balls: Float64Array.from(balls),
    heaps: new Float64Array(0),
    spills: new Float64Array(0),
    sweptParts: [],
    removedRubble: [],
    addedRubble: [],
    puffs: [],
    marks: [],
    erasedMarks: [],
    records: [],
    events: [],
    impacts: [],
    landings: [],
    strains: [],
    ...rest,
  };
}

export function drawCalls(root) {
  const meshes = [];
  root.traverseVisible((child) => (child.isMesh || child.isLine) && meshes.push(child));
  return meshes;
}
