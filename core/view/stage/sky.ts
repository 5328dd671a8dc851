import { Color, DataTexture, Mesh, PlaneGeometry, RedFormat, ShaderMaterial, Vector3 } from 'three';
import { noises, ramp, SIDE } from '../../looks/noise.ts';
import { guardOverrides } from '../override-pass.ts';
import { tiling } from '../surfaces/tiling.ts';

/** Towards the sun: low enough to rake across broken faces, and on the side that a level is first seen from. */
export const SUN_DIRECTION = new Vector3(-0.56, 0.62, 0.55).normalize();
export const HAZE = new Color(0xcfd8de);
const ZENITH = new Color(0x4a82c8);

/** A gradient with thin cloud, drawn behind everything and not tone mapped, so that its horizon matches the haze. */
export class Sky extends Mesh<PlaneGeometry, ShaderMaterial> {
  private readonly clouds: DataTexture;

  constructor() {
    const cover = Uint8Array.from(noises().broad, (value) => 255 * ramp(-0.1, 1.1, value));
    const clouds = tiling(new DataTexture(cover, SIDE, SIDE, RedFormat));
    clouds.anisotropy = 1;
    const material = new ShaderMaterial({
      uniforms: {
        clouds: { value: clouds },
        haze: { value: HAZE },
        zenith: { value: ZENITH },
        sun: { value: SUN_DIRECTION },
      },
      depthWrite: false,
      vertexShader: /* glsl */ `
        varying vec3 vRay;
        void main() {
          vec2 zoom = isOrthographic ? vec2(4.0) : vec2(projectionMatrix[0][0], projectionMatrix[1][1]);
          vRay = vec3(position.xy / zoom, -1.0) * mat3(viewMatrix);
          gl_Position = vec4(position.xy, 1.0, 1.0);
        }`,
      fragmentShader: /* glsl */ `
        uniform sampler2D clouds;
        uniform vec3 haze, zenith, sun;
        varying vec3 vRay;
        void main() {
          vec3 ray = normalize(vRay);
          float up = max(ray.y, 0.0), lift = smoothstep(0.0, 0.12, up);
          vec3 color = mix(zenith, haze, exp(-4.5 * up));
          color = mix(color, vec3(0.95, 0.94, 0.92), 0.85 * lift * texture2D(clouds, vec2(0.11, 0.17) * ray.xz / (up + 0.12)).r);
          float away = 1.0 - dot(ray, sun);
          color += lift * vec3(1.0, 0.88, 0.68) * (0.3 * exp(-14.0 * away) + exp(-1500.0 * away));
          gl_FragColor = vec4(color, 1.0);
          #include <colorspace_fragment>
        }`,
    });
    super(new PlaneGeometry(2, 2), material);
    this.clouds = clouds;
    this.frustumCulled = false;
    // After everything solid, so that covered pixels cost nothing.
    this.renderOrder = 3;
    guardOverrides(this);
  }

  override raycast(): void {}

  override dispose(): void {
    for (const each of [this.geometry, this.material, this.clouds]) each.dispose();
  }
}
