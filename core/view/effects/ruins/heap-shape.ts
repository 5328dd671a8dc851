import { PlaneGeometry, type BufferGeometry } from 'three';
import { HEAP_CELL } from '../../../structure/heap-field.ts';
import { BRICK } from '../../../structure/materials.ts';
import type { ShaderPatch } from '../../part-shader.ts';
import { HASH_GLSL, lumpGeometry } from './lump-shape.ts';
import { Build } from './paints.ts';

/** Lumps that stick out of each square of a heap: a grid of this many a side. */
const STUDS = 3;
/** Shallower rubble is not drawn, in metres. */
export const LEAST_DRAWN = 0.03;

/** The attributes of a square between four cells: its first cell and place, then a value for each corner. */
export const SQUARE_ATTRIBUTES = ['square', 'heights', 'depths', 'paints'];

/** One square of a heap: its surface, whose `lump` is -1, and its studs. */
export function squareGeometry(): BufferGeometry {
  return lumpGeometry(STUDS * STUDS, new PlaneGeometry(1, 1, 2, 2).rotateX(-Math.PI / 2).translate(0.5, 0, 0.5));
}

const VARYINGS = /* glsl */ `
  // Across the square, then the depth there, which is -9 on a stud.
  varying vec3 vHeap;
  flat varying vec2 vCell;
  flat varying vec3 vFell0, vFell1, vFell2, vFell3;

  vec4 cornerWeights(vec2 at) { return vec4(1.0 - at.x, 1.0 - at.x, at.x, at.x) * vec4(1.0 - at.y, at.y, 1.0 - at.y, at.y); }

  int pickCorner(vec2 at, vec2 luck) { return 2 * int(luck.x < at.x) + int(luck.y < at.y); }
`;

/** The surface is painted as packed stones, and frays into single ones where it is shallow. */
export const HEAP: ShaderPatch = {
  vertexHead: `${VARYINGS} attribute vec4 ${SQUARE_ATTRIBUTES.join()};`,
  vertex: /* glsl */ `{
    vCell = square.xy;
    if (lump < 0.0) {
      vec2 at = position.xz;
      vec4 weights = cornerWeights(at);
      float depth = dot(weights, depths);
      vec3 luck = hashed(vec3(2.0 * (square.xy + at) + 0.5, 1.0)) - vec3(0.5, 0.65, 0.5);
      transformed = vec3(square.z, dot(weights, heights) + 0.004, square.w) + ${HEAP_CELL} * vec3(at.x, 0.0, at.y);
      transformed += luck * min(0.6 * depth, 0.15);
      vHeap = vec3(at, depth);
      vFell0 = paintRow(paints.x, 3).rgb;
      vFell1 = paintRow(paints.y, 3).rgb;
      vFell2 = paintRow(paints.z, 3).rgb;
      vFell3 = paintRow(paints.w, 3).rgb;
      vShard = vec3(-1.0);
    } else {
      vec3 luck = hashed(vec3(square.xy, 2.0 + lump)), more = hashed(vec3(square.xy, 40.0 + lump));
      vec3 tilt = hashed(vec3(square.xy, 80.0 + lump));
      vec2 at = (vec2(mod(lump, ${STUDS}.0), floor(lump / ${STUDS}.0)) + luck.xy) / ${STUDS}.0;
      vec4 weights = cornerWeights(at);
      float depth = dot(weights, depths);
      float paint = paints[pickCorner(at, more.xy)];
      float build = paintRow(paint, 3).w;
      float large = pow(more.z, 5.0) * smoothstep(0.1, 0.5, depth);
      vec3 halves = (0.06 + 0.05 * more.z + 0.17 * large) * vec3(1.0 + 0.4 * more.x, 0.55, 0.85);
      if (build == ${Build.brick}.0)
        halves = 0.5 * vec3(${BRICK.length} * (more.x < 0.35 ? 0.55 : 0.95), ${BRICK.course - BRICK.joint}, 0.1) * (1.0 + large * vec3(1.2, 1.0, 2.5));
      else if (build == ${Build.splinter}.0) halves *= vec3(2.6, 0.4, 0.5);
      else if (build == ${Build.shard}.0) halves *= vec3(0.8, 0.06, 0.8);
      halves *= smoothstep(0.0, 0.02, depth - ${LEAST_DRAWN} - 0.16 * luck.z);

      vec3 lean = vec3(tilt.x - 0.5, 0.0, tilt.z - 0.5) * min(0.5 + 5.0 * depth, 1.7), heading = vec3(0.0, 6.283 * tilt.y, 0.0);
      transformed = spun(lean, spun(heading, lumpCorner(halves, paint, 65536.0 * luck.z)));
      transformed += vec3(square.z, dot(weights, heights) + 0.4 * halves.y, square.w) + ${HEAP_CELL} * vec3(at.x, 0.0, at.y);
      objectNormal = spun(lean, spun(heading, normal));
      vHeap = vec3(at, -9.0);
    }
  }`,
  fragmentHead: /* glsl */ `
    ${VARYINGS}
    ${HASH_GLSL}
    // The luck of the stone at a point, and how far the point is from the stone's edge.
    vec4 stoneAt(float across) {
      vec2 point = across * vHeap.xy, home = floor(point);
      vec4 stone = vec4(0.0);
      float nearest = 9.0, next = 9.0;
      for (int i = 0; i < 9; i++) {
        vec2 cell = home + vec2(i % 3 - 1, i / 3 - 1);
        vec3 luck = hashed(vec3(across * vCell + cell, across));
        float away = distance(cell + luck.xy, point);
        if (away < nearest) stone.xyz = luck;
        next = min(next, max(nearest, away));
        nearest = min(nearest, away);
      }
      return vec4(stone.xyz, next - nearest);
    }

    vec4 heapStone(out bool isGrit) {
      vec4 stone = stoneAt(6.0);
      isGrit = stone.z < 0.4 || vHeap.z < 0.04 + 0.1 * stone.x;
      if (isGrit) stone = stoneAt(17.0);
      return stone;
    }`,
  clip: /* glsl */ `
    #ifndef SHADOW_PASS
      bool isGrit = false;
      vec4 stone = vec4(0.0);
      if (vHeap.z > -4.0) {
        stone = heapStone(isGrit);
        if (vHeap.z < 0.015 + 0.075 * stone.z) discard;
      }
    #endif`,
  fragment: /* glsl */ `
    float blur = length(fwidth(vHeap.xy));
    if (vHeap.z > -4.0) {
      vec3 luck = fract(stone.xyz * 61.0);
      int corner = pickCorner(vHeap.xy, luck.xy);
      vec3 fell = corner == 0 ? vFell0 : corner == 1 ? vFell1 : corner == 2 ? vFell2 : vFell3;
      // From afar the stones are finer than a pixel, and would sparkle.
      float sharp = 1.0 - smoothstep(0.4, 1.5, blur * (isGrit ? 17.0 : 6.0));
      float gap = mix(0.75, 0.25 + 0.75 * smoothstep(0.0, 0.22, stone.w), sharp);
      vec3 dusty = mix(fell, vec3(0.4, 0.37, 0.32), 0.15 + 0.6 * luck.z * luck.z * luck.z);
      diffuseColor.rgb = dusty * gap * (0.5 + 0.45 * stone.y);
      roughnessFactor = 1.0;
      metalnessFactor = 0.0;
      normal = normalize(nonPerturbedNormal + 1.1 * sharp * mat3(viewMatrix) * (luck.zxy - 0.5));
    }`,
};
