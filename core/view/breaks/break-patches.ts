import type { ShaderPatch } from '../part-shader.ts';
import type { TexelTable } from '../texel-table.ts';

const TABLE_GLSL = /* glsl */ `
  uniform ivec2 breakTable;
  // Whether the part's outer and its inner faces are redrawn, and how much a break beside it has cracked it.
  vec3 breakState(int scenePart) {
    return scenePart < 0 || explode > 0.0 ? vec3(0.0) : tableRow(breakTable, scenePart).xyz;
  }
`;

/** For an asset's own faces on one side: they make way for those of a part that is redrawn. */
export function yieldingPatch(table: TexelTable, inner: boolean): ShaderPatch {
  return {
    uniforms: { breakTable: table.uniform },
    vertexHead: TABLE_GLSL,
    vertex: `shown = shown && breakState(scenePart).${inner ? 'y' : 'x'} == 0.0;`,
  };
}

/** Metres that a crack opens before its bars start to pull out, and before they have. The state's bars allow 0.15. */
const BARS_HOLD = '0.3, 0.45';

/** For the faces and bars of redrawn parts. See `Scar`. */
export function breakPatch(table: TexelTable): ShaderPatch {
  return {
    uniforms: { breakTable: table.uniform },
    vertexHead: /* glsl */ `
      ${TABLE_GLSL}
      attribute vec4 scar;
      varying float vGap;
      flat varying vec2 vUnder;
      flat varying vec3 vUnderTint;
      vec3 inSlot(int slot, vec4 point) {
        return vec3(dot(slotRow(slot, 0), point), dot(slotRow(slot, 1), point), dot(slotRow(slot, 2), point));
      }`,
    vertex: /* glsl */ `
      vec3 redrawn = breakState(scenePart);
      shown = shown && (redrawn.x > 0.0 || part < 0.0);
      vLook.z = max(vLook.z, redrawn.z);
      vGap = scar.w > 0.0 ? 9.0 : scar.x;
      vUnder = scar.yz;
      vUnderTint = vec3((ivec3(-scar.w) >> ivec3(0, 8, 16)) & 255) / 128.0;
      vUnderTint *= vUnderTint;
      if (shown && scar.w > 0.0) {
        PartState across = partState(int(copy.x) + int(scar.w) - 1);
        int near = state.slot < 0 ? object : state.slot, far = across.slot < 0 ? object : across.slot;
        vec4 root = vec4(scar.xyz, 1.0), point = vec4(transformed, 1.0);
        float held = across.broken ? 0.0 : 1.0 - smoothstep(${BARS_HOLD}, distance(inSlot(near, root), inSlot(far, root)));
        transformed = mix(inSlot(near, point), inSlot(far, point), held * 2.0 * fract(scar.w));
        objectNormal = inSlot(near, vec4(objectNormal, 0.0));
        placed = true;
      }`,
    fragmentHead: 'varying float vGap; flat varying vec2 vUnder; flat varying vec3 vUnderTint;',
    fragment: /* glsl */ `{
      bool coated = vUnder.y < 0.0;
      vec3 under = vec3(vSurface * abs(vUnder.y), vUnder.x);
      vec2 stepX = dFdx(under.xy), stepY = dFdy(under.xy);
      if (vGap < 8.0) {
        // Every texture's alpha holds the same noise, and every relief's the same net of cracks.
        vec2 at = under.xy * (coated ? 0.8 : 0.55);
        float ragged = textureLod(surfaceColors, vec3(at, under.z), 0.0).a - 0.5;
        float net = textureGrad(surfaceReliefs, vec3(0.8 * at, under.z), 0.5 * stepX, 0.5 * stepY).a;
        float near = 1.0 - smoothstep(0.35, 1.0, vGap);
        float flaked = coated
          ? max(0.5 - vGap + 0.9 * ragged * min(2.0 - 2.0 * vGap, 1.0), 0.3 * sqrt(vLook.z) - 0.3 + 0.6 * ragged)
          : 0.2 - vGap + 1.5 * ragged * near;
        float bare = smoothstep(0.0, 0.012, flaked);
        vec3 core = textureGrad(surfaceColors, under, stepX, stepY).rgb;
        vec4 relief = textureGrad(surfaceReliefs, under, stepX, stepY);
        showImages(under.xy, stepX, stepY, under.z, core, relief);
        core *= vUnderTint;
        // Crumbs of the coat cling near its edge, which throws a thin shadow.
        if (coated) core = mix(core, vec3(0.42, 0.39, 0.33), 0.75 * (1.0 - smoothstep(0.03, 0.16, flaked)));
        core *= mix(0.45, 1.0, smoothstep(0.0, coated ? 0.045 : 0.09, flaked));
        diffuseColor.rgb *= (1.0 - 0.14 * near) * (1.0 - 0.75 * near * smoothstep(0.35, 0.8, net + ragged));
        diffuseColor.rgb = mix(diffuseColor.rgb, core, bare);
        roughnessFactor = mix(roughnessFactor, 0.95, bare);
        normal = normalize(normal + bare * 1.6 * vec3(relief.xy - 0.5, 0.0));
      }
    }`,
  };
}
