import {
  addObjects,
  boundsCenter,
  boundsSize,
  grow,
  moveObjects,
  overlaps,
  ownerOf,
  positionField,
  tidy,
  withDescendants,
  type Addition,
  type Bounds,
  type Level,
  type Problem,
} from '../../../../core/authoring.ts';
import { useBake } from '../../../state/bake.ts';
import { floorUnder } from '../../../tools/floor.ts';
import type { Fix } from '../fix.ts';

/** Metres that an anchor reaches into the object's foot, and out from it. */
const GRIP = 0.05;
/** Metres to sink into the floor, least first. What lands on an edge or a curve needs some, to have a face to stand on. */
const SINKINGS = [0, 0.02, 0.1];
/** Faces this near, in metres, count as touching. */
const TOUCH = 0.002;
/** A stack lands on one of its lowest pieces. Looking under more than these would hold the page up. */
const FEET = 24;

function anchor(level: Level, boxes: readonly Bounds[]): Addition {
  const drafts = boxes.map((box) => {
    const [x, , z] = boundsCenter(box);
    return { kind: 'anchor', ...positionField([x, box.min[1], z]), size: boundsSize(box).map(tidy) };
  });
  return addObjects(level, drafts);
}

function footOf({ min, max }: Bounds): Bounds {
  return grow({ min, max: [max[0], min[1], max[2]] }, GRIP);
}

/** The entry, and the floating ones that touch it in turn. They come down together, or the rest would be left in the air. */
function stackOf(problem: Problem): Problem[] {
  let others = useBake
    .getState()
    .problems.filter(({ code, object }) => code === 'floating' && object !== problem.object);
  const stack = [problem];
  for (const { places = [] } of stack) {
    const reach = places.map((place) => grow(place, TOUCH));
    const near = new Set(
      others.filter((other) => other.places?.some((place) => reach.some((each) => overlaps(each, place)))),
    );
    stack.push(...near);
    if (near.size > 0) others = others.filter((other) => !near.has(other));
  }
  return stack;
}

function drop(level: Level, entries: readonly Problem[], sinking: number): Addition | Level {
  const ids = [...new Set(entries.flatMap(({ object = '' }) => ownerOf(level, object)?.id ?? []))];
  const family = withDescendants(level, ids);
  const feet = entries
    .flatMap(({ places = [] }) => places)
    .sort((a, b) => a.min[1] - b.min[1])
    .slice(0, FEET);
  const fall = Math.min(...feet.map((foot) => foot.min[1] - (floorUnder(foot, family) ?? -Infinity)));
  return fall < Infinity ? { level: moveObjects(level, ids, [0, -fall - sinking, 0]), ids } : level;
}

export const fixFloating: Fix = (problem) => {
  const { code, places = [] } = problem;
  if (code !== 'floating') return [];
  return [
    ...SINKINGS.map((sinking) => ({
      title: 'Drop to floor',
      change: (level: Level) => drop(level, stackOf(problem), sinking),
    })),
    { title: 'Anchor', change: (level) => anchor(level, places.map(footOf)) },
    // Where its foot alone cannot carry the rest.
    { title: 'Anchor', change: (level) => anchor(level, places) },
  ];
};
