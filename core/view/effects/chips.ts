import { MeshLambertMaterial, OctahedronGeometry } from 'three';
import { GRAVITY } from '../../structure/materials.ts';
import type { PartState } from '../part-state.ts';
import { PARTICLE_GLSL, Particles } from './particles.ts';

export const CHIP_CAPACITY = 2048;

// A chip flies, skips once on the ground plane, lies there and shrinks away.
const FLIGHT_GLSL = /* glsl */ `
  const float gravity = ${GRAVITY};
  vec3 luck = dice();
  float age = max(seconds - launch.w, 0.0);
  float rest = groundHeight + 0.3 * body.w;
  float landing = sqrt(flight.y * flight.y + 2.0 * gravity * clamp(launch.y - rest, 0.0, 1e4));
  float fall = min(age, (flight.y + landing) / gravity);
  float rebound = landing * (0.1 + 0.2 * luck.x);
  float skip = min(age - fall, 2.0 * rebound / gravity);
  vec3 centre = launch.xyz + flight.xyz * fall + vec3(0.4 * flight.x, rebound, 0.4 * flight.z) * skip;
  centre.y -= 0.5 * gravity * (fall * fall + skip * skip);

  vec3 axis = normalize(luck.yzx - 0.499);
  float angle = 6.0 * luck.y + (fall + skip) * (6.0 + 14.0 * luck.z);
  vec3 corner = (position + 0.45 * position.yzx * (luck - 0.5) + 0.5 * abs(position.zxy) * (luck.zxy - 0.5)) * vec3(1.0, 0.5, 0.6 + 0.5 * luck.z);
  corner = mix(axis * dot(axis, corner), corner, cos(angle)) + cross(axis, corner) * sin(angle);
  vec3 transformed = centre + corner * body.w * (1.0 - smoothstep(0.75, 1.0, age / flight.w));
  vChip = body.rgb;
`;

export function createChips({ uniforms: { seconds, groundHeight } }: PartState): Particles {
  const material = new MeshLambertMaterial({ flatShading: true });
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, { seconds, groundHeight });
    shader.vertexShader = `${PARTICLE_GLSL} varying vec3 vChip;\n${shader.vertexShader}`.replace(
      '#include <begin_vertex>',
      FLIGHT_GLSL,
    );
    shader.fragmentShader = `varying vec3 vChip;\n${shader.fragmentShader}`.replace(
      '#include <color_fragment>',
      'diffuseColor.rgb = vChip;',
    );
  };
  const chips = new Particles(new OctahedronGeometry(), material, CHIP_CAPACITY);
  chips.receiveShadow = true;
  return chips;
}
