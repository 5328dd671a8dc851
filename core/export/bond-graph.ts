import { movePatch, patchAt } from '../geometry/patch.ts';
import { applyPose, IDENTITY_POSE, type Pose } from '../geometry/pose.ts';
import { vectorAt } from '../geometry/vector.ts';
import { BondKind, GROUND, type Bonds } from '../structure/bonds.ts';
import { Trait } from '../structure/parts.ts';
import type { BakedScene, SceneObject } from '../structure/scene.ts';
import { roleName } from '../techniques/list.ts';

const KIND_NAMES = Object.keys(BondKind);
/** Those that the file names otherwise than the code does. */
const TRAIT_NAMES: Record<string, string> = { prop: 'loose' };

/** Only letters, digits, `_` and `-` come through every engine's importer unchanged; the number makes it unique. */
export function pieceName({ assets }: BakedScene, object: SceneObject, part: number): string {
  const role = roleName(assets[object.asset], part);
  return `${object.id.replace(/[^\w-]/g, '_').slice(0, 40)}_${role}_${object.firstPart + part}`;
}

function bondRows(bonds: Bonds, firstPart: number, pose: Pose): object[] {
  return Array.from({ length: bonds.count }, (_, bond) => ({
    a: firstPart + bonds.a[bond],
    b: bonds.b[bond] === GROUND ? GROUND : firstPart + bonds.b[bond],
    kind: KIND_NAMES[bonds.kinds[bond]],
    strength: bonds.strengths[bond],
    ...movePatch(patchAt(bonds, bond), pose),
  }));
}

/** Every part and bond in world space, as JSON with one a line. */
export function bondGraphJson(scene: BakedScene): string {
  const bedrock = new Set(scene.bedrock);
  const materials = new Map<string, number>();
  const materialIndex = (json: string): number => materials.get(json) ?? materials.set(json, materials.size).size - 1;
  const parts = scene.objects.flatMap((object) => {
    const { parts: rows, materials: own } = scene.assets[object.asset];
    const indices = own.map((material) => materialIndex(JSON.stringify(material)));
    return Array.from({ length: rows.count }, (_, part) => {
      const fixed = bedrock.has(object.firstPart + part);
      return {
        node: pieceName(scene, object, part),
        object: object.id,
        role: roleName(scene.assets[object.asset], part),
        material: indices[rows.materials[part]],
        mass: rows.masses[part],
        volume: rows.volumes[part],
        centroid: applyPose(object.pose, vectorAt(rows.centroids, part)),
        // JSON writes Infinity as null.
        strength: fixed || object.unbreakable ? null : rows.strengths[part] * object.toughness,
        bedrock: fixed,
        traits: Object.entries(Trait).flatMap(([name, bit]) =>
          rows.traits[part] & bit ? (TRAIT_NAMES[name] ?? name) : [],
        ),
      };
    });
  });
  const bonds = scene.objects
    .flatMap(({ asset, firstPart, pose }) => bondRows(scene.assets[asset].bonds, firstPart, pose))
    .concat(bondRows(scene.outerBonds, 0, IDENTITY_POSE));
  const list = (name: string, rows: string[]): string => `"${name}": [\n${rows.join(',\n')}\n]`;
  const json = (row: object): string => JSON.stringify(row);
  const lists = [
    list('materials', [...materials.keys()]),
    list('parts', parts.map(json)),
    list('bonds', bonds.map(json)),
  ];
  return `{\n"version": 1,\n${lists.join(',\n')}\n}\n`;
}
