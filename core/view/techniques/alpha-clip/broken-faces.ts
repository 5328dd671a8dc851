import { Color } from 'three';
import { aspectOf, isClear, lookOf, LOOKS, tintOf } from '../../../looks/looks.ts';
import type { Material } from '../../../structure/materials.ts';
import type { ShaderPatch } from '../../part-shader.ts';
import { MOST_REPEATS } from '../../../techniques/alpha-clip/shader-tables.ts';
import type { SurfaceTextures } from '../../surfaces/surface-textures.ts';

/** Darker and warmer than any weathered outside, so that a hole reads as one from afar. */
const HOLE_SHADE = new Color(0.66, 0.6, 0.53);

const VARYINGS = /* glsl */ `
  varying vec3 vRestPoint;
  varying vec2 vBroken;
`;

/**
 * Shades the fragments for which the GLSL `condition` holds as the inside of the material, whatever the skin's own
 * look. It shares a draw call with the model's surface in this way.
 */
export function brokenFaces(
  material: Material,
  size: number,
  textures: SurfaceTextures,
  condition: string,
): ShaderPatch {
  const look = isClear(material, true) ? LOOKS['broken-concrete'] : lookOf(material, true);
  const tint = isClear(material, true) ? new Color(1, 1, 1) : tintOf(material, true);
  const { surfaceColors, surfaceReliefs, imageColors, imageReliefs } = textures.uniforms;
  const layer = textures.layerOf(look);
  return {
    uniforms: {
      // One pair or the other: with a model's own maps, both would pass the 16 textures that many GPUs allow.
      surfaceColors: look.images ? imageColors : surfaceColors,
      surfaceReliefs: look.images ? imageReliefs : surfaceReliefs,
      brokenLayer: { value: look.images ? -1 - layer : layer },
      brokenAspect: { value: look.images ? aspectOf(look.images) : 1 },
      brokenSize: { value: look.images ? look.size : Math.max(look.size, size / MOST_REPEATS) },
      brokenTint: { value: look.images ? tint : tint.multiply(HOLE_SHADE) },
    },
    vertexHead: `${VARYINGS} uniform float brokenSize, brokenAspect;`,
    vertex: /* glsl */ `{
      vRestPoint = position;
      vec3 across = normalize(cross(abs(normal.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(0.0, 0.0, 1.0), normal));
      vBroken = vec2(dot(position, across), brokenAspect * dot(position, cross(normal, across))) / brokenSize;
    }`,
    fragmentHead: `${VARYINGS} uniform mediump sampler2DArray surfaceColors, surfaceReliefs; uniform float brokenLayer;
      uniform vec3 brokenTint;`,
    fragment: /* glsl */ `{
      vec2 stepX = dFdx(vBroken), stepY = dFdy(vBroken);
      vec3 alongX = dFdx(-vViewPosition), alongY = dFdy(-vViewPosition);
      if (${condition}) {
        vec3 place = vec3(vBroken, brokenLayer);
        vec3 color = textureGrad(surfaceColors, place, stepX, stepY).rgb;
        vec2 slope = textureGrad(surfaceReliefs, place, stepX, stepY).xy * 2.0 - 1.0;
        vec3 across = cross(alongY, nonPerturbedNormal), down = cross(nonPerturbedNormal, alongX);
        vec3 u = across * stepX.x + down * stepY.x, v = across * stepX.y + down * stepY.y;
        vec3 lean = (u * slope.x + v * slope.y) * inversesqrt(max(max(dot(u, u), dot(v, v)), 1e-30));
        normal = normalize(0.6 * lean + nonPerturbedNormal);
        diffuseColor = vec4(brokenTint * color, 1.0);
        roughnessFactor = 0.95;
        metalnessFactor = 0.0;
        totalEmissiveRadiance = vec3(0.0);
      }
    }`,
  };
}
