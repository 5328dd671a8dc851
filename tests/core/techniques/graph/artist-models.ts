import { BoxGeometry, ExtrudeGeometry, Shape, Vector2 } from 'three';
import { Groups } from '../../../../core/geometry/groups.ts';
import { bakeFiles, objOf } from '../../models/baked-models.ts';

export function cuboid([x0, y0, z0]: number[], [x1, y1, z1]: number[]) {
  return new BoxGeometry(x1 - x0, y1 - y0, z1 - z0).translate((x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2);
}

const pointsOf = (corners) => corners.map(([x, y]) => new Vector2(x, y));

/** An outline in x and y, drawn out from z = 0. */
export function extruded(outline: number[][], depth: number, hole?: number[][]) {
  const shape = new Shape(pointsOf(outline));
  if (hole) shape.holes.push(new Shape(pointsOf(hole)));
  return new ExtrudeGeometry(shape, { depth, bevelEnabled: false });
}

/** Each geometry is an object of an OBJ file, which keeps its origin. */
export function bakeNodes(geometries, fields = {}) {
  return bakeFiles({ 'a.obj': objOf(geometries) }, { pieces: undefined, pivot: 'file', ...fields });
}

export function countIslands({ parts, bonds }) {
  const groups = new Groups(parts.count);
  bonds.a.forEach((a, bond) => groups.join(a, bonds.b[bond]));
  return groups.list().length;
}

export function partsMadeOf({ parts, materials }, id: string): number[] {
  return [...parts.materials.keys()].filter((part) => materials[parts.materials[part]].id === id);
}

/** 4 × 3 × 0.3 m, with two windows of 1 m², a pane in each, and a beam on top. */
export function glazedWall() {
  const square = (x) => [
    [x, 1],
    [x + 1, 1],
    [x + 1, 2],
    [x, 2],
  ];
  const half = (x) =>
    extruded(
      [
        [x, 0],
        [x + 2, 0],
        [x + 2, 3],
        [x, 3],
      ],
      0.3,
      square(x + 0.5),
    );
  return {
    Wall_left: half(0),
    Wall_right: half(2),
    Glass_left: cuboid([0.5, 1, 0.14], [1.5, 2, 0.15]),
    Glass_right: cuboid([2.5, 1, 0.14], [3.5, 2, 0.15]),
    Beam: cuboid([0, 3, 0], [4, 3.2, 0.2]),
  };
}
