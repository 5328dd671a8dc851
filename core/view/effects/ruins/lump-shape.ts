import { BoxGeometry, BufferGeometry, Float32BufferAttribute } from 'three';
import type { ShaderPatch } from '../../part-shader.ts';
import type { Skin } from '../../skin.ts';
import type { Studio } from '../../studio.ts';
import { surfaceSkin } from '../../surfaces/surface-skin.ts';
import { Build, PAINT_TEXELS, type Paints } from './paints.ts';

/** Cubes from -1 to 1, which a shader knocks out of shape. The attribute `lump` numbers them, and is -1 on the `bed`. */
export function lumpGeometry(count: number, bed?: BufferGeometry): BufferGeometry {
  const cube = new BoxGeometry(2, 2, 2);
  const [positions, normals, lumps, indices]: number[][] = [[], [], [], []];
  for (let lump = bed ? -1 : 0; lump < count; lump++) {
    const { attributes, index } = lump < 0 ? bed! : cube;
    indices.push(...Array.from(index!.array, (corner) => lumps.length + corner));
    positions.push(...attributes.position.array);
    normals.push(...attributes.normal.array);
    lumps.push(...Array.from({ length: attributes.position.count }, () => lump));
  }
  return new BufferGeometry()
    .setIndex(indices)
    .setAttribute('position', new Float32BufferAttribute(positions, 3))
    .setAttribute('normal', new Float32BufferAttribute(normals, 3))
    .setAttribute('lump', new Float32BufferAttribute(lumps, 1));
}

export const HASH_GLSL = /* glsl */ `
  vec3 hashed(vec3 seed) {
    uvec3 bits = uvec3(ivec3(floor(seed))) * 1664525u + 1013904223u;
    bits += bits.yzx * bits.zxy;
    bits ^= bits >> 16u;
    bits += bits.yzx * bits.zxy;
    return vec3(bits >> 8u) / 16777216.0;
  }
`;

const LUMP: ShaderPatch = {
  vertexHead: /* glsl */ `
    ${HASH_GLSL}
    uniform ivec2 paintTable;
    attribute float lump;
    // The colour of glass, or below 0.
    flat varying vec3 vShard;

    vec4 paintRow(float paint, int row) { return tableRow(paintTable, ${PAINT_TEXELS} * int(paint) + row); }

    vec3 turned(vec4 turn, vec3 point) { return point + 2.0 * cross(turn.xyz, cross(turn.xyz, point) + turn.w * point); }

    vec3 spun(vec3 spin, vec3 point) {
      float angle = length(spin);
      return turned(vec4(spin * sin(0.5 * angle) / max(angle, 1e-6), cos(0.5 * angle)), point);
    }

    // This vertex of a lump about its middle, whose flat faces look along y. It also gives the face its look.
    vec3 lumpCorner(vec3 halves, float paint, float seed) {
      vec4 plain = paintRow(paint, 3), finishes = paintRow(paint, 2);
      vec3 luck = hashed(vec3(seed, 7.0, 3.0));
      vec3 knock = hashed(vec3(seed, position.x + 4.0 * position.z, position.y));
      bool isBrick = plain.w == ${Build.brick}.0;
      bool isSheet = halves.y < 0.2 * halves.z;
      if (isSheet) knock = hashed(vec3(seed, position.x + 4.0 * position.z, 0.0)) * vec3(1.0, 0.0, 1.0);
      float rough = isBrick ? 0.1 + 0.5 * luck.x * luck.x : isSheet ? 0.9 : 0.55;
      vec3 corner = position * halves * (1.0 + rough * (0.4 - knock));
      if (!isBrick) corner.z *= 1.0 + (isSheet ? 0.9 : 0.4) * luck.y * position.x;

      bool isOuter = abs(normal.y) > 0.5 && (isSheet || luck.z < 0.6);
      vec4 tint = paintRow(paint, isOuter ? 0 : 1);
      vec2 across = abs(normal.y) > 0.5 ? corner.xz : abs(normal.x) > 0.5 ? corner.zy : corner.xy;
      vSurface = (plain.w == ${Build.splinter}.0 ? across.yx : across) / tint.w + luck.xy;
      vLook = vec3(isOuter ? finishes.xy : finishes.zw, 0.0);
      vShard = plain.w == ${Build.shard}.0 ? plain.rgb : vec3(-1.0);
      #ifdef USE_COLOR
        vColor.rgb = tint.rgb * (0.72 + 0.4 * luck.y);
      #endif
      return corner;
    }`,
  vertex: 'placed = true;',
  fragmentHead: 'flat varying vec3 vShard;',
  fragment: /* glsl */ `
    if (vShard.r >= 0.0) {
      diffuseColor.rgb = 0.2 + 0.35 * vShard;
      roughnessFactor = 0.08;
      metalnessFactor = 0.85;
      normal = nonPerturbedNormal;
    }`,
};

/** The patch places the vertex in drawing space, with the help of `lumpCorner`. */
export function lumpSkin({ surfaces, state }: Studio, paints: Paints, patch: ShaderPatch): Skin {
  const skin = surfaceSkin(surfaces, state, [{ ...LUMP, uniforms: { paintTable: paints.table.uniform } }, patch]);
  skin.material.flatShading = true;
  // Closed shapes cast from their backs, which keeps their lit faces free of speckles.
  skin.material.shadowSide = null;
  return skin;
}
