import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { EXPORT_TARGETS } from '../../core/authoring.ts';
import { PROJECT_FOLDER } from '../../electron/build/build-app.ts';
import project from '../../package.json' with { type: 'json' };
import { spall as spallInCheckout, writeText } from '../app/harness/files.ts';
import { playSkirmish } from './play-skirmish.ts';

const folder = mkdtempSync(join(tmpdir(), 'spall-package-'));
afterAll(() => rmSync(folder, { recursive: true }));

/** As in a user's terminal: nothing of the npm that runs these tests, but for the machine's own settings. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(config_local_prefix|package_|lifecycle_|command)|INIT_CWD|NODE_ENV)/.test(name),
  ),
);
env.PATH = process.env
  .PATH!.split(':')
  .filter((path) => !path.includes('node_modules'))
  .join(':');

function run(cwd, program, ...args) {
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, env, encoding: 'utf8', maxBuffer: 1 << 28 });
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} ended with ${status}:\n${stdout}${stderr}`);
  return stdout;
}

const install = (cwd, ...packages) =>
  run(cwd, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', ...packages);

/** The working tree as it is, with nothing built. */
function copyOfProject(name) {
  const copy = join(folder, name);
  const paths = run(PROJECT_FOLDER, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const path of paths.filter((each) => each && existsSync(join(PROJECT_FOLDER, each)))) {
    cpSync(join(PROJECT_FOLDER, path), join(copy, path));
  }
  return copy;
}

function tarball() {
  const copy = copyOfProject('checkout');
  symlinkSync(join(PROJECT_FOLDER, 'node_modules'), join(copy, 'node_modules'));
  run(copy, 'npm', 'pack', '--pack-destination', folder);
  return join(folder, `spall-${project.version}.tgz`);
}

function gitUrl() {
  const copy = copyOfProject('repository');
  const git = (...args) => run(copy, 'git', '-c', 'user.name=test', '-c', 'user.email=test@localhost', ...args);
  git('init');
  git('add', '.');
  git('commit', '-m', 'Copy the working tree');
  return `git+${pathToFileURL(copy)}`;
}

const fixture = (name) => join(PROJECT_FOLDER, 'tests/fixtures/format-1', name);
const [LEVEL, SCRIPT] = [fixture('level.spall'), fixture('script.json')];

describe.each([
  ['pack', tarball],
  ['git', gitUrl],
])('installed by %s', (name, source) => {
  const game = join(folder, name);
  const spall = (...args) => JSON.parse(run(game, join(game, 'node_modules/.bin/spall'), ...args, '--json'));

  beforeAll(() => {
    writeText(join(game, 'package.json'), '{ "private": true, "type": "module" }');
    install(game, source());
  });

  test('it brings one three.js, and no Electron, React or editor', () => {
    const packages = Object.keys(JSON.parse(readFileSync(join(game, 'package-lock.json'), 'utf8')).packages);
    expect(packages.filter((path) => /(electron|react|vite|typescript|\/three$)/.test(path))).toEqual([
      'node_modules/three',
    ]);
    const files = readdirSync(join(game, 'node_modules/spall'), { recursive: true }) as string[];
    expect(files.filter((path) => /^(renderer|electron|tests|dist\/app)/.test(path))).toEqual([]);
  });

  test('it holds the manual, the schemas and a sample, and no second copy of Rapier', () => {
    const inPackage = (path) => join(game, 'node_modules/spall', path);
    for (const path of ['docs', 'docs/images'])
      expect(readdirSync(inPackage(path))).toEqual(readdirSync(join(PROJECT_FOLDER, path)));
    expect(readdirSync(inPackage('docs/schemas'))).toEqual(
      ['level', 'scene', 'script'].map((of) => `${of}.schema.json`),
    );
    expect(spall('inspect', inPackage('resources/samples/hall.spall')).objects).toHaveProperty('end-wall');
    expect(readdirSync(inPackage('resources/web-game/built'))).toEqual(['game.js', 'licenses.md', 'world.js']);
  });

  test('spall/headless runs a world, and neither it, spall/worker nor spall/network loads the view', () => {
    // Node tells this hook of each module that it loads.
    const hook = `
      import { writeSync } from 'node:fs';
      export const load = (url, context, next) => (writeSync(1, url + '\\n'), next(url, context));`;
    const source = `
      import { readFileSync } from 'node:fs';
      import { register } from 'node:module';
      register('./hook.js', import.meta.url);
      const { createWorld, loadScene } = await import('spall/headless');
      const baked = await loadScene(readFileSync(${JSON.stringify(fixture('scene.glb'))}));
      (await createWorld(baked, { warmUp: false })).advance(0.1);
      for (const entry of process.argv.slice(2)) await import(entry);`;
    writeText(join(game, 'hook.js'), hook);
    const loaded = (...entries) => run(game, process.execPath, writeText(join(game, 'server.js'), source), ...entries);
    const view = /core\/(view|sound)\//;
    const headless = loaded('spall/worker', 'spall/network');
    expect(headless).not.toMatch(view);
    expect(headless).toMatch(/core\/runtime\/world\.js/);
    expect(loaded('spall')).toMatch(view);
  });

  test('spall play gives the hash that the checkout does', () => {
    const args = ['play', LEVEL, '--script', SCRIPT];
    expect(spall(...args).hash).toBe(spallInCheckout(...args).hash);
  });

  test.each(EXPORT_TARGETS)('spall export writes the $name target', ({ name, output, script }) => {
    const path = join(game, output === 'file' ? `${name}.glb` : name);
    const { files } = spall(
      'export',
      LEVEL,
      '--target',
      name,
      '-o',
      path,
      ...(script === 'unused' ? [] : ['--take', SCRIPT]),
    );
    expect(files.length).toBeGreaterThan(output === 'file' ? 0 : 2);
    for (const { path, bytes } of files) expect(readFileSync(path)).toHaveLength(bytes);
  });

  test("the README's snippet breaks a tile", () => {
    const snippets = [...readFileSync(join(PROJECT_FOLDER, 'README.md'), 'utf8').matchAll(/^```js\r?\n(.*?)^```/gms)];
    expect(snippets).toHaveLength(1);
    spall('export', join(PROJECT_FOLDER, 'tests/cases/pillar.spall'), '-o', 'pillar.glb');
    const source = `
      import { readFileSync } from 'node:fs';
      import * as spallEntry from 'spall';
      import * as threeEntry from 'three';
      Object.assign(globalThis, spallEntry, {
        bytes: readFileSync('pillar.glb'), scene: new threeEntry.Scene(),
        from: [0.07, 1.42, 5], toward: [0.07, 1.42, 0], deltaSeconds: 1 / 60,
      });
      ${snippets[0][1]}
      const { parts, standing } = world.report(world.scene.objects[0].id);
      console.log(parts - standing, view.parent === scene, view instanceof threeEntry.Group);`;
    expect(run(game, process.execPath, writeText(join(game, 'snippet.js'), source))).toBe('1 true true\n');
  });
});

describe('a game that uses the package', () => {
  const game = join(folder, 'pack');
  const tool = (name) => join(PROJECT_FOLDER, 'node_modules/.bin', name);

  test('has no script for npm to warn of, and packing leaves the checkout as it was', () => {
    const manifestIn = (path) => readFileSync(join(path, 'package.json'), 'utf8');
    const { scripts } = JSON.parse(manifestIn(join(game, 'node_modules/spall')));
    expect(Object.keys(scripts).filter((name) => /^(prepare|(pre|post)?install)$/.test(name))).toEqual([]);
    expect(manifestIn(join(folder, 'checkout'))).toBe(manifestIn(PROJECT_FOLDER));
  });

  beforeAll(() => {
    const peers = ['react', '@react-three/fiber', '@types/react', '@types/three', 'navcat'];
    install(game, ...peers.map((name) => `${name}@${project.devDependencies[name]}`));
    cpSync(join(PROJECT_FOLDER, 'resources/skirmish/src'), join(game, 'src/skirmish'), { recursive: true });
    cpSync(join(import.meta.dirname, 'game.tsx'), join(game, 'src/typed.tsx'));
    // For the web game's picture quality. npm would refuse them beside this three.js.
    for (const name of ['n8ao', 'postprocessing'])
      cpSync(join(PROJECT_FOLDER, 'node_modules', name), join(game, 'src/node_modules', name), { recursive: true });
    for (const path of ['web-game/src', 'graphics'])
      cpSync(join(PROJECT_FOLDER, 'resources', path), join(game, 'src', path), { recursive: true });
  });

  test.each([
    ['preserve', 'bundler'],
    ['nodenext', 'nodenext'],
  ])('type-checks, as the web game does, with module %s', (module, moduleResolution) => {
    const compilerOptions = {
      module,
      moduleResolution,
      target: 'es2023',
      jsx: 'react-jsx',
      strict: true,
      noEmit: true,
      allowImportingTsExtensions: true,
    };
    writeText(join(game, 'tsconfig.json'), JSON.stringify({ compilerOptions, include: ['src'] }));
    const { stdout, stderr } = spawnSync(tool('tsc'), [], { cwd: game, encoding: 'utf8' });
    // Other packages' declarations are not Spall's to answer for.
    const errors = stdout.split('\n').filter((line) => /^(?!node_modules\/(?!spall\/))\S/.test(line));
    expect([errors, stderr]).toEqual([[], '']);
  });

  test('Skirmish, with its own player, car and enemies, builds and is won in Chromium', async () => {
    // Inside the game's folder, so that it finds the same packages.
    const skirmish = join(game, 'skirmish');
    for (const name of ['package.json', 'index.html', 'yard.spall', 'src'])
      cpSync(join(game, 'node_modules/spall/resources/skirmish', name), join(skirmish, name), { recursive: true });
    symlinkSync(tool('vite'), join(game, 'node_modules/.bin/vite'));
    run(skirmish, 'npm', 'run', 'build');
    expect(await playSkirmish(join(skirmish, 'dist'))).toEqual({ message: 'You have won. Play again', errors: [] });
  });

  test('bundles with Vite or esbuild, with no settings and no warning about Node', () => {
    run(
      game,
      tool('esbuild'),
      ...['main', 'world.worker'].map((name) => `src/web-game/src/${name}.ts`),
      '--bundle',
      '--format=esm',
      '--outdir=bundle',
    );
    writeText(join(game, 'index.html'), '<script type="module" src="src/web-game/src/main.ts"></script>');
    const { status, stderr } = spawnSync(tool('vite'), ['build'], { cwd: game, env, encoding: 'utf8' });
    expect([status, stderr]).toEqual([0, expect.not.stringMatching(/externalized|unresolved/i)]);
  });
});
