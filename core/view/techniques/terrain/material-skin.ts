import { BufferAttribute, MeshStandardMaterial, type BufferGeometry } from 'three';
import { lookOf, LOOKS, tintOf } from '../../../looks/looks.ts';
import type { Material } from '../../../structure/materials.ts';
import type { PartState } from '../../part-state.ts';
import { Skin } from '../../skin.ts';
import { IMAGES_GLSL } from '../../surfaces/image-layers.ts';
import type { SurfaceTextures } from '../../surfaces/surface-textures.ts';

const VARYINGS_GLSL = 'varying vec3 vPlace, vFacing; flat varying vec4 vFinish;';

const HEAD_GLSL = /* glsl */ `
  ${VARYINGS_GLSL}
  ${IMAGES_GLSL}
  uniform mediump sampler2DArray surfaceColors, surfaceReliefs;

  // Adds the look, as it falls on the ground from one side, to the sums.
  void project(vec2 at, float share, vec3 facing, inout vec4 surface, inout vec3 lean) {
    vec2 stepX = dFdx(at), stepY = dFdy(at);
    vec3 across = cross(dFdy(-vViewPosition), facing), down = cross(facing, dFdx(-vViewPosition));
    if (share < 0.004) return;
    vec3 color = textureGrad(surfaceColors, vec3(at, vFinish.a), stepX, stepY).rgb;
    vec4 relief = textureGrad(surfaceReliefs, vec3(at, vFinish.a), stepX, stepY);
    showImages(at, stepX, stepY, vFinish.a, color, relief);
    vec3 u = across * stepX.x + down * stepY.x, v = across * stepX.y + down * stepY.y;
    vec2 slope = relief.xy * 2.0 - 1.0;
    surface += share * vec4(color, relief.b);
    lean += share * (u * slope.x + v * slope.y) * inversesqrt(max(max(dot(u, u), dot(v, v)), 1e-30));
  }
`;

const FRAGMENT_GLSL = /* glsl */ `{
  vec3 shares = pow(abs(normalize(vFacing)), vec3(10.0)), lean = vec3(0.0);
  shares /= shares.x + shares.y + shares.z;
  vec4 surface = vec4(0.0);
  project(vPlace.zy, shares.x, normal, surface, lean);
  project(vec2(vPlace.x, -vPlace.z), shares.y, normal, surface, lean);
  project(vPlace.xy, shares.z, normal, surface, lean);
  diffuseColor.rgb = vFinish.rgb * surface.rgb;
  roughnessFactor = surface.a;
  normal = normalize(normal + lean);
}`;

/** For a terrain that has a material. Its look is laid on from above, and from the side on cliffs. */
export class MaterialSkin extends Skin {
  constructor(state: PartState, surfaces: SurfaceTextures) {
    const material = new MeshStandardMaterial({ name: 'terrain' });
    material.onBeforeRender = () => surfaces.update();
    const patch = {
      uniforms: surfaces.uniforms,
      vertexHead: `attribute vec4 finish; attribute float lookSize; ${VARYINGS_GLSL}`,
      vertex: 'vPlace = position / lookSize; vFacing = normal; vFinish = finish;',
      fragmentHead: HEAD_GLSL,
      fragment: FRAGMENT_GLSL,
    };
    super(material, state, [patch]);
  }
}

/** Gives a geometry what a `MaterialSkin` reads. */
export function finishTerrain(geometry: BufferGeometry, material: Material, surfaces: SurfaceTextures): BufferGeometry {
  const own = lookOf(material, false);
  // Ground cannot be seen through.
  const look = own.texture ? own : LOOKS.plaster;
  const repeated = (values: readonly number[]): BufferAttribute => {
    const array = new Float32Array(values.length * geometry.attributes.position.count);
    return new BufferAttribute(
      array.map((_, at) => values[at % values.length]),
      values.length,
    );
  };
  return geometry
    .setAttribute('finish', repeated([...tintOf(material, false).toArray(), surfaces.layerOf(look)]))
    .setAttribute('lookSize', repeated([look.size]));
}
