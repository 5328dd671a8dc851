import assert from 'node:assert/strict';
import { BufferAttribute, BufferGeometry } from 'three';
import { MeshBVH, SAH } from 'three-mesh-bvh';
import { bakeAsset } from '../../core/authoring.ts';
import { IDENTITY_MATRIX } from '../../core/geometry/affine.ts';
import { joinMeshes } from '../../core/geometry/mesh/mesh.ts';
import { fitModel } from '../../core/models/fit-model.ts';
import { importModel } from '../../core/models/import-model.ts';
import { BUILT_IN_MATERIALS } from '../../core/structure/materials.ts';
import { graphModelFields } from '../../core/techniques/graph/kinds.ts';
import { caseFiles } from './levels.ts';
import { benchmark, interleave, sum, timed, timedAsync } from './measure.ts';

/** What this row reads for Spall 0.1.0. */
const FIRST_RELEASE = 44;

export const apartmentBake = benchmark(
  {
    name: 'apartment-bake',
    work: 'An apartment block of 41,780 triangles, as a graph model of 300 shards',
    peer: 'a three-mesh-bvh tree of it',
    atMost: FIRST_RELEASE / 4,
  },
  async () => {
    const { model } = await importModel('../models/buildings/apartment-block/Building1_Large.glb', caseFiles);
    const order = {
      technique: 'graph',
      kind: 'model',
      fields: graphModelFields.parse({}),
      stretch: IDENTITY_MATRIX,
      seed: 1,
      attachments: [],
      materials: BUILT_IN_MATERIALS,
      model: fitModel(model, { pivot: 'base', up: 'y' }),
    };
    const { positions, indices } = joinMeshes(order.model.meshes);
    const buildTree = () => {
      const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3));
      return new MeshBVH(geometry.setIndex(new BufferAttribute(indices.slice(), 1)), { strategy: SAH });
    };
    return interleave(3, {
      async spall() {
        const [{ asset }, time] = await timedAsync(() => bakeAsset(order, async () => {}));
        assert.equal(asset.parts.count, 300);
        // Its box holds 102 m³.
        assert(sum([...asset.parts.volumes]) > 70 && sum([...asset.parts.volumes]) < 90);
        return time;
      },
      peer: () => timed(buildTree, (tree) => assert.equal(tree.geometry.index!.count, indices.length), 3),
    });
  },
);
