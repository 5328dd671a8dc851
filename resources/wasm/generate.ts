import { writeFileSync } from 'node:fs';
import { assembleTexelFinder, ATLAS_FOLDER } from './assemble.ts';

writeFileSync(
  new URL('texel-finder-code.ts', ATLAS_FOLDER),
  `/** Made from texel-finder.wat by \`npm run wasm\`. */\nexport const TEXEL_FINDER_CODE: string =\n  '${await assembleTexelFinder()}';\n`,
);
