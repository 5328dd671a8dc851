import { copyFileSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { beforeAll, expect, test } from 'vitest';
import { loadLevel } from '../../core/authoring.ts';
import { diskFiles } from '../../core/cli/disk-files.ts';
import { levelOf } from '../core/level/levels.ts';
import { exportGodot, makeProject, runGodot, SHARED } from './godot-project.ts';

const [WIDTH, HEIGHT] = [640, 400];
const CASTLE = { kind: 'model', source: 'buildings/castle/building_castle_red.gltf', technique: 'alpha-clip' };
const OBJECTS = [
  { id: 'castle', ...CASTLE, height: 12, pieces: 40, position: [0, 0, -12] },
  { id: 'pillar', kind: 'pillar' },
  { id: 'barrel', kind: 'barrel', position: [-4, 0, 0], fixed: true },
];

/** Each is shot at the middle of the picture. The wait outlasts dust and rubble. */
const VIEWS = {
  pillar: { from: [0, 1.5, 3], at: [0, 1.5, 0.3] },
  barrel: { from: [-4, 0.45, 1.6], at: [-4, 0.45, 0] },
  castle: { from: [-14, 5, -2], at: [0, 5, -12] },
};
const STEPS = [
  { picture: 'start' },
  ...Object.entries(VIEWS).flatMap(([name, view]) => [
    { ...view, picture: `${name}-intact` },
    { click: [view.at], wait: 3, picture: `${name}-shot` },
  ]),
  { key: 'R', picture: 'castle-reset' },
];
const PRESETS = `[preset.0]
name="Game"
platform="Linux"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter=""
[preset.0.options]
binary_format/embed_pck=false
`;

let folder, run;
beforeAll(async () => {
  const level = levelOf(OBJECTS, { rubble: { seconds: 1 } });
  const files = await exportGodot((await loadLevel(level, { files: diskFiles(join(SHARED, 'models')) })).scene, 'yard');
  const own = [
    ['steps.json', JSON.stringify(STEPS)],
    ['export_presets.cfg', PRESETS],
  ] as const;
  folder = makeProject('demo', [...files, ...own], 'godot-render.gd');
  const flags = ['--path', '.', '--resolution', `${WIDTH}x${HEIGHT}`, '--script', 'res://check.gd'];
  run = await runGodot(folder, flags, { screen: true });
});

function picture(name: string) {
  const { data, channels } = decode(readFileSync(join(folder, `${name}.png`)));
  return (x: number, y: number) => [...data.subarray(channels * (y * WIDTH + x), channels * (y * WIDTH + x) + 3)];
}

/** The share of the pixels in a square about the middle of the picture, or of the whole, that clearly differ. */
function changed(first: string, second: string, half = Infinity): number {
  const [a, b] = [picture(first), picture(second)];
  let [differing, count] = [0, 0];
  for (let y = Math.max(HEIGHT / 2 - half, 0); y < Math.min(HEIGHT / 2 + half, HEIGHT); y++) {
    for (let x = Math.max(WIDTH / 2 - half, 0); x < Math.min(WIDTH / 2 + half, WIDTH); x++, count++) {
      const other = b(x, y);
      differing += Number(a(x, y).some((value, channel) => Math.abs(value - other[channel]) > 12));
    }
  }
  return differing / count;
}

test('the demo runs with no import step and no error, and a click shoots', () => {
  expect(run.log).toBe('');
  expect(new Set(run.result)).toEqual(new Set(['pillar', 'castle']));
});

test("it opens on the level: the castle's red roofs under a blue sky", () => {
  const start = picture('start');
  const pixels = Array.from({ length: WIDTH * HEIGHT }, (_, at) => start(at % WIDTH, Math.floor(at / WIDTH)));
  expect(pixels.filter(([r, g, b]) => r > 1.6 * g && r > 1.6 * b).length).toBeGreaterThan(300);
  const [r, , b] = start(WIDTH - 5, 60);
  expect(b).toBeGreaterThan(r + 10);
});

test.each(Object.keys(VIEWS))('a shot changes the %s where it lands, and little else', (name) => {
  expect(changed(`${name}-intact`, `${name}-shot`, 15)).toBeGreaterThan(0.3);
  expect(changed(`${name}-intact`, `${name}-shot`)).toBeLessThan(0.1);
});

test('R makes the castle whole again', () => {
  expect(changed('castle-intact', 'castle-reset')).toBe(0);
});

test("Godot's editor packs the project into a game that finds its level", async () => {
  const packing = await runGodot(folder, ['--path', '.', '--export-pack', 'Game', 'game.pck']);
  expect(packing.log).toBe('');
  const game = join(folder, 'game');
  mkdirSync(game);
  copyFileSync(join(folder, 'game.pck'), join(game, 'game.pck'));
  expect((await runGodot(game, ['--main-pack', 'game.pck', '--quit-after', '5'])).log).toBe('');
});
