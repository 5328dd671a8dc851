import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import project from '../../package.json' with { type: 'json' };

// Games depend on these names, so none may go. Add one only on purpose, and to the manual too.
const ENTRIES = {
  index: {
    values: 'createWorld DestructionSound DestructionView InputError loadScene Stage',
    types: `Action BakedScene BodyHit Bounds Checkpoint CollisionGeometry CollisionGroups RaycastOptions
      Frame Impact Landing Mark ObjectReport SceneEntity SceneObject Script
      Strain Vec3 Walker WalkerInput World WorldEvent WorldHit WorldOptions WorldStats`,
  },
  navigation: { values: 'createNavigation', types: 'Navigation NavigationOptions NavigationSource Path' },
  network: {
    values: 'createClient DestructionServer',
    types: 'Connection DestructionClient Link ServerOptions ServerStats',
  },
  react: { values: 'Destruction', types: 'DestructionProps' },
  worker: { values: 'createWorkerWorld serveWorld', types: 'ServeOptions WorkerWalker WorkerWorld WorkerWorldOptions' },
};
const ALL_ENTRIES = { ...ENTRIES, headless: { ...ENTRIES.index, values: 'createWorld InputError loadScene' } };

const event = (type) => `Extract<index.WorldEvent, { type: '${type}' }>`;
const action = (type) => `Extract<index.Action, { type: '${type}' }>`;

const MEMBERS = {
  'index.World': `scene tick stats act schedule shoot blast throw push remove repair demolish signal visit createWalker
    setVisibility step advance raycast objectOf report collisionGeometry hash saveDamage restoreDamage checkpoint resume dispose`,
  'index.WorldOptions': 'rapier sharedWorld affects collisionGroups warmUp',
  'index.WorldHit': 'object part material collider point normal distance',
  'index.RaycastOptions': 'maxDistance filter',
  'index.CollisionGroups': 'standing wreckage ground heaps',
  'index.BodyHit': 'cause colliderHandle bodyHandle point direction energy impulse mass speed material object',
  'index.WorldStats': 'islands rubble peakRubble bodies',
  'index.ObjectReport': 'parts standing intact dent center bounds',
  'index.Checkpoint': 'tick state',
  'index.Script': 'seconds actions',
  'index.Bounds': 'min max',
  'index.Walker': 'position eyes grounded move push dispose',
  'index.WalkerInput': 'velocity jump crouch',
  'index.BakedScene': 'settings objects entities partCount',
  "index.BakedScene['settings']": 'seed tickRate physics groundPlane rubble ruins budgets',
  'index.SceneObject': 'id kind name parent tags properties pose bounds unbreakable',
  'index.SceneEntity': 'id kind name parent tags properties pose scale fields',
  'index.Frame': 'tick seconds reset bodyHits changed events impacts marks erasedMarks landings strains',
  'index.CollisionGeometry': 'positions indices',
  'index.Mark': 'id kind point radius seconds',
  'index.Landing': 'point material mass speed',
  'index.Strain': 'point material share',
  'index.DestructionSound': 'speed play stop dispose',
  'index.Impact': 'cause point energy direction radius material',
  [event('break')]: 'type tick object bounds standing role pieces part material cause',
  [event('collapse')]: 'type tick object bounds standing cause',
  [event('signal')]: 'type tick signal',
  [action('shot')]: 'type from toward impulse damage',
  [action('blast')]: 'type center radius damage',
  [action('throw')]: 'type from toward mass speed',
  [action('repair')]: 'type object amount',
  'Omit<index.DestructionView, keyof Group>': 'show warmUp setupMaterials ready bounds setHidden setHighlighted',
  'Omit<index.Stage, keyof Group>': 'ground sky sun fit prepareRenderer',
  'navigation.Navigation': 'navMesh pending revision update invalidate finish findPath nearestPoint',
  'navigation.NavigationOptions': 'bounds radius height climb slope cellSize budget geometry',
  'navigation.Path': 'points complete',
  'network.DestructionServer': 'stats accept advance',
  'network.DestructionClient':
    'scene connect act receive advance raycast report collisionGeometry hash createWalker dispose',
  'network.Link': 'send close',
  'network.Connection': 'receive end',
  'network.ServerOptions': 'allows messagesPerSecond',
  'network.ServerStats': 'clients breaks bytes breakBytes',
  'Omit<worker.WorkerWorld, keyof index.World>': 'commands',
  'Omit<index.World, keyof worker.WorkerWorld>': 'setVisibility objectOf',
  'worker.WorkerWalker': 'position eyes grounded move push dispose',
  'worker.WorkerWorldOptions': 'rapier warmUp',
  'worker.ServeOptions': 'port commands',
  'react.DestructionProps': 'scene rapier ref speed onFrame',
};

const words = (text) => text.split(/\s+/);
const at = (path) => resolve(import.meta.dirname, '../..', path);

test('the package has these entries', () => {
  expect(Object.keys(project.exports)).toEqual([
    '.',
    './headless',
    './navigation',
    './network',
    './react',
    './worker',
    './package.json',
  ]);
});

test('the published types have these names and members, and no others', () => {
  // Inside the project, so that the declarations find their packages.
  mkdirSync(at('test-results'), { recursive: true });
  const folder = mkdtempSync(at('test-results/api-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const tsc = (...args) =>
    spawnSync(process.execPath, [at('node_modules/typescript/bin/tsc'), ...args], { encoding: 'utf8' });
  expect(tsc('-p', at('tsconfig.build.json'), '--emitDeclarationOnly', '--noCheck', '--outDir', folder).status).toBe(0);

  for (const [entry, { values, types }] of Object.entries(ALL_ENTRIES)) {
    const declarations = readFileSync(join(folder, `${entry}.d.ts`), 'utf8').matchAll(
      /^export (?:type )?(?:\{(.*?)\}|(?:declare )?\w+ (\w+)|\*)/gms,
    );
    const names = [...declarations].flatMap(([all, list, name]) =>
      (list ?? name ?? all).replaceAll('type ', '').split(','),
    );
    expect(
      names
        .map((name) => name.trim())
        .filter(Boolean)
        .sort(),
    ).toEqual(words(`${values} ${types}`).sort());
  }

  // A record needs every key of its type, and a literal may have no other.
  const pin = (type, names) =>
    `({ ${words(names).map((name) => `${name}: 1`)} }) satisfies Record<keyof (${type}), 1>;`;
  const lines = [
    "import type { Group } from 'three';",
    ...Object.entries(ALL_ENTRIES).flatMap(([entry, { values }]) => [
      `import * as ${entry} from './${entry}.js';`,
      pin(`typeof ${entry}`, values),
    ]),
    ...Object.entries(MEMBERS).map(([type, names]) => pin(type, names)),
  ];
  writeFileSync(join(folder, 'pins.ts'), lines.join('\n'));
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ extends: at('tsconfig.json'), include: ['pins.ts'] }));
  expect(tsc('-p', folder)).toMatchObject({ stdout: '', status: 0 });
});

test('the manual names them all', () => {
  const manual = ['game-api', 'your-physics-world', 'sound', 'multiplayer', 'navigation', 'threads', 'view']
    .map((page) => readFileSync(at(`docs/${page}.md`), 'utf8'))
    .join('');
  const code = manual.match(/```.*?```|`[^`]+`/gs)!.join(' ');
  const names = [...Object.values(ENTRIES).flatMap(Object.values), ...Object.values(MEMBERS)].flatMap(words);
  expect(names.filter((name) => !new RegExp(`\\b${name}\\b`).test(code))).toEqual([]);
});
