import { basename } from 'pathe';
import { scale } from '../../geometry/vector.ts';
import { CLAMP, REPEAT, type MaterialDraft, type TextureDraft } from '../model-builder.ts';
import type { ModelFiles } from '../model-files.ts';
import type { ModelImage } from '../model.ts';
import { materialFromPhong, tilingOf, type Phong } from '../phong.ts';
import { decodeBase64 } from '../text.ts';
import type { FbxObjects } from './objects.ts';
import { childOf, childrenOf, nameOf, textOf, type FbxRecord } from './record.ts';

/** The standard properties, and those of Maya's and 3ds Max's physical materials. */
const SLOTS: [keyof Phong['textures'], RegExp][] = [
  ['color', /^DiffuseColor$|\|(TEX_color_map|baseColor|base_color_map)$/],
  ['normal', /^NormalMap$|\|(TEX_normal_map|normalCamera|norm_map)$/],
  ['emissive', /^EmissiveColor$|\|(TEX_emissive_map|emit_color_map)$/],
];

export class FbxMaterials {
  private readonly objects: FbxObjects;
  private readonly files: ModelFiles;
  private readonly drafts = new Map<FbxRecord, MaterialDraft>();
  /** By file name: an image that many textures use is stored with only one of them. */
  private readonly embedded = new Map<string, ModelImage | undefined>();

  constructor(file: FbxRecord, objects: FbxObjects, files: ModelFiles) {
    this.objects = objects;
    this.files = files;
    for (const video of childrenOf(childOf(file, 'Objects'), 'Video')) {
      const content = childOf(video, 'Content')?.values ?? [];
      const bytes = content[0] instanceof Uint8Array ? content[0] : decodeBase64(content.join(''));
      const name = fileNameOf(video);
      if (bytes.length > 0) this.embedded.set(name, files.embeddedImage(basename(name), bytes));
    }
  }

  async draftOf(material: FbxRecord): Promise<MaterialDraft> {
    if (!this.drafts.has(material)) this.drafts.set(material, materialFromPhong(await this.readPhong(material)));
    return this.drafts.get(material)!;
  }

  private async readPhong(material: FbxRecord): Promise<Phong> {
    const properties = this.objects.propertiesOf(material);
    const glow = properties.vector('EmissiveColor');
    const clearness =
      (properties.number('TransparencyFactor') ?? 0) * (properties.vector('TransparentColor')?.[0] ?? 0);
    const phong: Phong = {
      name: nameOf(material),
      diffuse: properties.vector('DiffuseColor') ?? properties.vector('Diffuse'),
      emissive: glow && scale(glow, properties.number('EmissiveFactor') ?? 1),
      // Exporters disagree on which way transparency runs; none means a material to be invisible.
      opacity: (properties.number('Opacity') ?? 1 - clearness) || 1,
      shininess: properties.number('ShininessExponent') ?? properties.number('Shininess'),
      textures: {},
    };
    for (const { object, property } of this.objects.linksInto(material)) {
      const texture = object.name === 'LayeredTexture' ? this.objects.under(object, 'Texture')[0] : object;
      if (texture?.name !== 'Texture') continue;
      if (property.startsWith('Transparen')) phong.cutOut = true;
      const slot = SLOTS.find(([, pattern]) => pattern.test(property))?.[0];
      if (slot) phong.textures[slot] ??= await this.readTexture(texture);
    }
    return phong;
  }

  private async readTexture(texture: FbxRecord): Promise<TextureDraft | undefined> {
    const names = [...this.objects.under(texture, 'Video'), texture].map(fileNameOf).filter(Boolean);
    const stored = names.find((name) => this.embedded.has(name));
    if (names.length === 0) return undefined;
    const image = stored ? this.embedded.get(stored) : await this.files.image(names[0]);
    const properties = this.objects.propertiesOf(texture);
    return (
      image && {
        image,
        wrapS: properties.number('WrapModeU') ? CLAMP : REPEAT,
        wrapT: properties.number('WrapModeV') ? CLAMP : REPEAT,
        ...tilingOf(properties.vector('Translation') ?? [], properties.vector('Scaling') ?? []),
      }
    );
  }
}

function fileNameOf(record: FbxRecord): string {
  return textOf(record, 'RelativeFilename') || textOf(record, 'FileName') || textOf(record, 'Filename');
}
