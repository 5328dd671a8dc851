import { ZERO } from '../../geometry/vector.ts';
import { countTriangles } from '../../models/measure-model.ts';
import { transformModel } from '../../models/transform-model.ts';
import type { Baked, BakeRequest } from '../contract.ts';
import { packAsset } from '../pack-asset.ts';

export function bakeStatic({ model, stretch }: BakeRequest): Baked<null> {
  const scenery = transformModel(model!, { linear: stretch, offset: ZERO });
  const triangles = countTriangles(scenery);
  return { asset: packAsset([], [], { technique: 'static', materials: [], scenery, triangles, data: null }) };
}
