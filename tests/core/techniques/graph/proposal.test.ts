import { expect, test } from 'vitest';
import { proposeFracture } from '../../../../core/authoring.ts';
import { box, meshOf, modelOf } from '../../geometry/mesh/shapes.ts';
import { caseFile } from '../../models/baked-models.ts';
import { importFiles } from '../../models/model-files.ts';
import { cuboid } from './artist-models.ts';

const MATERIALS = ['palette', 'M_RedBricks', 'Steel.001'];
const propose = (nodes: Record<string, number>) =>
  proposeFracture(
    modelOf(
      Object.entries(nodes).map(([name, material], at) => box([at, 0, 0], [at + 1, 1, 1], { name, material })),
      MATERIALS,
    ),
  );

test("rules follow from the nodes' names, and from their materials", () => {
  expect(propose({ Glass_01: 0, Glass_02: 0, RoofBeams: 0, 'Wall.001': 1, 'Wall.002': 1, Panel: 0 })).toEqual({
    meshes: 6,
    isFractured: false,
    nodes: [
      { match: 'glass*', material: 'glass' },
      { match: '*beam*', material: 'wood' },
      { match: 'Wall*', material: 'brick' },
    ],
  });
});

test('a proposed rule takes no node of another material', () => {
  expect(propose({ Beam1: 0, Beam2: 2, Window: 0, WindowFrame: 0 }).nodes).toEqual([
    { match: 'Beam1', material: 'wood' },
    { match: 'Beam*', material: 'steel' },
    { match: 'Window', material: 'glass' },
    { match: '*frame*', material: 'wood' },
  ]);
});

test('a fractured file is known by its names, or by its cracks', async () => {
  expect(proposeFracture((await importFiles(caseFile('pre-fractured.obj'))).model).isFractured).toBe(true);
  const slices = (gap) =>
    [0, 1, 2, 3, 4, 5].map((at) =>
      meshOf(cuboid([at / 2, 0, 0], [(at + 1) / 2 - gap, 1, 1]).rotateZ(0.4), `Cube.${at}`),
    );
  expect([0.002, 0.2].map((gap) => proposeFracture(modelOf(slices(gap))).isFractured)).toEqual([true, false]);
});
