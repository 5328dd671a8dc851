import { Logger, WebIO, type Document, type GLTF, type JSONDocument } from '@gltf-transform/core';
import { EXTMeshGPUInstancing, EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import { InputError } from '../../input-error.ts';

const DECODERS = [KHRDracoMeshCompression, EXTMeshoptCompression, EXTMeshGPUInstancing];

/** Extensions that need no decoder, or that change only the look. */
const HARMLESS = /^KHR_(mesh_quantization|node_visibility)$|_(materials|texture|lights|animation|xmp)_/;

function isReadable(name: string): boolean {
  return HARMLESS.test(name) || DECODERS.some((decoder) => decoder.EXTENSION_NAME === name);
}

export function refuseUnknownExtensions({ extensionsRequired = [] }: GLTF.IGLTF): void {
  for (const name of extensionsRequired) {
    if (isReadable(name)) continue;
    throw new InputError(`it needs the extension ${name}, which Spall does not read. Export it without that.`);
  }
}

/** Those of materials and textures are spoken of where they are used. */
export function unreadExtensions({ extensionsUsed = [] }: GLTF.IGLTF): string[] {
  return extensionsUsed.filter((name) => !isReadable(name) || name === 'KHR_materials_variants');
}

/** The file's geometry, decompressed. Nodes keep their indices. Every buffer is handed over, so nothing is fetched. */
export async function decodeGeometry(
  json: GLTF.IGLTF,
  buffers: readonly (Uint8Array | undefined)[],
): Promise<Document> {
  const { accessors, bufferViews, skins, extensionsUsed = [], extensionsRequired = [] } = json;
  const used = [...extensionsUsed, ...extensionsRequired];
  const io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT)).registerExtensions(DECODERS);
  if (used.includes(KHRDracoMeshCompression.EXTENSION_NAME)) {
    io.registerDependencies({ 'draco3d.decoder': await (await import('./draco.ts')).dracoDecoder() });
  }
  if (used.includes(EXTMeshoptCompression.EXTENSION_NAME)) {
    const { MeshoptDecoder } = await import('meshoptimizer/decoder');
    await MeshoptDecoder.ready;
    io.registerDependencies({ 'meshopt.decoder': MeshoptDecoder });
  }
  const geometry: GLTF.IGLTF = {
    asset: { version: '2.0' },
    extensionsUsed: used,
    extensionsRequired: used.filter((name) => DECODERS.some((decoder) => decoder.EXTENSION_NAME === name)),
    accessors,
    bufferViews,
    skins,
    buffers: json.buffers?.map((buffer, index) => ({ ...buffer, uri: buffers[index] && `buffer${index}` })),
    nodes: json.nodes?.map(({ mesh, skin, extensions }) => ({ mesh, skin, extensions })),
    meshes: json.meshes?.map(({ primitives }) => ({
      primitives: primitives.map(({ attributes, targets, indices, mode, extensions }) => ({
        attributes,
        targets,
        indices,
        mode,
        extensions,
      })),
    })),
  };
  const resources = Object.fromEntries(buffers.flatMap((bytes, index) => (bytes ? [[`buffer${index}`, bytes]] : [])));
  return io.readJSON({ json: geometry, resources: resources as JSONDocument['resources'] });
}
