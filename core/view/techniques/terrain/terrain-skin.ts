import { DataTexture, MeshStandardMaterial, SRGBColorSpace } from 'three';
import { LOOKS } from '../../../looks/looks.ts';
import { noises, SIDE } from '../../../looks/noise.ts';
import { paint } from '../../../looks/painting.ts';
import { BARE, GRASS, GRASSY } from '../../../techniques/terrain/cover.ts';
import type { PartState } from '../../part-state.ts';
import { Skin } from '../../skin.ts';
import { tiling } from '../../surfaces/tiling.ts';

const VARYINGS_GLSL = 'varying vec3 vPlace, vFacing; varying vec2 vHalfSize;';

const COVER_GLSL = /* glsl */ `
  vec3 facing = normalize(vFacing);
  vec3 wide = texture2D(noiseMap, vPlace.xz / 61.0).rgb * 2.0 - 1.0;
  vec3 middle = texture2D(noiseMap, mat2(0.8, 0.6, -0.6, 0.8) * vPlace.xz / 11.3).rgb * 2.0 - 1.0;
  vec3 close = texture2D(noiseMap, vPlace.xz / 2.3).rgb * 2.0 - 1.0;
  float tufts = 0.5 * middle.g + 0.35 * close.g + 0.3 * close.b;

  vec3 grass = vec3(${GRASS.join()}) * (1.0 + 0.3 * middle.b + 0.3 * close.g + 0.6 * close.b + 0.15 * middle.g);
  grass *= 1.0 + (wide.r + 0.5 * middle.r) * vec3(0.32, 0.2, 0.22);
  vec3 sides = facing * facing * facing * facing, at = vPlace / ${LOOKS.earth.size.toFixed(2)};
  vec3 soil = sides.x * texture2D(soilMap, at.zy).rgb + sides.y * texture2D(soilMap, at.xz).rgb + sides.z * texture2D(soilMap, at.xy).rgb;
  soil *= vec3(0.72, 0.8, 0.76) * (1.0 + 0.2 * middle.r * facing.y) / (sides.x + sides.y + sides.z);
  float grown = smoothstep(${BARE}, ${GRASSY}, facing.y + 0.09 * tufts + 0.03 * wide.g);
  diffuseColor.rgb = mix(soil, grass, smoothstep(0.2, 0.8, grown));

  // Where it runs out level with the ground plane, the grass thins away instead of ending in a ruled line.
  vec2 inward = (vHalfSize - abs(vPlace.xz)) / min(0.1 * vHalfSize, 2.5);
  if (abs(vAltitude) < 0.005 && min(inward.x, inward.y) < 0.5 + 0.45 * middle.r + 0.5 * tufts) discard;
`;

function noiseTexture(): DataTexture {
  const { broad, medium, fine } = noises();
  const texels = new Uint8ClampedArray(4 * SIDE * SIDE).fill(255);
  [broad, medium, fine].forEach((field, channel) =>
    field.forEach((value, texel) => (texels[4 * texel + channel] = 127.5 * (1 + value))),
  );
  return tiling(new DataTexture(new Uint8Array(texels.buffer), SIDE, SIDE));
}

/** Grass, which gives way to earth where the ground is steep. */
export class TerrainSkin extends Skin {
  private readonly maps: readonly DataTexture[];

  constructor(state: PartState) {
    const soil = tiling(new DataTexture(new Uint8Array(paint(LOOKS.earth).colors.buffer), SIDE, SIDE));
    soil.colorSpace = SRGBColorSpace;
    const noise = noiseTexture();
    const patch = {
      uniforms: { soilMap: { value: soil }, noiseMap: { value: noise } },
      vertexHead: `attribute vec2 halfSize; ${VARYINGS_GLSL}`,
      vertex: 'vPlace = position; vFacing = normal; vHalfSize = halfSize;',
      fragmentHead: `uniform sampler2D soilMap, noiseMap; ${VARYINGS_GLSL}`,
      fragment: COVER_GLSL,
    };
    super(new MeshStandardMaterial({ name: 'terrain', roughness: 1 }), state, [patch]);
    this.maps = [soil, noise];
  }

  override dispose(): void {
    super.dispose();
    for (const map of this.maps) map.dispose();
  }
}
