import { Document, NodeIO } from '@gltf-transform/core';
import {
  BoxGeometry,
  Color,
  ExtrudeGeometry,
  Float32BufferAttribute,
  Shape,
  Vector2,
  type BufferGeometry,
} from 'three';
import { mergeGeometries, mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';
import { Random } from '../../core/geometry/random.ts';
import type { Vec3 } from '../../core/geometry/vector.ts';

/** Gathers coloured solids into a model with one material, and a mesh for each node name. */
export class Kit {
  private readonly nodes = new Map<string, BufferGeometry[]>();
  private readonly random = new Random(1);

  /** `shade` is how much its lightness may stray, so that stones and tiles differ. */
  add(node: string, color: string, solid: BufferGeometry, shade = 0): void {
    const { r, g, b } = new Color(color).multiplyScalar(1 + shade * this.random.between(-1, 1));
    const geometry = (solid.index ? solid.toNonIndexed() : solid).deleteAttribute('uv');
    const colors = Array.from({ length: geometry.attributes.position.count }, () => [r, g, b]).flat();
    geometry.setAttribute('color', new Float32BufferAttribute(colors, 3));
    this.nodes.set(node, [...(this.nodes.get(node) ?? []), geometry]);
  }

  toGlb(metallic = 0, roughness = 0.9): Promise<Uint8Array> {
    const document = new Document();
    const buffer = document.createBuffer();
    const scene = document.createScene();
    const material = document.createMaterial('paint').setMetallicFactor(metallic).setRoughnessFactor(roughness);
    for (const [name, solids] of this.nodes) {
      const { attributes, index } = mergeVertices(mergeGeometries(solids));
      const accessor = (type: 'VEC3' | 'SCALAR', array: Float32Array<ArrayBuffer> | Uint16Array<ArrayBuffer>) =>
        document.createAccessor().setBuffer(buffer).setType(type).setArray(array);
      const primitive = document
        .createPrimitive()
        .setMaterial(material)
        .setIndices(accessor('SCALAR', new Uint16Array(index!.array)));
      for (const [semantic, attribute] of [
        ['POSITION', 'position'],
        ['NORMAL', 'normal'],
        ['COLOR_0', 'color'],
      ]) {
        primitive.setAttribute(semantic, accessor('VEC3', new Float32Array(attributes[attribute].array)));
      }
      scene.addChild(document.createNode(name).setMesh(document.createMesh(name).addPrimitive(primitive)));
    }
    return new NodeIO().writeBinary(document);
  }
}

/** By its size and the centre of its base. */
export function box(size: Vec3, [x, y, z]: Vec3 = [0, 0, 0]): BufferGeometry {
  return new BoxGeometry(...size).translate(x, y + size[1] / 2, z);
}

/** An outline in x and y, centred in z. */
export function prism(outline: readonly (readonly [number, number])[], depth: number, bevel = 0): BufferGeometry {
  const shape = new Shape(outline.map(([x, y]) => new Vector2(x, y)));
  const options = { depth, bevelEnabled: bevel > 0, bevelSize: bevel, bevelThickness: bevel, bevelSegments: 3 };
  return new ExtrudeGeometry(shape, options).translate(0, 0, -depth / 2);
}

/** Calls `build` for each side of a footprint, with its width and a way to move a solid made about the origin, facing +z, onto it. */
export function eachSide(
  x: number,
  z: number,
  build: (width: number, put: (solid: BufferGeometry) => BufferGeometry, side: number) => void,
): void {
  for (const side of [0, 1, 2, 3]) {
    const [width, out] = side % 2 ? [z, x / 2] : [x, z / 2];
    build(width, (solid) => solid.translate(0, 0, out).rotateY((side * Math.PI) / 2), side);
  }
}
