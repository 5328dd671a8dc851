import type * as Shapes from '@dimforge/rapier3d-compat';
import { BoxGeometry, CapsuleGeometry, CylinderGeometry, SphereGeometry, type BufferGeometry } from 'three';
import { joinMeshes, type Mesh } from '../geometry/mesh/mesh.ts';
import { posePoints } from '../geometry/pose.ts';
import { quatOf, vec3Of } from './coordinates.ts';
import type { Rapier } from './rapier.ts';

const SIDES = 16;

function meshOf({ attributes, index }: BufferGeometry): Mesh {
  return { positions: attributes.position.array as Float32Array, indices: Uint32Array.from(index!.array) };
}

/** The surface of one of Rapier's shapes, in its own space. Lines and voxels have none. */
export function shapeTriangles(rapier: Rapier, shape: Shapes.Shape): Mesh {
  const { ShapeType } = rapier;
  const border = (shape as Partial<Shapes.RoundCuboid>).borderRadius ?? 0;
  const { radius, halfHeight } = shape as Shapes.Cylinder;
  switch (shape.type) {
    case ShapeType.Cuboid:
    case ShapeType.RoundCuboid:
      return meshOf(
        new BoxGeometry(...vec3Of((shape as Shapes.Cuboid).halfExtents).map((half) => 2 * (half + border))),
      );
    case ShapeType.Ball:
      return meshOf(new SphereGeometry(radius, SIDES, SIDES));
    case ShapeType.Capsule:
      return meshOf(new CapsuleGeometry(radius, 2 * halfHeight, SIDES / 4, SIDES));
    case ShapeType.Cylinder:
    case ShapeType.RoundCylinder:
      return meshOf(new CylinderGeometry(radius + border, radius + border, 2 * (halfHeight + border), SIDES));
    case ShapeType.Cone:
    case ShapeType.RoundCone:
      return meshOf(new CylinderGeometry(border, radius + border, 2 * (halfHeight + border), SIDES));
    case ShapeType.Triangle:
    case ShapeType.RoundTriangle: {
      const { a, b, c } = shape as Shapes.Triangle;
      return { positions: new Float32Array([a, b, c].flatMap(vec3Of)), indices: Uint32Array.of(0, 1, 2) };
    }
    case ShapeType.TriMesh:
    case ShapeType.ConvexPolyhedron:
    case ShapeType.RoundConvexPolyhedron: {
      const { vertices, indices } = shape as Shapes.ConvexPolyhedron;
      return { positions: vertices, indices: indices ?? new Uint32Array() };
    }
    case ShapeType.HeightField:
      return fieldTriangles(shape as Shapes.Heightfield);
    case ShapeType.Compound: {
      const { shapes, positions, rotations } = shape as Shapes.Compound;
      return joinMeshes(
        shapes.map((each, at) => {
          const mesh = shapeTriangles(rapier, each);
          const pose = { position: vec3Of(positions[at]), rotation: quatOf(rotations[at]) };
          return { ...mesh, positions: new Float32Array(posePoints(pose, mesh.positions)) };
        }),
      );
    }
    default:
      return joinMeshes([]);
  }
}

/** Rapier counts cells, and lists the heights column by column. Rows follow each other along z. */
function fieldTriangles({ nrows, ncols, heights, scale }: Shapes.Heightfield): Mesh {
  const [positions, indices] = [new Float32Array(3 * heights.length), new Uint32Array(6 * nrows * ncols)];
  for (let column = 0, at = 0, corner = 0; column <= ncols; column++) {
    for (let row = 0; row <= nrows; row++, at++) {
      positions.set([(column / ncols - 0.5) * scale.x, heights[at] * scale.y, (row / nrows - 0.5) * scale.z], 3 * at);
      if (column === ncols || row === nrows) continue;
      const beside = at + nrows + 1;
      indices.set([at, at + 1, beside, beside, at + 1, beside + 1], 6 * corner++);
    }
  }
  return { positions, indices };
}
