import { readFileSync } from 'node:fs';
import loadWabt from 'wabt';

export const ATLAS_FOLDER = new URL('../../core/techniques/alpha-clip/atlas/', import.meta.url);

/** In base 64, so that the library needs no file beside its code, and no bundler needs a rule for one. */
export async function assembleTexelFinder(): Promise<string> {
  const name = 'texel-finder.wat';
  const module = (await loadWabt()).parseWat(name, readFileSync(new URL(name, ATLAS_FOLDER), 'utf8'));
  module.validate();
  return Buffer.from(module.toBinary({}).buffer).toString('base64');
}
