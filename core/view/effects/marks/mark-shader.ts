import { Color, DataArrayTexture, Vector2, Vector3, Vector4 } from 'three';
import type { ShaderPatch } from '../../part-shader.ts';
import { tiling } from '../../surfaces/tiling.ts';
import type { TexelSheet } from '../../texel-sheet.ts';
import { TexelTable } from '../../texel-table.ts';
import { Art, ART_LAYERS, ART_SIDE, paintMarks } from './mark-art.ts';

/** A part shows this many of its marks, the newest, so that no pixel costs more. */
const MARKS_ON_A_PART = 48;
export const MOST_FLASHES = 4;
/** The density that a full byte of the map of settled dust stands for. Dust covers 1 - e^-density of a surface. */
export const THICKEST = 2;
const LAYER_BYTES = 4 * ART_SIDE * ART_SIDE;

export const FLASH_GLSL = 'vec3(1.0, 0.52, 0.2)';

/** Gives `dustAt`: the share that settled dust covers of a level surface at a point in drawing space. */
export const FALLOUT_GLSL = /* glsl */ `
  uniform mediump sampler2DArray markArt;
  // Drawing space to the map's two axes, with height as its green.
  uniform vec3 falloutCorner, falloutScale;

  float dustAt(vec3 point, float blur) {
    vec3 mapped = (point - falloutCorner) * falloutScale;
    vec2 dust = textureLod(markArt, vec3(clamp(mapped.xz, 0.0, 1.0), ${ART_LAYERS}.0), 0.0).rg;
    float mottle = textureLod(markArt, vec3(0.19 * point.xz, 0.0), blur + ${Math.log2(0.19 * ART_SIDE).toFixed(2)}).a;
    float under = clamp((dust.g - mapped.y) / (2.0 * falloutScale.y), 0.0, 1.0);
    return under - under * exp(-${THICKEST * 2}.0 * dust.r * mottle * mottle);
  }
`;

const VARYINGS = /* glsl */ `
  flat varying int vMarks;
  varying vec3 vMarkPlace, vMarkFacing, vDrawn;
  uniform ivec2 markTable;
  vec4 markTexel(float index) { return tableRow(markTable, int(index)); }
`;

// Marks are balls in asset space, which paint whatever faces of their parts they cut. So none can hang in the air.
const FRAGMENT = /* glsl */ `{
  float blur = log2(length(fwidth(vMarkPlace)) * 0.5 + 1e-6), hollow = 0.0;
  vec3 facing = normalize(vMarkFacing);
  vec3 across = normalize(vec3(facing.z + 1e-3, 0.0, -facing.x));
  vec4 link = vec4(float(vMarks));
  for (int left = ${MARKS_ON_A_PART}; left > 0 && link.x > 0.0; left--) {
    link = markTexel(link.x);
    vec4 ball = markTexel(link.y);
    vec3 offset = vMarkPlace - ball.xyz;
    if (dot(offset, offset) > ball.w * ball.w) continue;
    vec4 inside = markTexel(link.z);
    float behind = dot(offset, facing);
    vec2 way = vec2(dot(offset, across), dot(offset, cross(facing, across)));
    // A hole keeps its shape on a face that lies a little off it, as that of a dent or a sack does.
    float radius = length(vec3(way, behind * (inside.w == ${Art.scorch}.0 ? 1.0 : 0.3))) / ball.w;
    float angle = atan(way.y, way.x) + link.w;
    vec2 at = 0.5 + 0.5 * radius * vec2(cos(angle), sin(angle));
    vec3 art = textureLod(markArt, vec3(at, inside.w), blur + log2(${ART_SIDE / 2}.0 / ball.w)).rgb;
    art = mix(art, vec3(1.0, 0.0, 0.0), smoothstep(0.08, 0.2, behind));
    diffuseColor = mix(diffuseColor, vec4(inside.rgb, 1.0), art.g);
    diffuseColor.rgb *= art.r;
    float dulled = max(art.g, 1.0 - art.r);
    roughnessFactor = mix(roughnessFactor, 1.0, dulled);
    metalnessFactor *= 1.0 - dulled;
    hollow += 0.35 * art.b * ball.w;
  }
  vec3 right = dFdx(vViewPosition), up = dFdy(vViewPosition);
  normal = normalize(normal - right * dFdx(hollow) / (dot(right, right) + 1e-12) - up * dFdy(hollow) / (dot(up, up) + 1e-12));

  vec3 outward = normal * mat3(viewMatrix);
  if (dusty) {
    float cover = dustAt(vDrawn, blur) * (0.1 + 0.5 * smoothstep(0.1, 0.8, outward.y));
    diffuseColor = mix(diffuseColor, vec4(dustColor, 1.0), cover);
    roughnessFactor = mix(roughnessFactor, 1.0, cover);
    metalnessFactor *= 1.0 - cover;
  }
  for (int flash = 0; flash < flashCount; flash++) {
    vec3 toward = (flashes[flash].xyz - vDrawn) / flashes[flash].w;
    float near = max(1.0 - length(toward), 0.0), lit = max(0.15 + dot(outward, normalize(toward)), 0.0);
    totalEmissiveRadiance += diffuseColor.rgb * ${FLASH_GLSL} * flashPowers[flash] * near * near * lit;
  }
}`;

const MARKS: ShaderPatch = {
  vertexHead: `${VARYINGS} uniform vec2 markHeads;`,
  vertex: /* glsl */ `
    vMarkPlace = position;
    vMarkFacing = normal;
    float markHead = scenePart < 0 ? markHeads.y + copy.y : float(scenePart);
    vMarks = markHeads.x > 0.0 && !placed && part >= 0.0 ? int(markTexel(markHead).x) : 0;`,
  drawn: 'vDrawn = transformed;',
  fragmentHead: /* glsl */ `
    ${VARYINGS}
    ${FALLOUT_GLSL}
    uniform bool dusty;
    uniform vec3 dustColor;
    uniform int flashCount;
    uniform vec4 flashes[${MOST_FLASHES}];
    uniform float flashPowers[${MOST_FLASHES}];`,
  fragment: FRAGMENT,
};

/** What every skin reads to show holes, scorch, settled dust and the light of blasts. It changes only uniforms. */
export class MarkShader {
  /** See `PartMarks`. */
  readonly table: TexelTable;
  readonly uniforms = {
    /** After the layers of the art comes the map of settled dust, which so needs no texture of its own. */
    markArt: { value: null as DataArrayTexture | null },
    /** Whether the table may be read, and where its heads for objects' scenery start. */
    markHeads: { value: new Vector2() },
    dusty: { value: false },
    dustColor: { value: new Color() },
    falloutCorner: { value: new Vector3() },
    falloutScale: { value: new Vector3(1, 1, 1) },
    flashCount: { value: 0 },
    /** Centre in drawing space, and reach. */
    flashes: { value: Array.from({ length: MOST_FLASHES }, () => new Vector4()) },
    flashPowers: { value: new Float32Array(MOST_FLASHES) },
  };
  /** It must follow all other patches. */
  readonly patch: ShaderPatch;
  /** Until its first upload a texture must go whole. */
  private uploaded = false;

  constructor(sheet: TexelSheet) {
    this.table = new TexelTable(sheet);
    this.patch = { ...MARKS, uniforms: { ...this.uniforms, markTable: this.table.uniform } };
  }

  /** A level that is only looked at never needs the art. */
  paint(): DataArrayTexture {
    const { markArt } = this.uniforms;
    if (markArt.value) return markArt.value;
    const texels = new Uint8Array(LAYER_BYTES * (ART_LAYERS + 1));
    texels.set(paintMarks());
    markArt.value = tiling(new DataArrayTexture(texels, ART_SIDE, ART_SIDE, ART_LAYERS + 1));
    markArt.value.onUpdate = () => (this.uploaded = true);
    return markArt.value;
  }

  /** The map of settled dust, which is uploaded when next drawn. A texel has its density in red, and its height in green. */
  editFallout(): Uint8Array {
    const texture = this.paint();
    if (this.uploaded) texture.addLayerUpdate(ART_LAYERS);
    texture.needsUpdate = true;
    return (texture.image.data as Uint8Array).subarray(LAYER_BYTES * ART_LAYERS);
  }

  /** Has all the layers uploaded, if one is waiting to be. */
  uploadWhole(): void {
    const texture = this.uniforms.markArt.value;
    if (!texture?.layerUpdates.size) return;
    texture.clearLayerUpdates();
    this.uploaded = false;
  }

  dispose(): void {
    this.uniforms.markArt.value?.dispose();
  }
}
