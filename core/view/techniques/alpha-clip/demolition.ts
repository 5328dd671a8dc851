import { Vector4 } from 'three';
import { boundsCenter, type Bounds } from '../../../geometry/bounds.ts';
import type { ShaderPatch } from '../../part-shader.ts';
import { NOISE_GLSL } from '../../surfaces/noise-glsl.ts';

/** From the order until nothing is left, in seconds. */
const DEMOLITION_SECONDS = 5;

const VARYINGS = /* glsl */ `
  // Whether it is a cap, whether it burns, and the share of the demolition that has passed.
  flat varying vec3 vFate;
  varying float vAboveBase;
  // The centre of the building's base, and its height.
  uniform vec4 building;
`;

const VERTEX = /* glsl */ `
  float passed = razed && !state.rubble ? (seconds - razedAt) / ${DEMOLITION_SECONDS}.0 : -1.0;
  shown = state.rubble || (razed ? passed < 1.0 : explode > 0.0 && state.standing);
  vFate = vec3(fate, passed);
  if (passed >= 0.0 && fate.y > 0.0) {
    vec3 luck = fract(sin(part * vec3(12.9898, 78.233, 37.719)) * 43758.5453) - 0.5;
    float own = step(0.5, part);
    float slide = clamp((passed - 0.3 + 0.06 * own * luck.x) / 0.66, 0.0, 1.0);
    vec3 pivot = building.xyz + spread + vec3(0.0, lowestPart, 0.0);
    // Each chunk leans about its own centre and drifts outward, so that the whole slumps instead of sinking like a lift.
    vec3 axis = normalize(luck + vec3(0.001));
    float lean = 1.1 * own * slide * slide;
    vec3 arm = transformed - pivot;
    arm = mix(axis * dot(axis, arm), arm, cos(lean)) + cross(axis, arm) * sin(lean);
    objectNormal = mix(axis * dot(axis, objectNormal), objectNormal, cos(lean)) + cross(axis, objectNormal) * sin(lean);
    transformed = pivot + arm;
    transformed.xz += 0.55 * slide * slide * spread.xz;
    float fall = slide * slide * (1.6 - 0.6 * slide);
    transformed.y -= fall * (own > 0.0 ? pivot.y - building.y + 0.4 * building.w : 1.05 * building.w);
  }
  vAboveBase = transformed.y - building.y;
`;

// What burns is cut off at the base as it sinks; whatever is still above it at the end dissolves too.
const CLIP = /* glsl */ `
  if (vFate.z >= 0.0) {
    float dither = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
    float gone = vFate.y > 0.0 ? smoothstep(0.9, 1.0, vFate.z) : smoothstep(0.25, 0.8, vFate.z);
    if (dither < gone || (vFate.y > 0.0 && vAboveBase < -0.001 * building.w)) discard;
  }
`;

const FRAGMENT = /* glsl */ `
  if (vFate.z >= 0.0 && vFate.y > 0.0) {
    vec3 place = (vRestPoint - building.xyz) / building.w;
    float coarse = smoothNoise(7.0 * place), fine = smoothNoise(26.0 * place), grain = smoothNoise(70.0 * place);
    // The fire takes hold in patches and climbs; it is brightest along its front, and smoulders in cracks behind it.
    float burnt = 3.0 * vFate.z - 0.25 * place.y - 0.6 * coarse - 0.22 * fine - 0.06 * grain;
    float charred = smoothstep(-0.1, 0.04, burnt);
    float front = smoothstep(-0.02, 0.02, burnt) * (1.0 - smoothstep(0.02, 0.13, burnt));
    float cracks = smoothstep(0.055, 0.0, abs(0.7 * fine + 0.3 * grain - 0.5)) * smoothstep(0.35, 0.8, coarse);
    float flicker = 0.8 + 0.2 * sin(9.0 * seconds + 40.0 * coarse);
    float embers = (cracks + 0.7 * vFate.x * fine * fine) * step(0.0, burnt) * (1.0 - 0.7 * vFate.z);
    float heat = (front * (0.5 + grain) + embers) * flicker;
    diffuseColor.rgb = mix(diffuseColor.rgb, 0.035 * diffuseColor.rgb + vec3(0.012 + 0.02 * grain), charred);
    roughnessFactor = mix(roughnessFactor, 1.0, charred);
    metalnessFactor *= 1.0 - charred;
    totalEmissiveRadiance = totalEmissiveRadiance * (1.0 - charred) + heat * vec3(2.6, 0.22 + 0.36 * heat, 0.02);
  }
`;

/**
 * Shows chunks when they are rubble or exploded, and a building that is being demolished as all its chunks at once:
 * what burns chars, glows and slides down, and the rest dissolves. `parts` is the box that `spread` is measured in.
 */
export function demolition(parts: Bounds, whole: Bounds): ShaderPatch {
  const [x, , z] = boundsCenter(parts);
  return {
    uniforms: {
      building: { value: new Vector4(x, whole.min[1], z, Math.max(whole.max[1] - whole.min[1], 1e-6)) },
      lowestPart: { value: parts.min[1] - whole.min[1] },
    },
    vertexHead: `${VARYINGS} attribute vec2 fate; uniform float lowestPart;`,
    vertex: VERTEX,
    fragmentHead: VARYINGS + NOISE_GLSL,
    clip: CLIP,
    fragment: FRAGMENT,
  };
}
