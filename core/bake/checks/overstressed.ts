import { GROUND } from '../../structure/bonds.ts';
import { TOUCH } from '../../structure/contacts.ts';
import { jointEntities, jointObjects } from '../../structure/joint-entities.ts';
import { Trait } from '../../structure/parts.ts';
import { STRESS_MODES } from '../../structure/stress/assembly-solver.ts';
import { StressSurvey, type StressRows } from '../../structure/stress/survey.ts';
import type { Structure } from '../../structure/structure.ts';
import { unsupportedParts } from '../../structure/unsupported-parts.ts';
import type { Loss } from '../bake-cache.ts';
import type { CheckOptions, Finding } from './check.ts';
import { clustersAround, touching } from './clusters.ts';
import { lossesAtRest } from './trial-run.ts';

const ADVICE = 'Add a support, or use a stronger material.';

/** For each object with a bond past its limit, the worst one. */
function worstBonds(structure: Structure, failing: readonly number[], { shares }: StressRows): Map<number, number> {
  const worst = new Map<number, number>();
  for (const bond of failing.toSorted((p, q) => shares[p] - shares[q])) {
    for (const part of [structure.bondA[bond], structure.bondB[bond]]) {
      if (part !== GROUND) worst.set(structure.objectOf[part], bond);
    }
  }
  return worst;
}

/** The survey knows only what is bonded, and not what lies or hangs on it. */
function bearersOfPropsAndJoints({ scene, traits }: Structure): number[] {
  const has = (object: number, trait: number): boolean => {
    const { asset, firstPart } = scene.objects[object];
    return traits.subarray(firstPart, firstPart + scene.assets[asset].parts.count).some((each) => each & trait);
  };
  const underProps = scene.objects.flatMap(({ bounds, firstPart }, object) =>
    bounds.min[1] > TOUCH && traits[firstPart] & Trait.prop ? touching(scene, object) : [],
  );
  const jointed = jointEntities(scene).flatMap((joint) => Object.values(jointObjects(scene, joint)).flat());
  return [...underProps, ...jointed].filter((object) => has(object, Trait.stressed) && !has(object, Trait.prop));
}

function fateOf({ standing }: Loss): string {
  return `${standing > 0 ? 'part of it' : 'it'} breaks away when Play starts.`;
}

/** The part at the other end of a bond of the object, unless that is its own too. */
function partAcross(structure: Structure, object: number, bond: number): number | undefined {
  return [structure.bondA[bond], structure.bondB[bond]].find(
    (part) => part === GROUND || structure.objectOf[part] !== object,
  );
}

/** One failure is one entry. What only comes down with it has none, and nor has the stronger side of the bond that gave. */
function isCulprit(
  structure: Structure,
  object: number,
  bond: number | undefined,
  lost: ReadonlyMap<number, Loss>,
): boolean {
  if (bond === undefined) return false;
  const across = partAcross(structure, object, bond);
  const other = across === undefined || across === GROUND ? undefined : lost.get(structure.objectOf[across]);
  if (!other) return true;
  const [own, theirs] = [structure.across(bond, across!), across!].map((part) => structure.materialOf(part).tension);
  return (own - theirs || lost.get(object)!.standing - other.standing || object - structure.objectOf[across!]) < 0;
}

function describe(structure: Structure, object: number, bond: number, bonds: StressRows, loss: Loss): Finding {
  const across = partAcross(structure, object, bond);
  const other =
    across === undefined || across === GROUND ? undefined : structure.scene.objects[structure.objectOf[across]].id;
  const where =
    across === undefined ? '' : ` where it meets ${other === undefined ? 'the ground' : JSON.stringify(other)}`;
  const percent = Math.ceil(100 * bonds.shares[bond]);
  // A joint with no mortar has next to no limit, so its share would be a meaningless figure.
  const reach = percent < 100_000 ? `reaches ${percent} % of its limit` : 'is far past its limit';
  const load = `${STRESS_MODES[bonds.modes[bond]]} ${reach}${where}`;
  return { object: loss.object, ...(other && { other }), message: `${load}, and ${fateOf(loss)} ${ADVICE}` };
}

/**
 * A bond past its limit often cracks, sheds its load, and leaves everything standing. So the survey only tells where to
 * look, and that place is then played: an object is named if it does lose parts.
 */
export async function overstressed(structure: Structure, options: CheckOptions): Promise<Finding[]> {
  if (!structure.traits.some((traits) => traits & Trait.stressed)) return [];
  const { bonds, failing } = new StressSurvey(structure).read();
  const worst = worstBonds(structure, failing, bonds);
  const findings: Finding[] = [];
  let floating: ReadonlyMap<number, unknown> | undefined;
  for (const { objects, scene } of clustersAround(structure, [
    ...worst.keys(),
    ...bearersOfPropsAndJoints(structure),
  ])) {
    floating ??= structure.groupByObject(unsupportedParts(structure));
    // What floats falls too, and has an entry of its own.
    const losses = await lossesAtRest(scene, !objects.some((object) => floating!.has(object)), options);
    const indices = new Map(scene.objects.map(({ id }, row) => [id, objects[row]]));
    const lost = new Map(losses.map((loss) => [indices.get(loss.object)!, loss]));
    const culprits = [...lost].flatMap(([object, loss]) =>
      isCulprit(structure, object, worst.get(object), lost) ? loss : [],
    );
    for (const loss of culprits) {
      const object = indices.get(loss.object)!;
      findings.push(describe(structure, object, worst.get(object)!, bonds, loss));
    }
    if (culprits.length > 0 || losses.length === 0) continue;
    findings.push({ object: losses[0].object, message: `the load is too much, and ${fateOf(losses[0])} ${ADVICE}` });
  }
  return findings;
}
