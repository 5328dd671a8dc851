import { boundsAround, boundsSize, overlaps, type Bounds } from '../../geometry/bounds.ts';
import { add, addScaled, length, type Vec3 } from '../../geometry/vector.ts';
import { objectTree } from '../../structure/asset-trees.ts';
import { STANDING } from '../../structure/holders.ts';
import type { Queries } from '../state/queries.ts';

/** Below a window's sill and above a step, in metres. */
const KNEE_HEIGHT = 0.5;
/** Of the search for room, in metres. */
const FINEST_STEP = 0.1;
const FARTHEST = 200;

const compass = (count: number): Vec3[] =>
  Array.from({ length: count }, (_, i) => [
    Math.cos((2 * Math.PI * i) / count),
    0,
    Math.sin((2 * Math.PI * i) / count),
  ]);
/** Close enough together to find a door 10 m away. */
const SIGHT_LINES = compass(90);
const WAYS_OUT = compass(16);

/** Places round these feet, nearest first. A way up counts as twice as long. */
export function* placesAround(feet: Vec3): Generator<{ place: Vec3; reach: number }> {
  for (let reach = FINEST_STEP; reach < FARTHEST; reach += Math.max(FINEST_STEP, reach / 8)) {
    const above = add(feet, [0, reach / 2, 0]);
    for (const way of WAYS_OUT) yield { place: addScaled(feet, way, reach), reach };
    yield { place: above, reach };
    for (const way of WAYS_OUT) yield { place: addScaled(above, way, reach), reach };
  }
}

/** Notices when a repair closes a hollow object round someone. */
export class Enclosures {
  readonly #queries: Queries;
  /** Of each object whose box they were in: how many parts stood, and which did not. */
  #known = new Map<number, { standing: number; lost: Set<number> }>();

  constructor(queries: Queries) {
    this.#queries = queries;
  }

  /** Where parts have come back round these feet since the last call, gives the test of whether a place is walled in. */
  update(feet: Vec3): ((place: Vec3) => boolean) | undefined {
    const { structure } = this.#queries;
    const before = this.#known;
    let isWalledIn: ((place: Vec3) => boolean) | undefined;
    this.#known = new Map();
    for (const object of objectTree(structure.scene).overlapping(boundsAround(kneeAt(feet), 0))) {
      const [was, standing] = [before.get(object), structure.standingCounts[object]];
      if (was?.standing === standing) {
        this.#known.set(object, was);
        continue;
      }
      const lost = new Set(structure.partsOf(object).filter((part) => structure.holders[part] !== STANDING));
      this.#known.set(object, { standing, lost });
      if (!was || standing < was.standing) continue;
      const { bounds } = structure.scene.objects[object];
      // Someone who was shut in before, as in a courtyard, is where they want to be.
      const wayWasOpen = (part: number): boolean => was.standing === 0 || was.lost.has(part);
      if (this.#wallsAround(feet, bounds)?.some(wayWasOpen) ?? true)
        isWalledIn = (place) => !!this.#wallsAround(place, bounds);
    }
    return isWalledIn;
  }

  /** The part that is met in each direction, or nothing where one of them leads out of the box. */
  #wallsAround(feet: Vec3, box: Bounds): number[] | undefined {
    const holds = (point: Vec3): boolean => overlaps(box, boundsAround(point, FINEST_STEP));
    const knee = kneeAt(feet);
    const parts: number[] = [];
    for (const direction of SIGHT_LINES) {
      const hit = holds(knee) && this.#queries.raycast(knee, direction, length(boundsSize(box)));
      if (!hit || !holds(addScaled(knee, direction, hit.distance))) return undefined;
      parts.push(hit.part);
    }
    return parts;
  }
}

function kneeAt(feet: Vec3): Vec3 {
  return add(feet, [0, KNEE_HEIGHT, 0]);
}
