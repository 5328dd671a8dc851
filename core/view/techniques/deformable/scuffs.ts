import { edgesOf } from '../../../techniques/deformable/edges.ts';
import type { DeformableData } from '../../../techniques/deformable/data.ts';
import type { ShaderPatch } from '../../part-shader.ts';
import { NOISE_GLSL } from '../../surfaces/noise-glsl.ts';

/** A vertex that has moved this share of the spacing further than its neighbours is fully scuffed. */
const FULL_CREASE = 0.16;

/** Grime gathers in a crease, and its paint cracks off. Without that, a dent on a matt surface hardly shows. */
export const SCUFF_PATCH: ShaderPatch = {
  vertexHead: 'attribute float scuff; varying vec4 vScuff;',
  vertex: 'vScuff = vec4(position, scuff);',
  fragmentHead: `varying vec4 vScuff; ${NOISE_GLSL}`,
  fragment: /* glsl */ `
    if (vScuff.w > 0.01) {
      float flakes = 0.5 * smoothNoise(38.0 * vScuff.xyz) + 0.3 * smoothNoise(90.0 * vScuff.xyz) + 0.2 * smoothNoise(230.0 * vScuff.xyz);
      float worn = flakes + 0.55 * vScuff.w;
      float bare = smoothstep(0.97, 1.0, worn);
      diffuseColor.rgb *= 1.0 - 0.5 * smoothstep(0.05, 0.8, vScuff.w) - 0.25 * smoothstep(0.88, 0.97, worn);
      diffuseColor.rgb = mix(diffuseColor.rgb, vec3(0.3, 0.29, 0.28) * (0.5 + flakes), bare);
      metalnessFactor = mix(metalnessFactor, 0.8, bare);
      roughnessFactor = mix(roughnessFactor, 0.45, bare);
    }`,
};

/** For each skeleton vertex, from 0 to 1, in the first of three columns so that it blends as an offset does. */
export function skeletonScuffs({ skeleton, spacing }: DeformableData, offsets: Float32Array): Float32Array {
  const { ends } = edgesOf(skeleton);
  const leads = new Float32Array(offsets.length);
  const counts = new Uint16Array(offsets.length / 3);
  ends.forEach((vertex, end) => {
    counts[vertex]++;
    for (let k = 0; k < 3; k++) leads[3 * vertex + k] += offsets[3 * vertex + k] - offsets[3 * ends[end ^ 1] + k];
  });
  const scuffs = new Float32Array(offsets.length);
  for (let at = 0; at < offsets.length; at += 3) {
    // Only along the vertex's own move: the rim of a dent lags behind its neighbours, and keeps its paint.
    const moved = Math.hypot(offsets[at], offsets[at + 1], offsets[at + 2]);
    const lead = leads[at] * offsets[at] + leads[at + 1] * offsets[at + 1] + leads[at + 2] * offsets[at + 2];
    if (lead > 0) scuffs[at] = Math.min(lead / moved / counts[at / 3] / (FULL_CREASE * spacing), 1);
  }
  return scuffs;
}
