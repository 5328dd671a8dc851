import { readFileSync, writeFileSync } from 'node:fs';

// The package holds each Rapier build anyway, for the web game. The library loads these two from there, as their own
// packages would add 15 MB each to an install. The standard build stays a dependency: games import it, and its types.
const file = new URL('../../dist/core/physics/rapier.js', import.meta.url);
const built = readFileSync(file, 'utf8');
writeFileSync(
  file,
  built.replaceAll(
    /@dimforge\/rapier3d-(simd|deterministic)-compat/g,
    '../../../resources/web-game/built/rapier-$1.js',
  ),
);
