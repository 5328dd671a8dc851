import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';
import { memoize } from '../../memoize.ts';
import type { Asset } from '../../structure/asset.ts';
import { GROUND } from '../../structure/bonds.ts';
import { LOOK_KEY_MARK, type BakedScene } from '../../structure/scene.ts';
import type { Structure } from '../../structure/structure.ts';

/** Equal for scenes that are the same in all but ids, tags, images and settings. A client and its server must agree on it. */
export const sceneFingerprint = memoize((scene: BakedScene): Uint8Array => {
  const placed = scene.objects.map(({ asset, pose, unbreakable, toughness }) => [
    scene.assetKeys[asset].split(LOOK_KEY_MARK)[0],
    pose.position,
    pose.rotation,
    unbreakable,
    toughness,
  ]);
  const bonded = [scene.outerBonds.a, scene.outerBonds.b, scene.bedrock].map((parts) => parts.join());
  return sha256(JSON.stringify([placed, bonded])).slice(0, 16);
});

/** To a tenth of a millimetre, so that rounding in another release's bake voids nothing. */
const coarsely = (value: number): number => Math.round(value * 1e4 + 0.123);
const digest = (value: unknown): string => bytesToHex(sha256(JSON.stringify(value)).slice(0, 6));

const assetSignature = memoize(({ technique, parts, bonds }: Asset) =>
  digest([technique, parts.bounds.map(coarsely).join(), bonds.a.join(), bonds.b.join()]),
);

/** For each object, a digest of its parts, its place and its bonds. Looks, strengths and the level's order do not count. */
export const objectSignatures = memoize((structure: Structure): string[] => {
  const { objects, assets, outerBonds } = structure.scene;
  const name = (part: number): string =>
    part === GROUND ? '' : `${structure.rowOf(part)} ${objects[structure.objectOf[part]].id}`;
  const bonds = objects.map((): string[] => []);
  outerBonds.a.forEach((a, row) => {
    const b = outerBonds.b[row];
    bonds[structure.objectOf[a]].push(`${structure.rowOf(a)} ${name(b)}`);
    if (b !== GROUND) bonds[structure.objectOf[b]].push(`${structure.rowOf(b)} ${name(a)}`);
  });
  return objects.map(({ asset, pose }, object) =>
    digest([assetSignature(assets[asset]), [...pose.position, ...pose.rotation].map(coarsely), bonds[object].sort()]),
  );
});
