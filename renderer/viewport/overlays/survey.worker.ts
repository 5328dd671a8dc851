import { expose } from 'comlink';
import { StressSurvey, Structure, unsupportedParts, type BakedScene } from '../../../core/authoring.ts';
import { withKnownAssets, type SceneDelivery } from '../../workers/asset-delivery.ts';

/** As a running world's `Structure` has them. */
export interface Damage {
  readonly holders: Int32Array;
  readonly cut: Uint8Array;
}

let scene: BakedScene | undefined;
let structure: Structure;
let survey: StressSurvey | undefined;

const api = {
  load(delivery: SceneDelivery): void {
    scene = withKnownAssets(delivery, scene);
    structure = new Structure(scene);
    survey = undefined;
  },

  read(withStress: boolean, damage?: Damage) {
    damage?.holders.forEach((holder, part) => structure.setHolder(part, holder));
    damage?.cut.forEach((cut, bond) => structure.setCut(bond, cut === 1));
    const map = withStress ? (survey ??= new StressSurvey(structure)).read() : undefined;
    return { unsupported: unsupportedParts(structure), stress: map?.parts, failing: map?.failing.length ?? 0 };
  },
};

export type SurveyApi = typeof api;
expose(api);
