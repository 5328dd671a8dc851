import type { ModelMaterial, ModelMesh } from '../../models/model.ts';
import { matchesName } from '../../models/names.ts';
import type { Attachment, Baked } from '../contract.ts';
import { MOST_CANDIDATES } from './atlas/mark.ts';
import type { TexelMap } from './atlas/texel-map.ts';
import { isPlaced, type Blob } from './blobs/placed.ts';
import { namesOf } from './burning.ts';
import type { Atlas } from './data.ts';
import type { ModelFields } from './fields.ts';

type Warning = NonNullable<Baked['warnings']>[number];

const LEAST_TEXELS = 4;
/** The share of texels that may hold more than one chart. */
const MOST_CROWDING = 0.1;
const LARGER_ATLAS = 'raise the model\'s "atlasSize"';

function subject({ meshName }: Blob): string {
  return meshName === undefined ? 'the blob' : `the mesh "${meshName}"`;
}

export function blobWarnings(
  attachments: readonly Attachment[],
  all: readonly Blob[],
  kept: readonly Blob[],
): Warning[] {
  const shaped = new Set(all.map((blob) => blob.attachment));
  const marking = new Set(kept);
  const shapeless = attachments.flatMap(({ fields }, attachment) => {
    const remedy = fields.shape === 'hull' ? 'Give it at least four "points".' : 'Check its scale.';
    const message = `the blob has no volume. ${remedy}`;
    return shaped.has(attachment) ? [] : [{ code: 'empty-blob', message, attachment }];
  });
  const idle = all
    .filter((blob) => isPlaced(blob) && !marking.has(blob))
    .map((blob) => ({
      code: 'empty-blob',
      message: `${subject(blob)} touches nothing: it holds no surface of the model that another blob has not taken. Move it, or delete it.`,
      attachment: blob.attachment,
    }));
  const message = 'the model has no chunks, so nothing can break. Set "pieces", or place blobs on it.';
  return [...shapeless, ...idle, ...(kept.length > 0 ? [] : [{ code: 'no-chunks', message }])];
}

export function atlasWarnings(
  { size, texels, crowding }: TexelMap,
  { ids, candidates }: Atlas,
  blobs: readonly Blob[],
): Warning[] {
  const counts = new Uint32Array(blobs.length + 1);
  for (let i = 0; i < texels.length; i++) counts[ids[texels[i]]]++;
  const small = blobs.filter((_, chunk) => counts[chunk + 1] < LEAST_TEXELS);
  const tooSmall = `too small for the ${size} × ${size} atlas, with fewer than ${LEAST_TEXELS} texels`;
  const warnings: Warning[] = small.filter(isPlaced).map((blob) => ({
    code: 'small-chunk',
    message: `the chunk of ${subject(blob)} is ${tooSmall}. Enlarge the blob, or ${LARGER_ATLAS}.`,
    attachment: blob.attachment,
  }));
  const automatic = small.length - warnings.length;
  if (automatic > 0) {
    const chunks = automatic === 1 ? 'one automatic chunk is' : `${automatic} automatic chunks are`;
    warnings.push({ code: 'small-chunk', message: `${chunks} ${tooSmall}. Lower "pieces", or ${LARGER_ATLAS}.` });
  }
  if (crowding > MOST_CROWDING || candidates.length >= 2 * MOST_CANDIDATES) {
    const message = `the model has too much detail for a ${size} × ${size} atlas, so holes may be ragged or slow to draw. To mend that, ${LARGER_ATLAS}.`;
    warnings.push({ code: 'crowded-atlas', message });
  }
  return warnings;
}

export function nameWarnings(
  fields: ModelFields,
  meshes: readonly ModelMesh[],
  materials: readonly ModelMaterial[],
): Warning[] {
  const names = [...new Set(meshes.flatMap((mesh) => namesOf(mesh, materials)))].filter(Boolean);
  const known = names.slice(0, 12).map((name) => `"${name}"`);
  return [...fields.burnable, ...fields.static]
    .filter((pattern) => !names.some((name) => matchesName(pattern, name)))
    .map((pattern) => ({
      code: 'unknown-name',
      message: `no material or node of the model is named "${pattern}". It has ${known.join(', ') || 'no names'}.`,
    }));
}
