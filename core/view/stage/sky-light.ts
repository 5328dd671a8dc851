import {
  Color,
  CubeTexture,
  DataTexture,
  DataUtils,
  HalfFloatType,
  LinearMipmapLinearFilter,
  PMREMGenerator,
  Vector3,
} from 'three';
import { noises, ramp, texelAt } from '../../looks/noise.ts';
import { SUN_DIRECTION } from './sky.ts';

/** Texels along a face of each level, from a mirror's to a fully rough surface's. */
const SIDES = [64, 32, 16, 8];
/** Of the cube that the blurred levels are summed from. */
const SAMPLED_SIDE = 16;

const [HORIZON, OVERHEAD, CLOUD, EARTH] = [0xdfe4e8, 0x93abd0, 0xffffff, 0xa0978a].map((hex) => new Color(hex));

type Light = (ray: Vector3) => Color;

function lightFrom(ray: Vector3): Color {
  const [across, up] = [Math.atan2(ray.z, ray.x) / (2 * Math.PI) + 0.5, Math.asin(ray.y) / Math.PI + 0.5];
  return new Color()
    .lerpColors(HORIZON, OVERHEAD, ramp(0, 0.6, ray.y))
    .lerp(CLOUD, ramp(0, 0.6, noises().broad[texelAt(512 * across, 768 * up)]))
    .multiplyScalar(1 + 1.2 * ramp(0.3, 1, ray.dot(SUN_DIRECTION)))
    .lerp(EARTH, 1 - ramp(-0.1, 0.02, ray.y));
}

/** The middles of the texels, face by face, on a cube from -1 to 1. three.js mirrors an uploaded cube in x. */
function cubePoints(side: number): Vector3[][] {
  const faces: ((u: number, v: number) => Vector3)[] = [
    (u, v) => new Vector3(-1, -v, -u),
    (u, v) => new Vector3(1, -v, u),
    (u, v) => new Vector3(-u, 1, v),
    (u, v) => new Vector3(-u, -1, -v),
    (u, v) => new Vector3(-u, -v, 1),
    (u, v) => new Vector3(u, -v, -1),
  ];
  const at = (texel: number): number => (2 * texel + 1) / side - 1;
  return faces.map((face) =>
    Array.from({ length: side * side }, (_, i) => face(at(i % side), at(Math.floor(i / side)))),
  );
}

/** For each texel: its ray, its solid angle, and its light. */
function sampleSky(): Float64Array {
  const rows = cubePoints(SAMPLED_SIDE)
    .flat()
    .flatMap((point) => {
      const ray = point.clone().normalize();
      return [...ray, point.length() ** -3, ...lightFrom(ray)];
    });
  return Float64Array.from(rows);
}

/** The light as a surface of that roughness mirrors it, by the GGX lobe. */
function blurred(samples: Float64Array, roughness: number): Light {
  const spread = roughness ** 4;
  return ({ x, y, z }) => {
    let [red, green, blue, total] = [0, 0, 0, 0];
    for (let at = 0; at < samples.length; at += 7) {
      const facing = x * samples[at] + y * samples[at + 1] + z * samples[at + 2];
      if (facing <= 0) continue;
      const falloff = 1 + spread + (spread - 1) * facing;
      const weight = (facing * samples[at + 3]) / (falloff * falloff);
      red += weight * samples[at + 4];
      green += weight * samples[at + 5];
      blue += weight * samples[at + 6];
      total += weight;
    }
    return new Color(red / total, green / total, blue / total);
  };
}

function cubeOf(side: number, light: Light): CubeTexture {
  const faces = cubePoints(side).map((points) => {
    const texels = new Uint16Array(4 * points.length);
    points.forEach((point, texel) => {
      const { r, g, b } = light(point.normalize());
      texels.set([r, g, b, 1].map(DataUtils.toHalfFloat), 4 * texel);
    });
    return new DataTexture(texels, side, side);
  });
  return Object.assign(new CubeTexture(faces), { type: HalfFloatType });
}

/**
 * The light of the sky and of the ground, without the sun, already blurred for each roughness. three.js would first
 * enlarge it to 256 texels a face, and with no GPU it takes seconds to blur that.
 */
export function skyLight(): CubeTexture {
  const samples = sampleSky();
  const last = SIDES.length - 1;
  const [sharp, ...rough] = SIDES.map((side, level) =>
    cubeOf(side, level === 0 ? lightFrom : blurred(samples, PMREMGenerator.lodToRoughness(level, last))),
  );
  // An uploaded cube's list leaves out its first level, yet three.js reads the count of levels and a width from it.
  const levels = [...rough, cubeOf(SIDES[last] / 2, blurred(samples, 1))];
  const mipmaps = levels.map(({ image }, level) => ({ image, width: SIDES[level] }));
  const filtering = { isPMREMTexture: true, generateMipmaps: false, minFilter: LinearMipmapLinearFilter };
  return Object.assign(sharp, filtering, { mipmaps, needsUpdate: true });
}
