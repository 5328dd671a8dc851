import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Random } from '../../core/geometry/random.ts';
import { EXPECTED } from '../models/shared-models.ts';
import { launchEditor, scratchFolder, type EditorApp } from './harness/editor-app.ts';
import { sharedModel, writeLevel } from './harness/files.ts';

const BUILDINGS = Object.keys(EXPECTED).filter((path) => path.startsWith('buildings/'));
const CASTLE = BUILDINGS.find((path) => path.includes('castle'));
const folder = scratchFolder();
let editor: EditorApp;

const model = (id, source, fields = {}) => ({ id, kind: 'model', source: sharedModel(source), height: 12, ...fields });
const building = (id, source, position = [0, 0, 0]) => model(id, source, { technique: 'alpha-clip', position });

beforeAll(async () => {
  editor = await launchEditor({
    level: writeLevel(join(folder, 'one.spall'), model('castle', CASTLE)),
    size: [1200, 760],
    sharp: true,
  });
});
afterAll(() => editor?.kill());

/**
 * Shows the view with these parts broken and draws it alone, in flat colours, from around an object: blue wherever
 * anything is, green for backsides, red for the back of the building's own surface. Gives those sums in pixels.
 */
function measure({ useViewport }, { broken, center, views, withoutBacksides }) {
  const { view, stage, renderer, camera: own } = useViewport.getState().viewport;
  const none = {
    islandPoses: [],
    removedRubble: [],
    addedRubble: [],
    sweptParts: [],
    spills: new Float64Array(0),
    heaps: new Float64Array(0),
    rubblePoses: [],
    balls: [],
    puffs: [],
    marks: [],
    erasedMarks: [],
    records: [],
  };
  const holders = broken.map(() => -2);
  view.show({
    ...none,
    events: [],
    impacts: [],
    landings: [],
    strains: [],
    tick: 0,
    seconds: 0,
    reset: true,
    parts: broken,
    holders,
    wear: broken.map(() => 0),
  });

  const swapped = [];
  view.traverse((mesh) => {
    const { material, geometry } = mesh;
    if (!geometry?.attributes.atlasUv && !geometry?.attributes.sides) return;
    const colour = geometry.attributes.sides ? '0.0, 1.0' : 'float(!gl_FrontFacing), 0.0';
    const flat = (material.userData.flat ??= new material.constructor({ side: 2 }));
    flat.customProgramCacheKey = () => material.customProgramCacheKey() + colour;
    flat.onBeforeCompile = (shader) => {
      material.onBeforeCompile(shader);
      shader.fragmentShader = shader.fragmentShader.replace(
        '#include <logdepthbuf_fragment>',
        `gl_FragColor = vec4(${colour}, 1.0, 1.0); return;`,
      );
    };
    flat.visible = !(withoutBacksides && geometry.attributes.sides);
    swapped.push([mesh, material]);
    mesh.material = flat;
  });

  // One sample a pixel: with more, the software renderer lets back faces through at every silhouette, holes or none.
  const { width, height } = renderer.domElement;
  const RenderTarget = stage.sun.shadow.map.constructor;
  const target = new RenderTarget(width, height);
  renderer.setRenderTarget(target);
  const pixels = new Uint8Array(4 * width * height);
  const sums = { inside: 0, backsides: 0, all: 0, calls: 0 };
  const camera = own.clone();
  renderer.setClearColor(0, 1);
  for (let turn = 0; turn < views; turn++) {
    const angle = 0.6 + (2 * Math.PI * turn) / views;
    camera.position.set(center[0] + 24 * Math.cos(angle), 10 + 8 * (turn % 2), center[2] + 24 * Math.sin(angle));
    camera.lookAt(...center);
    Object.assign(camera, { near: 1, far: 60 }).updateProjectionMatrix();
    renderer.render(view, camera);
    sums.calls = renderer.info.render.calls;
    renderer.readRenderTargetPixels(target, 0, 0, width, height, pixels);
    for (let at = 0; at < pixels.length; at += 4) {
      sums.inside += pixels[at] / 255;
      sums.backsides += pixels[at + 1] / 255;
      sums.all += pixels[at + 2] / 255;
    }
  }
  renderer.setRenderTarget(null);
  target.dispose();
  for (const [mesh, material] of swapped) mesh.material = material;
  return sums;
}

const look = (broken, options = {}) => editor.read(measure, { broken, center: [0, 5, 0], views: 1, ...options });

function aThirdOf(firstPart, seed) {
  const random = new Random(seed);
  const gone = new Set();
  while (gone.size < 50) gone.add(firstPart + random.integer(0, 149));
  return [...gone];
}

test('a model is made destructible, painted with blobs, shot and repaired', async () => {
  const { page } = editor;
  const partCount = async () => (
    await editor.baked(),
    editor.read(({ useBake }) => useBake.getState().scene.partCount)
  );
  await page.getByRole('treeitem', { name: 'castle' }).click();
  await page.getByRole('button', { name: 'Make destructible' }).click();
  expect(await partCount()).toBe(150);

  await page.keyboard.press('P');
  await editor.clickAt([0, 6.5, 0]);
  expect(await partCount()).toBe(151);
  await page.getByRole('tab', { name: 'Atlas' }).click();
  const chunks = page.getByRole('group', { name: 'Chunks' });
  expect(await chunks.getByRole('button', { pressed: true }).getAttribute('aria-label')).toMatch(/^Chunk 1, blob/);
  if (process.env.SPALL_PICTURE) await editor.screenshot(process.env.SPALL_PICTURE);

  await page.getByRole('button', { name: 'Make blobs editable' }).click();
  expect([await partCount(), (await editor.level()).objects.length, await editor.problems()]).toEqual([151, 152, []]);

  await editor.play();
  await editor.clickAt([0, 4, 0]);
  await editor.waitFor(({ useViewport }) => useViewport.getState().viewport.view.state.isDamaged(0));
  await editor.stop();
  await editor.waitFor(({ useViewport }) => !useViewport.getState().viewport.view.state.isDamaged(0));
  await editor.saveAs(join(folder, 'painted.spall'));
  expect(editor.errors).toEqual([]);
});

test('holes open, backsides line them, a repair closes them, and fifty castles take three calls', async () => {
  const castles = Array.from({ length: 50 }, (_, i) => building(`castle-${i}`, CASTLE, [100 * i, 0, 0]));
  await editor.open(writeLevel(join(folder, 'fifty.spall'), ...castles));
  await editor.baked();
  await editor.drawn();
  const intact = await look([]);
  expect(intact).toMatchObject({ calls: 1, backsides: 0 });
  // The other copies' damage is their own.
  expect(await look(aThirdOf(150, 1))).toEqual({ ...intact, calls: 3 });

  const broken = castles.flatMap((_, i) => aThirdOf(150 * i, i));
  const damaged = await look(broken);
  expect(damaged.calls).toBe(3);
  expect(damaged.all).toBeLessThan(0.97 * intact.all);
  expect(damaged.backsides).toBeGreaterThan(0.1 * damaged.all);
  const unlined = await look(aThirdOf(0, 0), { withoutBacksides: true });
  expect(unlined.inside).toBeGreaterThan(0.03 * unlined.all);
  expect(await look([])).toEqual(intact);
});

test('with a third of its chunks gone, at most 0.2 % of a building shows the inside of its shell', async () => {
  const all = BUILDINGS.map((source, i) => building(`building-${i}`, source, [100 * i, 0, 0]));
  await editor.open(writeLevel(join(folder, 'seven.spall'), ...all));
  expect(await editor.problems()).toEqual([]);
  await editor.drawn();
  for (const [i, source] of BUILDINGS.entries()) {
    const { inside, all: pixels } = await look(aThirdOf(150 * i, i), { center: [100 * i, 5, 0], views: 4 });
    console.info(`${source}: ${((100 * inside) / pixels).toFixed(3)} % of ${Math.round(pixels)} pixels`);
    expect.soft(inside / pixels, source).toBeLessThan(0.002);
  }
  expect(editor.errors).toEqual([]);
});
