import { exportScene } from '../export-scene.ts';
import type { ExportTarget } from '../target.ts';

/** The same for every level: by their names in the export, their paths under `resources/`. */
const GAME_FILES = {
  'index.html': 'web-game/index.html',
  'game.css': 'web-game/game.css',
  'game.js': 'web-game/built/game.js',
  'world.js': 'web-game/built/world.js',
  'licenses.md': 'web-game/built/licenses.md',
};

export const webTarget: ExportTarget = {
  name: 'web',
  title: 'Web game',
  description: 'A small first-person game that runs from any static server, offline.',
  output: 'folder',
  script: 'optional',
  write: async (scene, { name, script, readResource }) => {
    const files = new Map<string, Uint8Array>();
    for (const [file, path] of Object.entries(GAME_FILES)) files.set(file, await readResource(path));
    const physics = `rapier-${scene.settings.physics}.js`;
    files.set(physics, await readResource(`web-game/built/${physics}`));
    // The level's name travels as data, so that it is never part of a page, a script or an address.
    files.set('game.json', new TextEncoder().encode(`${JSON.stringify({ title: name, take: script })}\n`));
    files.set('level.glb', await exportScene(scene));

    const hasStart = scene.entities.some(({ kind, fields }) => kind === 'marker' && fields.role === 'player');
    return {
      files,
      report: [
        'Serve the folder with any static server, such as "python3 -m http.server --bind 127.0.0.1", and open index.html.',
        ...(hasStart ? [] : ['The level has no player start, so the game picks a spot that faces it.']),
        ...(script ? ["The take is in the game's menu."] : []),
        "In the web game, which runs on Spall's runtime, this level loses nothing.",
      ],
    };
  },
};
