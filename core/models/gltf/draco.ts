import draco from 'draco3dgltf';

let decoder: ReturnType<typeof draco.createDecoderModule> | undefined;

/**
 * Draco reads its own WebAssembly. Under Node that lies beside its script; in a bundle it is the asset that the
 * bundler makes of this URL.
 */
export function dracoDecoder(): NonNullable<typeof decoder> {
  const locateFile = (name: string, folder: string): string =>
    import.meta.url.startsWith('file:')
      ? folder + name
      : new URL('draco3dgltf/draco_decoder_gltf.wasm', import.meta.url).href;
  return (decoder ??= draco.createDecoderModule({ locateFile }));
}
