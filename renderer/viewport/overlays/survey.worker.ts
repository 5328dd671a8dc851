import { expose } from 'comlink';
import {
  BondKind,
  StressSurvey,
  Structure,
  unsupportedParts,
  type BakedScene,
  type StressRows,
} from '../../../core/authoring.ts';
import { withKnownAssets, type SceneDelivery } from '../../workers/asset-delivery.ts';

/** As a running world has them. */
interface Damage {
  readonly holders: Int32Array;
  readonly cut: Uint8Array;
  /** What wreckage, props, joints and pushes put on the parts that stand. */
  readonly loads: Parameters<StressSurvey['read']>[0];
}

let scene: BakedScene | undefined;
let structure: Structure;
let survey: StressSurvey | undefined;

/** Tiles carry nothing but hide what does, so each shows the worst of the parts behind it. */
function throughCladding(parts: StressRows): StressRows {
  const { shares, stresses, modes } = structuredClone(parts);
  structure.bondKinds.forEach((kind, bond) => {
    const [tile, behind] = [structure.bondA[bond], structure.bondB[bond]];
    if (kind !== BondKind.cladding || !(shares[behind] > shares[tile])) return;
    for (const column of [shares, stresses, modes]) column[tile] = column[behind];
  });
  return { shares, stresses, modes };
}

const api = {
  load(delivery: SceneDelivery): void {
    scene = withKnownAssets(delivery, scene);
    structure = new Structure(scene);
    survey = undefined;
  },

  read(withStress: boolean, damage?: Damage) {
    damage?.holders.forEach((holder, part) => structure.setHolder(part, holder));
    damage?.cut.forEach((cut, bond) => structure.setCut(bond, cut === 1));
    const map = withStress ? (survey ??= new StressSurvey(structure)).read(damage?.loads) : undefined;
    const failing = map?.failing.map((bond) => structure.patchOf(bond).centroid) ?? [];
    return { unsupported: unsupportedParts(structure), stress: map && throughCladding(map.parts), failing };
  },
};

export type SurveyApi = typeof api;
expose(api);
