import { boundsCenter, overlaps, packBounds, type Bounds } from '../geometry/bounds.ts';
import { BoxTree } from '../geometry/box-tree.ts';
import type { Problem } from '../level/level.ts';
import { quote } from '../level/spelling.ts';
import { LIMITS } from '../limits.ts';
import type { BakedScene } from '../structure/scene.ts';
import { reachOf } from './reach.ts';

const MOST_NAMED = 3;

const figure = (count: number): string => count.toLocaleString('en');
const tooManyPlaces = (most: number): string => `objects touch in more than ${figure(most)} places`;

/** Objects that lie inside each other, whose bonds would grow with the square of their number. */
export class PileUp extends Error {
  readonly problem: Problem;

  constructor(object: string, message: string) {
    super(message);
    this.problem = { severity: 'error', code: 'over-limit', message, object };
  }
}

function holdsMiddleOf(outer: Bounds, inner: Bounds): boolean {
  const middle = boundsCenter(inner);
  return overlaps(outer, { min: middle, max: middle });
}

/** Which objects are near enough to touch. Throws `PileUp` for a level in which too many are. */
export class Neighbours {
  /** For each object, those after it, in order. */
  readonly later: Uint32Array[] = [];
  readonly #scene: BakedScene;
  /** The most objects that are in one place: each has the first one's middle in its box, and the other way round. */
  #pile: number[] = [0];

  constructor(scene: BakedScene) {
    this.#scene = scene;
    const boxes = scene.objects.map((_, object) => reachOf(scene, object));
    const tree = new BoxTree(packBounds(boxes));
    let pairs = 0;
    for (const [object, box] of boxes.entries()) {
      const near = new Uint32Array(tree.overlapping(box).filter((other) => other > object)).sort();
      this.later.push(near);
      if (near.length >= this.#pile.length) {
        const piled = near.filter((other) => holdsMiddleOf(box, boxes[other]) && holdsMiddleOf(boxes[other], box));
        if (piled.length >= this.#pile.length) this.#pile = [object, ...piled];
      }
      if ((pairs += near.length) > LIMITS.outerBonds) this.#refuse(tooManyPlaces(LIMITS.outerBonds), object);
    }
    if (this.#pile.length > LIMITS.objectsInOnePlace)
      this.#refuse(`more than ${LIMITS.objectsInOnePlace} objects are in one place`, 0);
  }

  /** Call it as the bonds of each object are made, with the count so far. */
  checkBonds(count: number, object: number): void {
    const { base, perPart } = LIMITS.outerBondsByParts;
    const most = Math.min(base + perPart * this.#scene.partCount, LIMITS.outerBonds);
    if (count > most) this.#refuse(tooManyPlaces(most), object, ' for a level of this size');
  }

  #refuse(cause: string, object: number, scope = ''): never {
    const { objects } = this.#scene;
    const [first, ...rest] = this.#pile.length > 1 ? this.#pile : [object, ...this.later[object]];
    const named = rest.slice(0, MOST_NAMED).map((other) => quote(objects[other].id));
    const others = named.join(', ') + (rest.length > MOST_NAMED ? ` and ${figure(rest.length - MOST_NAMED)} more` : '');
    throw new PileUp(
      objects[first].id,
      `${cause}, which is the limit${scope}. It overlaps ${others}. Look for copies that were never moved apart.`,
    );
  }
}
