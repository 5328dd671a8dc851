import { DataTexture, ShaderMaterial, UniformsLib, UniformsUtils } from 'three';
import { Random } from '../../geometry/random.ts';
import { noises, ramp, SIDE, texelAt } from '../../looks/noise.ts';
import { tiling } from '../surfaces/tiling.ts';

const SPRITE_SIDE = 128;

/** A cauliflower of balls on balls: its normal in red and green, how open it is to the sky in blue, and its density in alpha. */
function paintBillow(): DataTexture {
  const random = new Random(5);
  const heights = new Float32Array(SPRITE_SIDE * SPRITE_SIDE);
  const at = (x: number, y: number): number => (y & (SPRITE_SIDE - 1)) * SPRITE_SIDE + (x & (SPRITE_SIDE - 1));
  const unit = (texel: number): number => (2 * texel + 1) / SPRITE_SIDE - 1;
  const swell = (x: number, y: number, z: number, radius: number, generations: number): void => {
    const [first, last] = [(y - radius + 1) / 2, (y + radius + 1) / 2].map((end) => Math.round(end * SPRITE_SIDE));
    for (let v = first; v <= last; v++) {
      for (let u = 0; u < SPRITE_SIDE; u++) {
        const squared = radius * radius - (unit(u) - x) ** 2 - (unit(v) - y) ** 2;
        if (squared > 0) heights[at(u, v)] = Math.max(heights[at(u, v)], z + Math.sqrt(squared));
      }
    }
    for (let child = 0; child < 14 && generations > 0; child++) {
      const [dx, dy, dz] = random.direction().map((value) => 0.82 * radius * value);
      swell(x + dx, y + dy, z + Math.abs(dz), radius * random.between(0.35, 0.55), generations - 1);
    }
  };
  swell(0, 0, 0, 0.6, 2);

  const { broad, medium } = noises();
  const step = SIDE / SPRITE_SIDE;
  // Torn by eddies, or it would look like soap bubbles.
  const smooth = heights.slice();
  for (let texel = 0; texel < heights.length; texel++) {
    const [u, v] = [texel % SPRITE_SIDE, Math.floor(texel / SPRITE_SIDE)];
    const eddy = (shift: number): number =>
      Math.round(7 * broad[texelAt(step * u + shift, step * v)] + 2 * medium[texelAt(step * u, step * v + shift)]);
    heights[texel] = smooth[at(u + eddy(0), v + eddy(200))] * (1 + 0.05 * medium[texelAt(step * u, step * v)]);
  }
  const texels = new Uint8ClampedArray(4 * heights.length);
  const mean = (u: number, v: number, reach: number): number => {
    let sum = 0;
    for (let tap = 0; tap < 9; tap++)
      sum += heights[at(u + reach * ((tap % 3) - 1), v + reach * (Math.floor(tap / 3) - 1))];
    return sum / 9;
  };
  for (let v = 0; v < SPRITE_SIDE; v++) {
    for (let u = 0; u < SPRITE_SIDE; u++) {
      const [across, down] = [mean(u - 2, v, 1) - mean(u + 2, v, 1), mean(u, v - 2, 1) - mean(u, v + 2, 1)];
      const slope = Math.hypot(across, down, 10 / SPRITE_SIDE);
      const wisp = broad[texelAt(step * u, step * v)];
      const body = (mean(u, v, 2) + mean(u, v, 5)) * (0.55 + 0.3 * wisp);
      const texel = 4 * at(u, v);
      texels[texel] = 128 + (127 * across) / slope;
      texels[texel + 1] = 128 + (127 * down) / slope;
      texels[texel + 2] = 200 + 900 * (mean(u, v, 1) - mean(u, v, 6));
      texels[texel + 3] = 255 * ramp(0, 1, body) * (1 - ramp(0.75, 0.98, Math.hypot(unit(u), unit(v))));
    }
  }
  const texture = tiling(new DataTexture(new Uint8Array(texels.buffer), SPRITE_SIDE, SPRITE_SIDE));
  texture.anisotropy = 1;
  return texture;
}

const VARYINGS = /* glsl */ `
  varying vec2 vSprite;
  varying float vClearance;
  flat varying vec3 vSun;
  flat varying vec2 vSky;
  // With the opacity; and with the heat.
  flat varying vec4 vSunlight, vSkylight;
`;

/** Billows, lit by the scene's first directional light and by the sky. All but the sprite's own relief is worked out for each corner. */
export function cloudMaterial(): ShaderMaterial {
  const sprite = paintBillow();
  const material = new ShaderMaterial({
    uniforms: { ...UniformsUtils.clone(UniformsLib.lights), sprite: { value: sprite } },
    lights: true,
    transparent: true,
    depthWrite: false,
    vertexShader: /* glsl */ `
      #include <common>
      #include <lights_pars_begin>
      ${VARYINGS}
      // Centre and radius; colour and opacity; the way out of the cloud and the depth in it; its roll in x and z, its turn and its heat.
      attribute vec4 ball, tint, cover, spin;
      attribute float ground;
      void main() {
        vec4 eye = modelViewMatrix * vec4(ball.xyz, 1.0);
        vec3 up = modelViewMatrix[1].xyz, outward = mat3(modelViewMatrix) * cover.xyz;
        vec3 sun = up, sunlight = vec3(0.6);
        #if NUM_DIR_LIGHTS > 0
          sun = directionalLights[0].direction;
          sunlight = directionalLights[0].color * RECIPROCAL_PI;
        #endif
        vec3 skylight = ambientLightColor * RECIPROCAL_PI + sunlight.g * vec3(0.36, 0.4, 0.48);

        // One that the camera is inside would only blind the player.
        float opacity = tint.a * (isOrthographic ? 1.0 : smoothstep(0.7 * ball.w, 1.8 * ball.w, -eye.z));
        float angle = spin.z - (mat3(modelViewMatrix) * vec3(spin.x, 0.0, spin.y)).x;
        mat2 turn = mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
        vec3 offset = opacity > 0.004 ? vec3(ball.w * turn * position.xy, 0.0) : vec3(0.0);
        vClearance = (ball.y - ground + dot(offset, up)) / ball.w;
        // Drawn in front of its middle, so that it veils what it surrounds and is not sliced by it.
        gl_Position = projectionMatrix * vec4(eye.xyz + offset, 1.0);
        vec4 front = projectionMatrix * vec4(eye.xy, eye.z + 0.6 * ball.w, 1.0);
        gl_Position.z = gl_Position.w * front.z / front.w;

        float sunned = mix(1.0, smoothstep(-0.7, 0.6, dot(outward, sun)), 0.8 * cover.w);
        vSprite = 0.5 + 0.5 * position.xy;
        vSun = vec3(sun.xy * turn, 0.55 + 0.25 * sun.z);
        vSky = up.xy * turn;
        vSunlight = vec4(tint.rgb * sunlight * sunned, opacity);
        vSkylight = vec4(tint.rgb * skylight * (1.0 - 0.3 * cover.w * (1.0 - cover.y)), spin.w);
      }`,
    fragmentShader: /* glsl */ `
      uniform sampler2D sprite;
      ${VARYINGS}
      void main() {
        vec4 billow = texture2D(sprite, vSprite);
        // As it thins, light passes through it and its relief is lost.
        vec2 slope = (billow.xy + vSprite - 1.0) * (0.3 + 0.9 * vSunlight.a);
        float open = mix(0.8, billow.b, vSunlight.a);
        vec3 color = vSunlight.rgb * max(vSun.z + dot(slope, vSun.xy), 0.05) + vSkylight.rgb * (0.3 + open + 0.5 * dot(slope, vSky.xy));
        color *= 0.7 + 0.3 * min(vClearance, 1.0);
        float heat = vSkylight.a * (0.6 + 0.4 * billow.a) * (2.1 - 1.4 * billow.b);
        color += vec3(6.0, 0.3 + 1.7 * heat, 0.35 * heat * heat) * heat * heat;
        gl_FragColor = vec4(color, vSunlight.a * billow.a * smoothstep(-0.25, 0.1, vClearance));
        #include <tonemapping_fragment>
        #include <colorspace_fragment>
      }`,
  });
  material.addEventListener('dispose', () => sprite.dispose());
  return material;
}
