import { BondKind } from '../../structure/bonds.ts';
import type { Structure } from '../../structure/structure.ts';
import { Role, type LayeredData } from './data.ts';

/** If the loss of this part fails its layer: the cells that are crushed, then the tiles that pop. */
export function partsOfFailedLayer(structure: Structure, lost: number, data: LayeredData): number[] {
  const { groups, failShare, tileCenters } = data;
  if (failShare === undefined || structure.roleOf(lost) !== Role.cell) return [];

  // Cells follow the tiles, layer by layer.
  const row = structure.rowOf(lost);
  let first = row;
  while (first > tileCenters.length / 3 && groups[first - 1] === groups[row]) first--;
  const layer: number[] = [];
  for (let other = first; groups[other] === groups[row]; other++) layer.push(lost - row + other);

  const left = layer.filter((cell) => !structure.isBroken(cell));
  if (left.length > failShare * layer.length || left.some((cell) => structure.isUnbreakable(cell))) return [];

  // A tile hangs on every cell that it overlaps, so the layer's bonds, cut or not, lead to them all.
  const tiles = layer
    .flatMap((cell) => [...structure.bondsOf(cell)])
    .filter((bond) => structure.bondKinds[bond] === BondKind.cladding)
    .map((bond) => structure.bondA[bond]);
  return [...left, ...new Set(tiles)].filter((part) => !structure.isBroken(part));
}
