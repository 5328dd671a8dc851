/** Lower case, without the dot. Files may spell them in any case. */
export const MODEL_EXTENSIONS = ['gltf', 'glb', 'obj', 'fbx', 'stl'] as const;

/** What a model may refer to, by what the file is for. It can reach nothing else. */
export const COMPANION_EXTENSIONS = {
  buffer: ['bin', 'glbin', 'glbuf'],
  material: ['mtl'],
  image: ['png', 'jpg', 'jpeg', 'webp', 'tga'],
} as const satisfies Record<string, readonly string[]>;

/** What a material's images may be. */
export const TEXTURE_EXTENSIONS: readonly string[] = ['png', 'jpg', 'jpeg'];

export function extensionOf(path: string): string {
  return /\.([^./\\]+)$/.exec(path)?.[1].toLowerCase() ?? '';
}
