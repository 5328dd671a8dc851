import { ZERO } from '../../geometry/vector.ts';
import { countTriangles } from '../../models/measure-model.ts';
import { transformModel } from '../../models/transform-model.ts';
import { packBonds } from '../../structure/bonds.ts';
import { TOUCH } from '../../structure/contacts.ts';
import { packParts } from '../../structure/parts.ts';
import type { Baked, BakeRequest } from '../contract.ts';

export function bakeStatic({ model, stretch }: BakeRequest): Baked<null> {
  const scenery = transformModel(model!, { linear: stretch, offset: ZERO });
  return {
    asset: {
      technique: 'static',
      materials: [],
      ...packParts([], []),
      bonds: packBonds([]),
      solids: new Float64Array(0),
      reach: TOUCH,
      scenery,
      triangles: countTriangles(scenery),
      data: null,
    },
  };
}
