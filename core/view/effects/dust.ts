import { Color, DataTexture, PlaneGeometry, ShaderMaterial } from 'three';
import { colorOf } from '../../looks/looks.ts';
import { noises, ramp, SIDE, texelAt } from '../../looks/noise.ts';
import type { Material } from '../../structure/materials.ts';
import type { PartState } from '../part-state.ts';
import { tiling } from '../surfaces/tiling.ts';
import { PARTICLE_GLSL, Particles } from './particles.ts';

export const EARTH = new Color(0x8f8574);
/** Any powder is paler than its solid. */
export const POWDER = new Color(0xdbd2c2);
/** Few, because each may cover much of the screen. */
const CAPACITY = 384;
const SPRITE_SIDE = 128;

/** Without a material it comes from the ground. */
export function dustColor(material: Material | undefined): Color {
  return (material ? colorOf(material, true) : EARTH.clone()).lerp(POWDER, 0.6);
}

/** A ragged cloud: its slopes in red and green, and its density in alpha. */
function paintPuff(): DataTexture {
  const { broad } = noises();
  const texels = new Uint8ClampedArray(4 * SPRITE_SIDE * SPRITE_SIDE);
  const step = SIDE / SPRITE_SIDE;
  const swell = (x: number, y: number): number => broad[texelAt(step * x, step * y)];
  for (let y = 0, at = 0; y < SPRITE_SIDE; y++) {
    for (let x = 0; x < SPRITE_SIDE; x++, at += 4) {
      const radius = Math.hypot(2 * x + 1 - SPRITE_SIDE, 2 * y + 1 - SPRITE_SIDE) / SPRITE_SIDE;
      texels[at] = 128 + 70 * (swell(x - 4, y) - swell(x + 4, y));
      texels[at + 1] = 128 + 70 * (swell(x, y - 4) - swell(x, y + 4));
      texels[at + 3] = 255 * ramp(0.05, 0.95, 1 - radius + 0.45 * swell(x, y)) * (1 - ramp(0.7, 0.98, radius));
    }
  }
  const texture = tiling(new DataTexture(new Uint8Array(texels.buffer), SPRITE_SIDE, SPRITE_SIDE));
  texture.anisotropy = 1;
  return texture;
}

/** Billboards that burst out, slow in the air, swell, rise and thin away. */
export function createDust({ uniforms: { seconds, groundHeight } }: PartState): Particles {
  const sprite = paintPuff();
  const material = new ShaderMaterial({
    uniforms: { seconds, groundHeight, sprite: { value: sprite } },
    transparent: true,
    depthWrite: false,
    vertexShader: /* glsl */ `
      ${PARTICLE_GLSL}
      varying vec2 vSprite;
      varying vec4 vTint;
      varying vec2 vUp;
      varying float vClearance;
      void main() {
        vec3 luck = dice();
        float age = max(seconds - launch.w, 0.0), share = min(age / flight.w, 1.0);
        float drag = 4.0 / (0.7 + body.w);
        float burst = 1.0 - exp(-drag * age);
        float radius = body.w * (0.3 + 0.7 * burst + 0.7 * share);
        vec3 centre = launch.xyz + flight.xyz * burst / drag + vec3(0.12, 0.05 + 0.4 * body.w * luck.z * luck.z, -0.05) * age;
        centre.y = max(centre.y, groundHeight + 0.25 * radius);
        vec4 eye = modelViewMatrix * vec4(centre, 1.0);

        // One that the camera is inside would only blind the player.
        float opacity = 0.6 * (1.0 - share) * (1.0 - share) * smoothstep(0.0, 0.03, share);
        if (!isOrthographic) opacity *= smoothstep(0.8 * radius, 2.4 * radius, -eye.z);
        float angle = 6.283 * luck.x + (luck.y - 0.5) * (burst + share);
        vUp = vec2(sin(angle), cos(angle));
        vec2 corner = mat2(vUp.y, vUp.x, -vUp.x, vUp.y) * position.xy;
        vec3 offset = opacity > 0.004 ? vec3(radius * corner, 0.0) : vec3(0.0);
        vClearance = (centre.y - groundHeight + dot(offset, modelViewMatrix[1].xyz)) / radius;
        // Drawn in front of its middle, so that it veils what it surrounds and is not sliced by it.
        gl_Position = projectionMatrix * vec4(eye.xyz + offset, 1.0);
        vec4 front = projectionMatrix * vec4(eye.xy, eye.z + 0.7 * radius, 1.0);
        gl_Position.z = gl_Position.w * front.z / front.w;
        vSprite = uv;
        vTint = vec4(body.rgb * (0.85 + 0.45 * corner.y - 0.2 * corner.x), opacity);
      }`,
    fragmentShader: /* glsl */ `
      uniform sampler2D sprite;
      varying vec2 vSprite;
      varying vec4 vTint;
      varying vec2 vUp;
      varying float vClearance;
      void main() {
        vec4 cloud = texture2D(sprite, vSprite);
        float light = 1.0 + 1.1 * dot(cloud.xy - 0.5, vUp);
        gl_FragColor = vec4(vTint.rgb * light, vTint.a * cloud.a * smoothstep(-0.4, 0.15, vClearance));
        #include <tonemapping_fragment>
        #include <colorspace_fragment>
      }`,
  });
  material.addEventListener('dispose', () => sprite.dispose());
  const dust = new Particles(new PlaneGeometry(2, 2), material, CAPACITY);
  // After glass.
  dust.renderOrder = 1;
  return dust;
}
