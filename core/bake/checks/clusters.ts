import { objectTree } from '../../structure/asset-trees.ts';
import { GROUND } from '../../structure/bonds.ts';
import { excerptScene, renumberParts } from '../../structure/excerpt.ts';
import { jointEntities, jointObjects } from '../../structure/joint-entities.ts';
import type { BakedScene, SceneEntity } from '../../structure/scene.ts';
import type { Structure } from '../../structure/structure.ts';
import { renumberedBond } from '../bond-rows.ts';
import { reachOf } from '../reach.ts';

/** Objects that touch or are bonded or jointed, and the scenery under them. At rest, nothing else bears on them. */
export interface Cluster {
  /** Indices into the whole scene, in rising order. */
  readonly objects: readonly number[];
  /** Those objects alone, in that order. Nothing in it goes off by itself. */
  readonly scene: BakedScene;
}

export function touching(scene: BakedScene, object: number): number[] {
  return objectTree(scene).overlapping(reachOf(scene, object));
}

function excerpt(
  structure: Structure,
  objects: readonly number[],
  bondRows: readonly number[],
  entities: readonly SceneEntity[],
): BakedScene {
  const { scene } = structure;
  const places = renumberParts(scene, objects);
  const renumber = (part: number): number => places.get(part)!;
  const bonds = bondRows.map((row) => renumberedBond(scene.outerBonds, row, renumber));
  const bedrock = objects.flatMap((object) => structure.partsOf(object)).filter((part) => structure.bedrock[part]);
  return excerptScene(scene, objects, bonds, { bedrock: Uint32Array.from(bedrock, renumber), entities });
}

/** For each object, the rows of its outer bonds and its joints, each with all the objects that it ties. */
function tiesOf({ scene, objectOf }: Structure): { bond?: number; joint?: SceneEntity; objects: number[] }[][] {
  const ties: ReturnType<typeof tiesOf> = scene.objects.map(() => []);
  const { a, b } = scene.outerBonds;
  const bonds = Array.from(a, (part, bond) => ({
    bond,
    objects: [part, b[bond]].flatMap((end) => (end === GROUND ? [] : objectOf[end])),
  }));
  const joints = jointEntities(scene).map((joint) => ({
    joint,
    objects: Object.values(jointObjects(scene, joint)).flat(),
  }));
  for (const tie of [...bonds, ...joints]) for (const object of tie.objects) ties[object].push(tie);
  return ties;
}

/** The clusters that hold any of these objects. */
export function* clustersAround(structure: Structure, starts: readonly number[]): Generator<Cluster> {
  if (starts.length === 0) return;
  const { scene } = structure;
  const ties = tiesOf(structure);
  const holders = new Map(scene.entities.map((entity) => [entity.id, entity]));
  const done = new Set<number>();
  for (const start of starts) {
    if (done.has(start)) continue;
    const [members, rows, entities] = [new Set([start]), new Set<number>(), new Set<SceneEntity>()];
    for (const object of members) {
      // A joint's end may be a group.
      for (
        let holder = holders.get(scene.objects[object].parent ?? '');
        holder;
        holder = holders.get(holder.parent ?? '')
      ) {
        if (holder.kind === 'group' || holder.kind === 'instance') entities.add(holder);
      }
      if (structure.assetOfObject(object).parts.count === 0) continue;
      done.add(object);
      for (const other of touching(scene, object)) members.add(other);
      for (const { bond, joint, objects } of ties[object]) {
        if (joint) entities.add(joint);
        else rows.add(bond!);
        for (const other of objects) members.add(other);
      }
    }
    const [objects, bondRows] = [members, rows].map((set) => [...set].sort((p, q) => p - q));
    yield { objects, scene: excerpt(structure, objects, bondRows, [...entities]) };
  }
}
