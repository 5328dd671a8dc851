import type { GLTF } from '@gltf-transform/core';
import { InputError } from '../../input-error.ts';
import type { ModelFiles } from '../model-files.ts';
import { cutOff, damaged } from '../refusals.ts';
import { hasSignature } from '../signatures.ts';
import { decodeBase64 } from '../text.ts';

export interface Container {
  readonly json: GLTF.IGLTF;
  /** A GLB's binary chunk. */
  readonly binary?: Uint8Array;
}

/** Goes by content, as GLB files are sometimes named .gltf. */
export function openContainer(bytes: Uint8Array): Container {
  if (!hasSignature(bytes, 'glTF')) return { json: parseJson(bytes) };
  if (bytes.length < 20) throw cutOff('it ends within its header');
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  refuseOtherVersion(String(view.getUint32(4, true)));
  const length = view.getUint32(8, true);
  if (bytes.length < length) throw cutOff(`it holds ${bytes.length} of its ${length} bytes`);
  const jsonEnd = 20 + view.getUint32(12, true);
  const json = parseJson(bytes.subarray(20, jsonEnd));
  return { json, binary: jsonEnd + 8 <= length ? bytes.subarray(jsonEnd + 8, length) : undefined };
}

function parseJson(bytes: Uint8Array): GLTF.IGLTF {
  const text = new TextDecoder().decode(bytes).replace(/\0+$/, '').trim();
  if (!text.startsWith('{')) throw damaged('it is neither glTF text nor a GLB');
  let json: GLTF.IGLTF;
  try {
    json = JSON.parse(text);
  } catch (error) {
    if (/^<{7} /m.test(text)) throw new InputError('it holds a merge conflict. Keep one side, or export it again.');
    throw damaged(`its JSON is cut off or mistyped (${(error as Error).message})`);
  }
  refuseOtherVersion(String(json.asset?.version ?? 'unknown'));
  return renameMeshopt(json);
}

/** The Khronos extension is the older one under a new name, with more that the same decoder reads. */
function renameMeshopt(json: GLTF.IGLTF): GLTF.IGLTF {
  for (const { extensions } of [...(json.buffers ?? []), ...(json.bufferViews ?? [])]) {
    if (extensions?.KHR_meshopt_compression) extensions.EXT_meshopt_compression = extensions.KHR_meshopt_compression;
  }
  const rename = (name: string): string => name.replace(/^KHR(?=_meshopt_compression$)/, 'EXT');
  return {
    ...json,
    extensionsUsed: json.extensionsUsed?.map(rename),
    extensionsRequired: json.extensionsRequired?.map(rename),
  };
}

function refuseOtherVersion(version: string): void {
  if (parseInt(version) !== 2) throw new InputError(`its glTF version is ${version}. Export it as glTF 2.0.`);
}

/** One for each of the file's buffers; undefined for those that only stand in for compressed data. */
export async function readBuffers({ json, binary }: Container, files: ModelFiles): Promise<(Uint8Array | undefined)[]> {
  const buffers: (Uint8Array | undefined)[] = [];
  for (const [index, { uri, byteLength, extensions }] of (json.buffers ?? []).entries()) {
    const meshopt = extensions?.EXT_meshopt_compression as { fallback?: boolean } | undefined;
    if (meshopt?.fallback || (uri === undefined && index > 0)) {
      buffers.push(undefined);
      continue;
    }
    const bytes = uri === undefined ? binary : (dataOf(uri) ?? (await files.companion('buffer', pathOf(uri)))?.bytes);
    const name = uri === undefined || uri.startsWith('data:') ? `buffer ${index}` : `"${pathOf(uri)}"`;
    if (!bytes) throw new InputError(`cannot find ${name}, which holds its geometry. Put it beside the model.`);
    if (bytes.length < byteLength) throw cutOff(`${name} holds ${bytes.length} of its ${byteLength} bytes`);
    buffers.push(bytes);
  }
  return buffers;
}

/** The content of a data URI; undefined for any other. */
export function dataOf(uri: string): Uint8Array | undefined {
  return uri.startsWith('data:') ? decodeBase64(uri.slice(uri.indexOf(',') + 1)) : undefined;
}

/** Exporters escape all of a name, some of it or none, so a lone % stays as it is. */
export function pathOf(uri: string): string {
  return uri.replace(/(%[\da-f]{2})+/gi, (escapes) =>
    new TextDecoder().decode(Uint8Array.from(escapes.slice(1).split('%'), (hex) => parseInt(hex, 16))),
  );
}
