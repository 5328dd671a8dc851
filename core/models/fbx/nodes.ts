import { composeAffines, IDENTITY_AFFINE, type Affine } from '../../geometry/affine.ts';
import type { SourceMesh } from '../conventions.ts';
import type { ModelMesh } from '../model.ts';
import { damaged, MAX_NODE_DEPTH } from '../refusals.ts';
import type { FbxObjects } from './objects.ts';
import { nameOf, type FbxRecord } from './record.ts';
import { geometricTransform, nodeFrame, type NodeFrame } from './transforms.ts';

type Group = Pick<ModelMesh, 'path' | 'properties'> & Pick<SourceMesh, 'unseen'>;

export interface PlacedGeometry extends Group {
  readonly node: FbxRecord;
  readonly geometry: FbxRecord;
  readonly affine: Affine;
}

/** The first child of such a node is the finest, and the others stand in for it at a distance. */
function isLodGroup(node: FbxRecord, objects: FbxObjects): boolean {
  return [node, ...objects.under(node, 'NodeAttribute')].some((record) => record.values[2] === 'LodGroup');
}

export function placeGeometries(objects: FbxObjects): PlacedGeometry[] {
  const placed: PlacedGeometry[] = [];
  const seen = new Set<FbxRecord>();
  const inHiddenLayers = new Set(
    objects
      .ofClass('CollectionExclusive')
      .filter((layer) => objects.propertiesOf(layer).number('Show') === 0)
      .flatMap((layer) => objects.under(layer, 'Model')),
  );
  const visit = (parent: FbxRecord, parentFrame: NodeFrame, group: Group): void => {
    if (group.path.length >= MAX_NODE_DEPTH) throw damaged(`its nodes lie more than ${MAX_NODE_DEPTH} deep`);
    const hasLevels = isLodGroup(parent, objects);
    for (const [rank, node] of objects.under(parent, 'Model').entries()) {
      if (seen.has(node)) continue;
      seen.add(node);
      const properties = objects.propertiesOf(node);
      const frame = nodeFrame(properties, parentFrame);
      const path = [...group.path, nameOf(node)];
      const affine = composeAffines(frame.affine, geometricTransform(properties));
      const added = { ...group.properties, ...properties.userDefined() };

      const escapes = group.unseen === 'hidden' && properties.number('Visibility Inheritance') === 0;
      const isHidden =
        properties.number('Visibility') === 0 || properties.number('Show') === 0 || inHiddenLayers.has(node);
      // A group of levels shows one child at a time, by hiding the others.
      const own = hasLevels ? rank > 0 && 'detail' : isHidden && 'hidden';
      const unseen = own || (escapes ? undefined : group.unseen);

      const geometries = objects.under(node, 'Geometry');
      for (const geometry of geometries) placed.push({ node, geometry, affine, path, properties: added, unseen });
      visit(node, frame, { path, properties: geometries.length > 0 ? {} : added, unseen });
    }
  };
  visit(objects.root, { affine: IDENTITY_AFFINE, ownScale: [1, 1, 1] }, { path: [], properties: {} });
  return placed;
}
