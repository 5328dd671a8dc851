import { Color, MeshStandardMaterial } from 'three';
import type { ShaderPatch } from '../part-shader.ts';
import type { PartState } from '../part-state.ts';
import { Skin } from '../skin.ts';
import { LOOKS } from '../../looks/looks.ts';
import { IMAGES_GLSL } from './image-layers.ts';
import type { SurfaceTextures } from './surface-textures.ts';

const GLAZE = new Color(LOOKS.tile.color);
const [CLAY, MORTAR] = [LOOKS.brick.color, LOOKS.brick.grout].map((color) => new Color(color));
/** Its product with a texel of brickwork is the share of clay in it. */
const CLAY_SHARE = [MORTAR.b, 0, -MORTAR.r].map((weight) => weight / (CLAY.r * MORTAR.b - CLAY.b * MORTAR.r));

const VARYINGS = /* glsl */ `
  varying vec2 vSurface;
  // Layer, finish (metalness, opacity, or below 0 for a glaze) and wear.
  flat varying vec3 vLook;
`;

const LOOK: ShaderPatch = {
  vertexHead: `${VARYINGS} attribute vec2 look; attribute vec3 sag;`,
  vertex: /* glsl */ `
    vSurface = uv;
    vLook = vec3(look, state.broken ? 0.0 : state.wear);
    transformed += sag * (state.broken ? 1.0 : state.wear);`,
  fragmentHead: VARYINGS,
};

const SOLID: ShaderPatch = {
  fragmentHead: `uniform mediump sampler2DArray surfaceColors, surfaceReliefs; ${IMAGES_GLSL}`,
  fragment: /* glsl */ `{
    float metal = max(vLook.y, 0.0);
    vec4 relief = texture(surfaceReliefs, vec3(vSurface, vLook.x));
    float weathering = textureLod(surfaceColors, vec3(0.137 * vSurface.yx, vLook.x), 2.0).a;
    float crack = smoothstep(0.9, 1.35, relief.a + 0.6 * sqrt(vLook.z)) * step(0.01, vLook.z) * (1.0 - metal);
    vec3 painted = texture(surfaceColors, vec3(vSurface, vLook.x)).rgb;
    showImages(vSurface, dFdx(vSurface), dFdy(vSurface), vLook.x, painted, relief);
    if (vLook.x < 0.0) weathering = 0.5;
    // A glaze's colour stays off the grout, whose share of a blurred texel shows in its roughness.
    vec3 glaze = vec3(${GLAZE.toArray().join()}) * clamp((0.88 - relief.b) / 0.75, 0.0, 1.0);
    if (vLook.y < -1.5) glaze = vec3(${CLAY.toArray().join()}) * max(dot(painted, vec3(${CLAY_SHARE.join()})), 0.0);
    diffuseColor.rgb = vLook.y < 0.0 ? max(painted + (diffuseColor.rgb - 1.0) * glaze, 0.0) : diffuseColor.rgb * painted;
    diffuseColor.rgb *= (0.8 + 0.4 * weathering) * (1.0 - 0.22 * vLook.z) * (1.0 - 0.7 * crack);
    roughnessFactor = relief.b;
    metalnessFactor = metal;

    vec3 across = cross(dFdy(-vViewPosition), normal), down = cross(normal, dFdx(-vViewPosition));
    vec2 stepX = dFdx(vSurface), stepY = dFdy(vSurface);
    vec3 u = across * stepX.x + down * stepY.x, v = across * stepX.y + down * stepY.y;
    vec2 slope = relief.xy * 2.0 - 1.0;
    vec3 lean = (u * slope.x + v * slope.y) * inversesqrt(max(max(dot(u, u), dot(v, v)), 1e-30));
    normal = normalize(lean + normal * sqrt(max(1.0 - dot(slope, slope), 0.05)));
  }`,
};

const GLASS: ShaderPatch = {
  fragment: /* glsl */ `{
    float grazing = 1.0 - abs(dot(normal, normalize(vViewPosition)));
    diffuseColor.a = mix(vLook.y + 0.3 * vLook.z, 0.9, grazing * grazing * grazing);
    roughnessFactor = 0.04;
    metalnessFactor = 0.75;
    // Tipped towards the sky, as a pane that mirrors only the ground it stands on cannot be seen.
    normal = normalize(normal + 0.25 * viewMatrix[1].xyz);
  }`,
};

/** For geometry from a `SurfaceWriter`. */
export function surfaceSkin(textures: SurfaceTextures, state: PartState, patches: readonly ShaderPatch[] = []): Skin {
  const material = new MeshStandardMaterial({ vertexColors: true });
  material.onBeforeRender = () => textures.update();
  return new Skin(material, state, [LOOK, { ...SOLID, uniforms: textures.uniforms }, ...patches]);
}

/** For inner faces: drawn a little deeper, or their edges would show through the outside as hairline cracks. */
export function liningSkin(textures: SurfaceTextures, state: PartState, patches: readonly ShaderPatch[]): Skin {
  const skin = surfaceSkin(textures, state, patches);
  skin.material.setValues({ polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 2 });
  return skin;
}

export function glassSkin(state: PartState): Skin {
  const material = new MeshStandardMaterial({ vertexColors: true, transparent: true, depthWrite: false });
  return new Skin(material, state, [LOOK, GLASS]);
}
