import { DataTexture, RGIntegerFormat, UnsignedShortType } from 'three';
import type { AlphaClipData } from '../../../techniques/alpha-clip/data.ts';
import { atlasTexels, blobRows } from '../../../techniques/alpha-clip/shader-tables.ts';
import type { ShaderPatch } from '../../part-shader.ts';
import type { TexelSheet } from '../../texel-sheet.ts';
import { TexelTable } from '../../texel-table.ts';

// With multisampling, a pixel's centre may lie outside its triangle; centroid keeps the look-up on it.
const VARYINGS = /* glsl */ `
  centroid varying vec2 vAtlas;
  centroid varying vec3 vBeneath;
  // The same at the centre, since only those have true derivatives.
  varying vec2 vAtlasAtCenter;
  varying vec3 vBeneathAtCenter;
`;

/** The texel's id, or on a rim the first candidate that holds the point. Where all of them stand, no plane is tested. */
const CHUNK_AT = /* glsl */ `
  uniform highp usampler2D chunkAtlas;
  uniform ivec2 blobTable;

  vec4 blobRow(int row) { return tableRow(blobTable, row); }
  bool stands(int id) { return id == 0 || partState(vFirstPart + id - 1).standing; }

  ivec2 atlasTexel(vec2 place) {
    ivec2 size = textureSize(chunkAtlas, 0);
    return ivec2(texelFetch(chunkAtlas, clamp(ivec2(place * vec2(size)), ivec2(0), size - 1), 0).xy);
  }

  int candidateHolding(int entry, vec3 point) {
    while (entry > 0) {
      ivec4 candidate = ivec4(blobRow(entry));
      int row = candidate.z;
      while (row < candidate.w && dot(blobRow(row), vec4(point, -1.0)) <= 0.0) row++;
      if (row == candidate.w) return candidate.x;
      entry = candidate.y;
    }
    return 0;
  }

  int chunkAt(ivec2 texel) {
    bool exact = coloredParts > 0;
    for (int entry = texel.y; entry > 0 && !exact; ) {
      ivec4 candidate = ivec4(blobRow(entry));
      exact = !stands(candidate.x);
      entry = candidate.y;
    }
    return texel.y == 0 || !exact ? texel.x : candidateHolding(texel.y, vBeneath);
  }
`;

/**
 * A discard takes every sample of a pixel, while a backside ends on the rim itself, so between the two the inside would
 * show. A pixel on a rim therefore keeps its front face if any of it stands, and its back face only if all of it does.
 */
const CLIP = /* glsl */ `
  ivec2 ownTexel = vDamaged > 0.0 || coloredParts > 0 ? atlasTexel(vAtlas) : ivec2(0);
  int chunk = chunkAt(ownTexel);
  bool isKept = stands(chunk);
  #ifndef SHADOW_PASS
    mat2 atlasSteps = mat2(dFdx(vAtlasAtCenter), dFdy(vAtlasAtCenter));
    mat2x3 pointSteps = mat2x3(dFdx(vBeneathAtCenter), dFdy(vBeneathAtCenter));
    // A pixel may span metres of a face that is seen edge on, so no further than a texel.
    float reach = min(0.375, 1.0 / (float(textureSize(chunkAtlas, 0).x) * (length(atlasSteps[0]) + length(atlasSteps[1]))));
    for (int corner = 0; corner < 4 && vDamaged > 0.0 && isKept != gl_FrontFacing; corner++) {
      vec2 offset = reach * vec2(2 * (corner & 1) - 1, (corner & 2) - 1);
      // The next texel may be another chart's, so only its planes are trusted, never its id.
      int entry = atlasTexel(vAtlas + atlasSteps * offset).y;
      int other = candidateHolding(entry > 0 ? entry : ownTexel.y, vBeneath + pointSteps * offset);
      if (other > 0) isKept = stands(chunk = other);
    }
  #endif
  if (!isKept) discard;
`;

/** Cuts the holes: discards the building's surface wherever its chunk no longer stands. */
export class AtlasClip {
  readonly patch: ShaderPatch;
  private readonly texture: DataTexture;
  private readonly blobs: TexelTable;

  constructor(data: AlphaClipData, sheet: TexelSheet) {
    const { atlas, depth } = data;
    this.texture = new DataTexture(atlasTexels(data), atlas.size, atlas.size, RGIntegerFormat, UnsignedShortType);
    this.texture.needsUpdate = true;
    this.blobs = new TexelTable(sheet);
    this.blobs.set(blobRows(data));
    this.patch = {
      uniforms: { chunkAtlas: { value: this.texture }, blobTable: this.blobs.uniform, testDepth: { value: depth } },
      vertexHead: `${VARYINGS} attribute vec2 atlasUv; uniform float testDepth;`,
      vertex: 'vAtlasAtCenter = vAtlas = atlasUv; vBeneathAtCenter = vBeneath = position - testDepth * normal;',
      fragmentHead: VARYINGS + CHUNK_AT,
      clip: CLIP,
      fragment: 'if (chunk > 0) overlay = partColor(vFirstPart + chunk - 1);',
    };
  }

  dispose(): void {
    this.texture.dispose();
    this.blobs.empty();
  }
}
