import type { Piece } from '../../geometry/mesh/cut-mesh.ts';
import { polygonArea } from '../../geometry/mesh/flat-polygon.ts';
import type { ModelMaterial, ModelMesh } from '../../models/model.ts';
import { matchesName } from '../../models/names.ts';
import type { ModelFields } from './fields.ts';

/** Its node, the nodes above it, then its material: the first of them that is listed decides. */
export function namesOf(mesh: ModelMesh, materials: readonly ModelMaterial[]): string[] {
  return [...mesh.path.toReversed(), materials[mesh.material].name];
}

export function meshBurns(mesh: ModelMesh, materials: readonly ModelMaterial[], fields: ModelFields): boolean {
  for (const name of namesOf(mesh, materials)) {
    if (fields.static.some((pattern) => matchesName(pattern, name))) return false;
    if (fields.burnable.some((pattern) => matchesName(pattern, name))) return true;
  }
  return Boolean(mesh.properties.burnable ?? fields.demolition === 'burnable');
}

/** A piece's caps do as most of its surface does. */
export function mostlyBurns({ facets }: Piece, triangleBurns: Uint8Array): boolean {
  return (
    facets.reduce((sum, facet) => sum + (triangleBurns[facet.triangle] ? 1 : -1) * polygonArea(facet.points), 0) > 0
  );
}
