import { createReadStream } from 'node:fs';
import { open } from 'node:fs/promises';
import { z } from 'zod';
import { isRecord } from '../../core/level/json-text.ts';
import { sourcesOf } from '../../core/level/sources.ts';
import { imagesOf } from '../../core/level/textures.ts';
import { COMPANION_EXTENSIONS, extensionOf, TEXTURE_EXTENSIONS } from '../../core/models/extensions.ts';
import { utf16Of } from '../../core/models/text.ts';
import { plainSpelling } from '../../renderer/host/resolve-path.ts';

export const COMPANIONS: readonly string[] = Object.values(COMPANION_EXTENSIONS).flat();

const LONGEST_PATH = 1024;
const GLB_HEADER_BYTES = 20;
/** For a texture in one of these formats, the importer looks for a PNG of the same name. */
const UNREADABLE_IMAGE = /\.(?:tga|tiff?|bmp|dds|psd|exr|gif|ktx2?)/;
const COMPANION_ENDING = new RegExp(`\\.(?:${COMPANIONS.join('|')})|${UNREADABLE_IMAGE.source}`, 'gi');
const UNREADABLE_ENDING = new RegExp(`${UNREADABLE_IMAGE.source}$`);
/** A quote or a control character: binary FBX puts a length before each string. */
const NAME_BREAK = /[^ !#-\xff]/;
const SOURCE_FIELD = /"source"\s*:\s*("(?:[^"\\\n]|\\.)*")/g;

/**
 * The models, prefabs and images that a level names. Read from the text, so that overrides and broken objects count
 * too. An image counts only where it can be a terrain's or a material's.
 */
export function sourcesInLevel(text: string): string[] {
  const sources = [...text.matchAll(SOURCE_FIELD)].flatMap(([, quoted]) => unlessMalformed(() => JSON.parse(quoted)));
  const isImage = (source: string): boolean => TEXTURE_EXTENSIONS.includes(extensionOf(source));
  const hasImages = sources.some(isImage) || /textures"/i.test(text);
  return [...sources.filter((source) => !isImage(source)), ...(hasImages ? imageSources(text).filter(isImage) : [])];
}

/** An instance's overrides may be those of a terrain. */
function imageSources(text: string): string[] {
  try {
    const level = z.object({ objects: z.array(z.unknown()), materials: z.unknown().optional() });
    const { objects, materials } = level.parse(JSON.parse(text.replace(/^\uFEFF/, '')));
    const heightMaps = objects
      .filter(isRecord)
      .flatMap((object) => sourcesOf(object.kind === 'terrain' ? object : { overrides: object.overrides }))
      .filter((source) => extensionOf(source) === 'png');
    return [...heightMaps, ...imagesOf(materials)];
  } catch {
    // The editor says what is wrong with it, and cannot open it.
    return [];
  }
}

/**
 * For each buffer, material library or image that a model or material library names, the text that ends with that
 * name. Formats differ in where a name starts, so callers compare endings.
 */
export async function mentionsInModel(path: string): Promise<string[]> {
  const mentions = new Set<string>();
  const end = extensionOf(path) === 'glb' ? await endOfJsonChunk(path) : Infinity;
  let carried = '';
  let wide: TextDecoder | undefined;
  for await (const chunk of createReadStream(path, { end, highWaterMark: 1 << 20 })) {
    if (!carried && utf16Of(chunk)) wide = new TextDecoder(utf16Of(chunk));
    const text = carried + (wide ? Buffer.from(wide.decode(chunk, { stream: true })) : chunk).toString('latin1');
    for (const { index, 0: ending } of text.matchAll(COMPANION_ENDING)) {
      const raw = text
        .slice(Math.max(0, index - LONGEST_PATH), index + ending.length)
        .split(NAME_BREAK)
        .pop()!;
      for (const spelling of spellingsOf(raw).map(plainSpelling)) {
        mentions.add(spelling).add(spelling.replace(UNREADABLE_ENDING, '.png'));
      }
    }
    carried = text.slice(-LONGEST_PATH);
  }
  return [...mentions];
}

function spellingsOf(latin1: string): string[] {
  const utf8 = Buffer.from(latin1, 'latin1').toString();
  const unescaped = [utf8, ...unlessMalformed(() => JSON.parse(`"${utf8}"`))];
  return [latin1, ...unescaped, ...unescaped.flatMap((uri) => unlessMalformed(() => decodeURIComponent(uri)))];
}

function unlessMalformed(decode: () => unknown): string[] {
  try {
    return [z.string().parse(decode())];
  } catch {
    return [];
  }
}

async function endOfJsonChunk(path: string): Promise<number> {
  const file = await open(path);
  try {
    const { buffer } = await file.read(Buffer.alloc(GLB_HEADER_BYTES), 0, GLB_HEADER_BYTES, 0);
    return buffer.toString('latin1', 0, 4) === 'glTF' ? GLB_HEADER_BYTES + buffer.readUInt32LE(12) : Infinity;
  } finally {
    await file.close();
  }
}
