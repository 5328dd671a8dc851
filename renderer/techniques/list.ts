import { BrickWall, House, Layers, Mountain, RectangleVertical, Split } from 'lucide-react';
import { alphaClipFacet } from './alpha-clip/facet.ts';
import { deformableFacet } from './deformable/facet.ts';
import type { EditorFacet } from './facet.ts';
import { terrainFacet } from './terrain/facet.ts';

const layeredFacet: EditorFacet = {
  icons: { pillar: RectangleVertical, wall: BrickWall, sandbags: Layers },
  grainFields: ['tileSize', 'cellSize', 'layerHeight', 'bagSize'],
};

/** By the technique's name, in the order of the menus. */
export const EDITOR_FACETS = new Map<string, EditorFacet>([
  ['layered', layeredFacet],
  ['alpha-clip', alphaClipFacet],
  ['graph', { icons: { roof: House }, verb: { title: 'Fracture', icon: Split } }],
  ['deformable', deformableFacet],
  ['static', { verb: { title: 'Make static', icon: Mountain } }],
  ['terrain', terrainFacet],
]);

/** What all the techniques add to one place in the editor. */
export function fromFacets<Item>(pick: (facet: EditorFacet) => Item | readonly Item[] | undefined): Item[] {
  return [...EDITOR_FACETS.values()].flatMap((facet) => pick(facet) ?? []);
}
