import { boundsOfPoints, unite, type Bounds } from '../../geometry/bounds.ts';
import { poseConvex } from '../../geometry/convex.ts';
import { GROUND } from '../../structure/bonds.ts';
import { jointEntities, jointObjects } from '../../structure/joint-entities.ts';
import { hullsOfPart, Trait } from '../../structure/parts.ts';
import type { Structure } from '../../structure/structure.ts';
import { unsupportedParts } from '../../structure/unsupported-parts.ts';
import type { Finding } from './check.ts';

/** A joint holds either end if its other end is held. Each object's joints are given once, for the first part that asks. */
function hangingOn(structure: Structure): (part: number) => number[] {
  const { scene, objectOf, traits } = structure;
  const hung = new Map<number, number[][]>();
  const isFirm = (object: number): boolean =>
    structure.assetOfObject(object).parts.count === 0 || Boolean(traits[scene.objects[object].firstPart] & Trait.prop);
  const hang = (objects: number[], holders: number[]): void => {
    // Whether a prop holds what is tied to it shows only in Play.
    for (const holder of holders.length === 0 || holders.some(isFirm) ? [GROUND] : holders) {
      if (!hung.get(holder)?.push(objects)) hung.set(holder, [objects]);
    }
  };
  for (const joint of jointEntities(scene)) {
    const { a, b } = jointObjects(scene, joint);
    hang(a, b);
    if (!a.some(isFirm)) hang(b, a);
  }
  return (part) => {
    const holder = part === GROUND ? GROUND : objectOf[part];
    const objects = hung.get(holder) ?? [];
    hung.delete(holder);
    return objects.flat().flatMap((object) => structure.partsOf(object));
  };
}

/** A box around each run of bonded parts among these, which are of one object. */
function placesOf(structure: Structure, parts: readonly number[]): Bounds[] {
  const { pose } = structure.scene.objects[structure.objectOf[parts[0]]];
  const left = new Set(parts);
  return parts.flatMap((first) => {
    const run = left.delete(first) ? [first] : [];
    for (const part of run) {
      for (const bond of structure.bondsOf(part)) {
        if (left.delete(structure.across(bond, part))) run.push(structure.across(bond, part));
      }
    }
    const hulls = run.flatMap((part) => hullsOfPart(structure.assetOf(part), structure.rowOf(part)));
    return hulls.length > 0 ? hulls.map((hull) => boundsOfPoints(poseConvex(hull, pose).vertices)).reduce(unite) : [];
  });
}

export function floating(structure: Structure): Finding[] {
  return [...structure.groupByObject(unsupportedParts(structure, hangingOn(structure)))].map(([object, unheld]) => {
    const { count } = structure.assetOfObject(object).parts;
    const what = unheld.length === count ? 'it' : `${unheld.length} of its ${count} parts`;
    const fate = unheld.length === count ? 'it is loose' : 'that much is loose';
    return {
      object: structure.scene.objects[object].id,
      message: `nothing holds ${what} up, so ${fate} when Play starts, and falls if it can. Lower it, weld it or anchor it.`,
      places: placesOf(structure, unheld),
    };
  });
}
