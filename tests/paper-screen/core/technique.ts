import { unapplyPose } from '../../../core/geometry/pose.ts';
import { InputError } from '../../../core/input-error.ts';
import type { Technique } from '../../../core/techniques/contract.ts';
import { ONLY_CHIPS } from '../../../core/techniques/form.ts';
import { paperData, Role, SCREEN, type PaperData, type PaperFields } from './kinds.ts';

export const paperTechnique: Technique<PaperFields, PaperData, keyof typeof Role> = {
  name: 'paper',
  title: 'Paper',
  kinds: [SCREEN],
  roles: Role,
  loadBaker: async () => (await import('./bake.ts')).bakePaper,
  data: paperData,
  behave: (host) => ({
    struck(part, blow) {
      const object = host.structure.objectOf[part];
      const tear = unapplyPose(host.poseOf(part), blow.point);
      host.shatter(part, blow);
      if (host.structure.isBroken(part))
        host.setEntry(object, Float32Array.of(...(host.entryOf(object) ?? []), ...tear));
    },
    crushedBy: () => true,
    acted: (object) => host.setEntry(object, undefined),
  }),
  form: () => ({
    remains: () => ONLY_CHIPS,
    shapeOf(_, entry) {
      if (entry && entry.length % 3 !== 0) throw new InputError('a tear is not a point.');
      return {};
    },
  }),
};
