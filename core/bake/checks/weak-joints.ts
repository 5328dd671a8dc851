import { grow, unite } from '../../geometry/bounds.ts';
import { groupBy } from '../../group-by.ts';
import { objectTree } from '../../structure/asset-trees.ts';
import { TOUCH } from '../../structure/contacts.ts';
import { GRAVITY } from '../../structure/materials.ts';
import type { Structure } from '../../structure/structure.ts';
import { jointedBodies, type Body, type JointedBodies } from './jointed-bodies.ts';

const newtons = (force: number): string => `${Math.ceil(force).toLocaleString('en')} N`;

/** Judged by boxes. What it is jointed to does not count, as a door hangs inside the box of its frame. */
function restsOnSomething({ scene }: Structure, body: Body, joints: readonly JointedBodies[]): boolean {
  const { min, max } = body.map((object) => scene.objects[object].bounds).reduce(unite);
  if (scene.settings.groundPlane && min[1] <= TOUCH) return true;
  const own = new Set([
    ...body,
    ...joints.flatMap(({ objects, a, b }) => (a === body ? objects.b : b === body ? objects.a : [])),
  ]);
  const sole = grow({ min, max: [max[0], min[1], max[2]] }, TOUCH);
  return objectTree(scene)
    .overlapping(sole)
    .some((object) => !own.has(object) && scene.objects[object].bounds.min[1] < min[1] - TOUCH);
}

/** Joints that together cannot bear what hangs on them, however they share it. */
export function weakJoints(structure: Structure): { object: string; message: string; field: string }[] {
  const joints = jointedBodies(structure).filter(({ a, b }) => a !== b);
  const ends = joints.flatMap((joint) => [joint.a, joint.b].flatMap((body) => (body ? { body, joint } : [])));
  const hanging = new Map<Body, { weight: number; joints: Set<JointedBodies> }>();
  for (const [body, own] of groupBy(ends, (end) => end.body)) {
    const held = own.map(({ joint }) => joint);
    if (restsOnSomething(structure, body, held)) continue;
    const mass = body
      .flatMap((object) => structure.partsOf(object))
      .reduce((sum, part) => sum + structure.massOf(part), 0);
    hanging.set(body, { weight: GRAVITY * mass, joints: new Set(held) });
  }
  const holdersOf = (body: Body): Set<Body | undefined> =>
    new Set(Array.from(hanging.get(body)!.joints, ({ a, b }) => (a === body ? b : a)));

  // From the free end of each chain upwards, a body hands its weight to the only one that holds it.
  const lowest = new Set([...hanging.keys()].filter((body) => holdersOf(body).size === 1));
  for (const body of lowest) {
    const [holder] = holdersOf(body);
    if (!holder || !hanging.has(holder) || lowest.has(holder)) continue;
    const [own, above] = [hanging.get(body)!, hanging.get(holder)!];
    above.weight += own.weight;
    for (const joint of own.joints) above.joints.delete(joint);
    if (holdersOf(holder).size === 1) lowest.add(holder);
  }

  const found = new Map<string, string>();
  for (const { weight, joints: held } of hanging.values()) {
    const strength = [...held].reduce((sum, { joint }) => sum + (joint.fields.strength ?? Infinity), 0);
    if (strength >= weight) continue;
    const who = held.size > 1 ? `it is one of ${held.size} joints that together bear` : 'it bears';
    const message = `${who} ${newtons(strength)}, under a weight of ${newtons(weight)}, so it tears when Play starts. Raise its strength.`;
    for (const { joint } of held) found.set(joint.id, message);
  }
  return [...found].map(([object, message]) => ({ object, message, field: 'strength' }));
}
