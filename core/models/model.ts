/** The one form that every imported file takes: triangles in one space, Y up, with glTF's materials. Plain data. */
export interface Model {
  readonly meshes: readonly ModelMesh[];
  readonly materials: readonly ModelMaterial[];
  readonly images: readonly ModelImage[];
}

/** A mesh that is not drawn, but tells a technique how the model breaks. */
export type Guide = 'skeleton' | 'proxy' | 'shell' | 'blob';

/** The triangles of one node that share a material, with the node's transform applied and front faces anticlockwise. */
export interface ModelMesh {
  /** Node names from the root down to the node that holds the mesh. */
  readonly path: readonly string[];
  /** The node's glTF extras or FBX user properties, over those of the groups directly above it. */
  readonly properties: Readonly<Record<string, string | number | boolean>>;
  readonly guide?: Guide;
  /** Where the import asks for it: a number that only the meshes of one node, or of one instance of it, share. */
  readonly node?: number;
  /** Index into the model's materials; a file that has none is given a plain one. */
  readonly material: number;
  readonly positions: Float32Array;
  /** Unit length. */
  readonly normals: Float32Array;
  /** Texture coordinate sets, as in glTF: v runs down the image. */
  readonly uvs: readonly Float32Array[];
  /** Linear r, g, b, a. */
  readonly colors?: Float32Array;
  readonly indices: Uint32Array;
}

export interface ModelMaterial {
  readonly name: string;
  /** Linear r, g, b, a. */
  readonly color: readonly [number, number, number, number];
  readonly metallic: number;
  readonly roughness: number;
  readonly emissive: readonly [number, number, number];
  /** Factors on the glow, on the normal map's slopes and on the occlusion map. Each is 1 where it is not given. */
  readonly emissiveStrength?: number;
  readonly normalScale?: number;
  readonly occlusionStrength?: number;
  readonly alphaMode: 'OPAQUE' | 'MASK' | 'BLEND';
  readonly alphaCutoff: number;
  readonly doubleSided: boolean;
  readonly textures: Readonly<Partial<Record<TextureSlot, ModelTexture>>>;
}

export type TextureSlot = 'color' | 'normal' | 'metallicRoughness' | 'occlusion' | 'emissive';

export interface ModelTexture {
  readonly image: number;
  readonly uvSet: number;
  /** glTF's sampler constants. */
  readonly wrapS: number;
  readonly wrapT: number;
  readonly nearest: boolean;
  /** As in KHR_texture_transform. */
  readonly transform?: {
    readonly offset: readonly [number, number];
    readonly rotation: number;
    readonly scale: readonly [number, number];
  };
}

/** Still encoded: only the view decodes images. */
export interface ModelImage {
  readonly name: string;
  readonly mimeType: string;
  readonly bytes: Uint8Array;
}
