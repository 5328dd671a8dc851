import { basename } from 'pathe';
import { CLAMP, REPEAT, type MaterialDraft, type TextureDraft } from '../model-builder.ts';
import type { ModelFiles } from '../model-files.ts';
import type { ModelImage } from '../model.ts';
import { materialFromPhong, tilingOf, type PhongMap } from '../phong.ts';
import { decodeBase64 } from '../text.ts';
import type { FbxObjects } from './objects.ts';
import { childOf, FbxProperties, nameOf, textOf, type FbxRecord, type FbxValue } from './record.ts';
import { readShader, useOfMap } from './shaders.ts';

export class FbxMaterials {
  private readonly objects: FbxObjects;
  private readonly files: ModelFiles;
  private readonly isBlenders: boolean;
  private readonly drafts = new Map<string, MaterialDraft>();
  /** By file name: an image that many textures use is stored with only one of them. */
  private readonly contents = new Map<string, FbxValue[]>();
  private readonly embedded = new Map<string, ModelImage | undefined>();

  constructor(file: FbxRecord, objects: FbxObjects, files: ModelFiles) {
    this.objects = objects;
    this.files = files;
    this.isBlenders = textOf(file, 'Creator').startsWith('Blender');
    for (const video of objects.ofClass('Video')) {
      const chunks = childOf(video, 'Content')?.values ?? [];
      if (chunks.some((chunk) => (chunk as string | Uint8Array).length > 0))
        this.contents.set(fileNameOf(video), chunks);
    }
  }

  /** For a mesh whose sets of texture coordinates have these names. */
  async draftOf(material: FbxRecord, uvSets: readonly string[]): Promise<MaterialDraft> {
    const links = this.objects.linksInto(material).flatMap(({ object, property }) =>
      this.texturesIn(object).map((texture, layer) => ({
        texture,
        use: layer === 0 ? useOfMap(property) : undefined,
        uvSet: Math.max(uvSets.indexOf(this.objects.propertiesOf(texture).text('UVSet')), 0),
      })),
    );
    const key = [material.values[0], ...links.map(({ uvSet }) => uvSet)].join();
    if (!this.drafts.has(key)) {
      const maps = links.map(({ texture, use, uvSet }): PhongMap => {
        return { use, file: basename(this.namesOf(texture)[0]), read: () => this.readTexture(texture, uvSet) };
      });
      const shader = readShader(this.objects.propertiesOf(material), new FbxProperties(material), this.isBlenders);
      // Stingray's own lighting comes with every one of its materials.
      const own = maps.filter(({ file }) => !/^(ibl_brdf_lut|diffuse_cube|specular_cube)\./.test(file));
      this.drafts.set(key, await materialFromPhong({ name: nameOf(material), ...shader, maps: own }, this.files));
    }
    return this.drafts.get(key)!;
  }

  /** The texture itself if it has an image, or else those that it layers or adjusts. */
  private texturesIn(object: FbxRecord, seen = new Set<FbxRecord>()): FbxRecord[] {
    if (!object.name.endsWith('Texture') || seen.has(object)) return [];
    seen.add(object);
    if (this.namesOf(object).length > 0) return [object];
    return this.objects.linksInto(object).flatMap((link) => this.texturesIn(link.object, seen));
  }

  private namesOf(texture: FbxRecord): string[] {
    return [...this.objects.under(texture, 'Video'), texture].map(fileNameOf).filter(Boolean);
  }

  private async readTexture(texture: FbxRecord, uvSet: number): Promise<TextureDraft | undefined> {
    const names = this.namesOf(texture);
    const stored = names.find((name) => this.contents.has(name));
    const image = stored ? await this.embeddedImage(stored) : await this.files.image(names[0]);
    const properties = this.objects.propertiesOf(texture);
    const turn = properties.vector('Rotation')?.[2] ?? 0;
    // Blender writes radians, and the other way round.
    const degrees = this.isBlenders ? (-180 * turn) / Math.PI : turn;
    if (image && (degrees || properties.number('UVSwap'))) {
      this.files.note(`the texture "${image.name}" is turned, which programs do in different ways. Check how it lies.`);
    }
    return (
      image && {
        image,
        uvSet,
        wrapS: properties.number('WrapModeU') ? CLAMP : REPEAT,
        wrapT: properties.number('WrapModeV') ? CLAMP : REPEAT,
        ...tilingOf(properties.vector('Translation') ?? [], properties.vector('Scaling') ?? [], degrees || 0),
      }
    );
  }

  private async embeddedImage(name: string): Promise<ModelImage | undefined> {
    if (!this.embedded.has(name)) {
      this.embedded.set(name, await this.files.embeddedImage(basename(name), joinChunks(this.contents.get(name)!)));
    }
    return this.embedded.get(name);
  }
}

/** A text file breaks an image into strings of base64, which may each be padded. */
function joinChunks(chunks: readonly FbxValue[]): Uint8Array {
  const parts = chunks.every((chunk) => chunk instanceof Uint8Array)
    ? chunks
    : chunks.join('').split(/=+/).map(decodeBase64);
  const bytes = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    bytes.set(part, at);
    at += part.length;
  }
  return bytes;
}

function fileNameOf(record: FbxRecord): string {
  return textOf(record, 'RelativeFilename') || textOf(record, 'FileName') || textOf(record, 'Filename');
}
