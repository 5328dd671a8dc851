import {
  ClampToEdgeWrapping,
  MirroredRepeatWrapping,
  NearestFilter,
  NearestMipmapLinearFilter,
  RepeatWrapping,
  SRGBColorSpace,
  Texture,
  type MeshStandardMaterial,
  type Wrapping,
} from 'three';
import type { ModelImage, ModelTexture } from '../models/model.ts';

export type MapName = 'map' | 'emissiveMap' | 'normalMap' | 'metalnessMap' | 'roughnessMap' | 'aoMap';

/** By glTF's constants. */
const WRAPPINGS: Readonly<Record<number, Wrapping>> = { 33071: ClampToEdgeWrapping, 33648: MirroredRepeatWrapping };

interface Picture {
  readonly bytes: Uint8Array;
  /** Its clones share one copy on the GPU. */
  readonly original: Texture<ImageBitmap | null>;
  uses: { readonly material: MeshStandardMaterial; readonly name: MapName }[];
  unreadable: boolean;
}

function equalBytes(a: Uint8Array, b: Uint8Array): boolean {
  return a === b || (a.length === b.length && a.every((byte, i) => byte === b[i]));
}

/** Decodes each distinct image once, however many assets carry it, and keeps it while a material uses it. */
export class ModelTextures {
  /** Settles once every image asked for so far is decoded. */
  ready: Promise<unknown> = Promise.resolve();
  private readonly pictures = new Set<Picture>();
  private readonly onImage: () => void;

  constructor(onImage: () => void) {
    this.onImage = onImage;
  }

  assign(material: MeshStandardMaterial, name: MapName, source: ModelTexture, image: ModelImage): void {
    const picture = [...this.pictures].find(({ bytes }) => equalBytes(bytes, image.bytes)) ?? this.open(image);
    if (picture.unreadable) return;
    const texture = new Texture();
    texture.source = picture.original.source;
    texture.flipY = false;
    texture.anisotropy = 4;
    texture.channel = source.uvSet;
    texture.wrapS = WRAPPINGS[source.wrapS] ?? RepeatWrapping;
    texture.wrapT = WRAPPINGS[source.wrapT] ?? RepeatWrapping;
    if (name === 'map' || name === 'emissiveMap') texture.colorSpace = SRGBColorSpace;
    if (source.nearest) {
      texture.magFilter = NearestFilter;
      texture.minFilter = NearestMipmapLinearFilter;
    }
    if (source.transform) {
      // glTF scales before it turns; three.js's own offset, repeat and rotation do the reverse.
      const { offset, rotation, scale } = source.transform;
      const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
      texture.matrixAutoUpdate = false;
      texture.matrix.set(
        scale[0] * cos,
        scale[1] * sin,
        offset[0],
        -scale[0] * sin,
        scale[1] * cos,
        offset[1],
        0,
        0,
        1,
      );
    }
    if (picture.original.image) texture.needsUpdate = true;
    material[name] = texture;
    picture.uses.push({ material, name });
  }

  release(material: MeshStandardMaterial): void {
    for (const picture of this.pictures) {
      for (const use of picture.uses) if (use.material === material) material[use.name]?.dispose();
      picture.uses = picture.uses.filter((use) => use.material !== material);
      if (picture.uses.length > 0) continue;
      picture.original.image?.close();
      this.pictures.delete(picture);
    }
  }

  private open(image: ModelImage): Picture {
    const picture: Picture = { bytes: image.bytes, original: new Texture(null), uses: [], unreadable: false };
    this.pictures.add(picture);
    this.ready = Promise.all([this.ready, this.decode(picture, image.mimeType)]).then(() => undefined);
    return picture;
  }

  private async decode(picture: Picture, type: string): Promise<void> {
    try {
      const blob = new Blob([picture.bytes.slice()], { type });
      const bitmap = await createImageBitmap(blob, { premultiplyAlpha: 'none', colorSpaceConversion: 'none' });
      if (!this.pictures.has(picture)) return bitmap.close();
      picture.original.image = bitmap;
    } catch {
      // A damaged image leaves the material its plain colour, where an empty texture would draw it black.
      picture.unreadable = true;
    }
    for (const { material, name } of picture.uses) {
      if (picture.unreadable) material[name] = null;
      (material[name] ?? material).needsUpdate = true;
    }
    this.onImage();
  }
}
