import { MeshStandardMaterial, type IUniform, type Material, type WebGLProgramParametersWithUniforms } from 'three';
import { makeRoomFor } from './glsl-names.ts';
import { keepPatch } from './kept-patch.ts';
import type { PartState } from './part-state.ts';
import { SLOT_TEXELS } from './placements.ts';
import { SHEET_GLSL } from './texel-sheet.ts';

/** GLSL that a technique adds to a skin. Both stages have `tableRow`, and `partState` and `partColor`, which take a scene part. */
export interface ShaderPatch {
  readonly uniforms?: Readonly<Record<string, IUniform>>;
  readonly vertexHead?: string;
  /** May change `transformed` and `objectNormal`, in asset space, and `shown`; or set `placed`, and give them in drawing space. Has `state`, `scenePart` and `object`. */
  readonly vertex?: string;
  /** Reads `transformed` once it is in drawing space. Only the picture runs it. */
  readonly drawn?: string;
  /** Where any patch of the skin clips, it is compiled into a game's shaders too, so it may use none of three.js's chunks. */
  readonly fragmentHead?: string;
  /** May `discard`, in every pass: one of `PICTURE_PASS`, `SHADOW_PASS` and `OVERRIDE_PASS` is defined. Has `vFirstPart` and `vObject`. */
  readonly clip?: string;
  /** May change `diffuseColor`, `roughnessFactor`, `metalnessFactor`, `normal`, `totalEmissiveRadiance` and `overlay`, the part's colour. */
  readonly fragment?: string;
}

/** Linear. */
export const HIGHLIGHT_GLSL = 'vec3(1.0, 0.36, 0.04)';

const STATE_GLSL = /* glsl */ `
${SHEET_GLSL}
uniform ivec2 partTable, partColors;
uniform int coloredParts;
uniform float seconds;

// A broken part is rubble while it is drawn as one piece in flight.
struct PartState { int slot; int holder; float wear; bool standing; bool broken; bool rubble; };

PartState partState(int scenePart) {
  vec4 texel = scenePart < 0 ? vec4(0.0) : tableRow(partTable, scenePart);
  bool broken = texel.z < 0.0;
  return PartState(int(texel.x) - 1, int(texel.z) - 1, texel.y, texel.z == 0.0, broken, broken && texel.x > 0.0);
}

vec4 partColor(int scenePart) {
  if (scenePart < 0 || scenePart >= coloredParts) return vec4(0.0);
  vec4 encoded = tableRow(partColors, scenePart) / 255.0;
  vec3 linear = mix(encoded.rgb / 12.92, pow((encoded.rgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, encoded.rgb));
  return vec4(linear, encoded.a);
}
`;

const VARYINGS_GLSL = /* glsl */ `
flat varying int vFirstPart;
flat varying int vObject;
flat varying vec4 vOverlay;
flat varying float vHighlight;
varying float vAltitude;
`;

/** For any vertex shader that places parts. */
export const PLACEMENT_HEAD_GLSL = /* glsl */ `
${STATE_GLSL}
${VARYINGS_GLSL}
uniform ivec2 slotTable;
uniform float explode;
uniform float groundHeight;
// The part in its asset, plus 1. Scenery has 0, and cut rubble -1 less its slot.
attribute float part;
// Where the exploded view moves the vertex.
attribute vec3 spread;
// The object's first part, and the object.
attribute vec2 copy;

vec4 slotRow(int slot, int row) { return tableRow(slotTable, ${SLOT_TEXELS} * slot + row); }
`;

/** Leaves `transformed` and `objectNormal` in drawing space. */
export function placementGlsl(inAssetSpace: string): string {
  return /* glsl */ `
    vec3 transformed = position;
    vec3 objectNormal = normal;
    int object = int(copy.y);
    int scenePart = part > 0.0 ? int(copy.x + part) - 1 : -1;
    PartState state = partState(scenePart);
    bool shown = !state.broken || state.rubble;
    vFirstPart = int(copy.x);
    vObject = object;
    bool placed = false;
    ${inAssetSpace}
    if (!placed) {
      int slot = part < 0.0 ? int(-part) - 1 : state.slot < 0 ? object : state.slot;
      vec4 x = slotRow(slot, 0), y = slotRow(slot, 1), z = slotRow(slot, 2);
      vec4 point = vec4(transformed + explode * spread, 1.0);
      transformed = shown ? vec3(dot(x, point), dot(y, point), dot(z, point)) : vec3(0.0);
      objectNormal *= mat3(cross(y.xyz, z.xyz), cross(z.xyz, x.xyz), cross(x.xyz, y.xyz));
    }
  `;
}

const SHADING_INPUTS_GLSL = /* glsl */ `
  vOverlay = partColor(scenePart);
  vHighlight = part < 0.0 || placed ? 0.0 : slotRow(object, 3).x;
  vAltitude = transformed.y - groundHeight;
`;

const OVERLAY_GLSL = /* glsl */ `
  diffuseColor = mix(diffuseColor, vec4(0.6 * overlay.rgb, 1.0), overlay.a);
  roughnessFactor = mix(roughnessFactor, 0.9, overlay.a);
  metalnessFactor *= 1.0 - overlay.a;
  float rim = 1.0 - abs(dot(nonPerturbedNormal, normalize(vViewPosition)));
  // Some of the colour glows, so that it can be read against a legend in the shade too.
  totalEmissiveRadiance += 0.2 * overlay.a * overlay.rgb + vHighlight * (0.02 + 0.08 * rim * rim) * ${HIGHLIGHT_GLSL};
`;

// The ground hides part of the sky from what is near it.
const CONTACT_SHADE_GLSL = 'reflectedLight.indirectDiffuse *= 0.62 + 0.38 * smoothstep(0.0, 0.7, abs(vAltitude));';

// From here on `position` and `normal` can be written, so that any shader finds its vertex already placed.
const WRITABLE_VERTEX_GLSL = /* glsl */ `
vec3 placedPosition, placedNormal;
void readVertex() { placedPosition = position; placedNormal = normal; }
#define position placedPosition
#define normal placedNormal
`;

const MAIN = /void\s+main\s*\([^)]*\)\s*\{/;

/** Only the picture is shaded. An override is a pass with a game's `scene.overrideMaterial`. */
export type Pass = 'picture' | 'shadow' | 'override';

/** After the chunk, or first in `main` where the shader has no such chunk. */
function insertAfter(source: string, chunk: string | undefined, code: string): string {
  const include = `#include <${chunk}>`;
  return source.replace(chunk && source.includes(include) ? include : MAIN, `$&\n${code}\n`);
}

/** Makes any shader move, hide and clip parts as the state says. */
export function patchShader(
  shader: WebGLProgramParametersWithUniforms,
  state: PartState,
  patches: readonly ShaderPatch[],
  pass: Pass,
): void {
  const code = (key: Exclude<keyof ShaderPatch, 'uniforms'>): string =>
    patches.map((patch) => patch[key] ?? '').join('\n');
  const lit = pass === 'picture';
  // Shaders are compiled again after a lost context, and three.js would fill its new textures with only what has changed.
  state.sheet.uploadWhole();
  state.marks.uploadWhole();
  if (pass === 'override') makeRoomFor(`${PLACEMENT_HEAD_GLSL}${code('vertexHead')}\n${code('fragmentHead')}`, shader);
  Object.assign(shader.uniforms, state.uniforms, ...patches.map((patch) => patch.uniforms));

  const placement = `{
    ${placementGlsl(code('vertex'))}
    ${lit ? SHADING_INPUTS_GLSL + code('drawn') : ''}
    position = transformed;
    normal = objectNormal;
  }`;
  // A patch may overwrite the vertex colour.
  const vertex = insertAfter(shader.vertexShader, lit ? 'color_vertex' : undefined, placement);
  shader.vertexShader =
    WRITABLE_VERTEX_GLSL + vertex.replace(MAIN, `${PLACEMENT_HEAD_GLSL}${code('vertexHead')}\n$& readVertex();`);

  if (!lit && code('clip').trim() === '') return;
  const head = `#define ${pass.toUpperCase()}_PASS${STATE_GLSL}${VARYINGS_GLSL}${code('fragmentHead')}`;
  const clip = lit ? code('clip') : `{${code('clip')}\n}`;
  const clipped = insertAfter(shader.fragmentShader, 'clipping_planes_fragment', clip);
  shader.fragmentShader = clipped.replace(MAIN, `\n${head}\n$&`);
  if (!lit) return;
  shader.fragmentShader = shader.fragmentShader
    .replace('#include <lights_physical_fragment>', `vec4 overlay = vOverlay;${code('fragment')}${OVERLAY_GLSL}\n$&`)
    .replace('#include <aomap_fragment>', `$&\n${CONTACT_SHADE_GLSL}`);
}

/** Makes a standard, depth or distance material follow the parts, whatever `onBeforeCompile` a game gives it later. */
export function placeParts(material: Material, state: PartState, patches: readonly ShaderPatch[]): void {
  const pass = material instanceof MeshStandardMaterial ? 'picture' : 'shadow';
  material.customProgramCacheKey = () => `parts${JSON.stringify(patches.map((patch) => ({ ...patch, uniforms: 0 })))}`;
  material.onBeforeCompile = (shader) => patchShader(shader, state, patches, pass);
  keepPatch(material);
}
