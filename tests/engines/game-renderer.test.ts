import { expect, test } from 'vitest';
import { exportScene } from '../../core/authoring.ts';
import { bakeLevel } from '../../core/bake/bake-level.ts';
import { diskFiles } from '../../core/cli/disk-files.ts';
import { createWorld } from '../../core/index.ts';
import { parseLevel } from '../../core/level/level-file.ts';
import { resolveLevel } from '../../core/level/resolve-level.ts';
import { png } from '../core/bake/images.ts';
import { sharePage } from './browser.ts';

declare const page: any;

let tab;
sharePage('game-renderer-page.ts', 'page', (ready) => (tab = ready));

/** A game's scene in the browser, with a view and a camera. `play` runs the world for that long, and shows it there. */
async function gameOf(objects, from, toward, maps?) {
  const level = parseLevel(JSON.stringify({ spall: 1, objects }), 'test.spall');
  const { scene } = await bakeLevel(resolveLevel(level), { files: diskFiles('resources/samples') });
  const game = await tab.evaluateHandle(
    async ([bytes, given, ...place]) => page.sceneOf(page.withMaps(await page.loadScene(bytes), given), ...place),
    [await exportScene(scene), maps, from, toward],
  );
  const world = await createWorld(scene, { warmUp: false });
  const play = async (seconds) => {
    for (let step = 0; step < Math.round(10 * seconds); step++)
      await game.evaluate(({ view }, frame) => view.show(frame), world.advance(0.1));
  };
  return { game, world, play };
}

const HUT = {
  id: 'hut',
  kind: 'model',
  source: 'models/cottage.glb',
  technique: 'alpha-clip',
  pieces: 20,
  height: 4,
  position: [-3, 0, -2],
};
const near = (values, digits) => values.map((value) => expect.closeTo(value, digits));

test("a pass with an override material has the picture's own depths, and no dust or sky", async () => {
  const { game, world, play } = await gameOf(
    [
      { id: 'wall', kind: 'block', material: 'brick', size: [4, 2.5, 0.4], pieces: 60, position: [3, 0, 2] },
      { id: 'post', kind: 'pillar', position: [6, 0, 3] },
      { id: 'drum', kind: 'barrel', fixed: true, position: [0, 0, 8] },
      { id: 'land', kind: 'terrain', size: [4, 1, 4], position: [-3, 0.4, 5] },
      HUT,
    ],
    [1, 4, 13],
    [1, 1, 2],
  );
  world.blast({ center: [3.5, 1.2, 2], radius: 1.3 });
  world.shoot({ from: [0, 0.45, 12], toward: [0, 0.45, 8] });
  for (const y of [1, 2]) world.shoot({ from: [-3, y + 1, 9], toward: [-3, y, -2] });
  await play(2);
  world.blast({ center: [1.3, 2, 2], radius: 0.8 });
  world.shoot({ from: [6, 1.5, 9], toward: [6, 1.5, 3] });
  await play(0.3);
  world.dispose();

  const { inSight, wrong } = await game.evaluate(({ scene, view, camera }) => {
    const { THREE, draw, differing } = page;
    scene.add(new page.Stage().sky);
    const meshes = [];
    view.traverseVisible((child) => child.isMesh && meshes.push(child));
    // Chips are in the picture's depths alone.
    const chips = meshes.filter(
      ({ geometry, material }) => geometry.attributes.launch && material.isMeshLambertMaterial,
    );
    for (const each of chips) each.visible = false;
    const { depths } = draw(scene, camera);
    for (const each of chips) each.visible = true;

    const own = new THREE.ShaderMaterial({
      vertexShader: `varying vec3 vFacing;
        vec4 placed() { return modelViewMatrix * vec4(position, 1.0); }
        void main(void) { vec3 normal = normalMatrix * normal; vFacing = normal; gl_Position = projectionMatrix * placed(); }`,
      fragmentShader: 'varying vec3 vFacing; void main() { gl_FragColor = vec4(vFacing, 1.0); }',
    });
    const overrides = [
      new THREE.MeshDepthMaterial(),
      new THREE.MeshNormalMaterial(),
      new THREE.MeshBasicMaterial(),
      own,
    ];
    const wrong = overrides.map((override) => differing(draw(scene, camera, override).depths, depths, 1e-4));

    const inSight = meshes.flatMap((mesh) => {
      mesh.visible = false;
      const shows = differing(draw(scene, camera, overrides[0]).depths, depths, 1e-4) > wrong[0];
      mesh.visible = true;
      return shows ? [mesh.constructor.name, mesh.parent.constructor.name, mesh.material.name] : [];
    });
    const hasDust = meshes.some(({ geometry, material }) => geometry.attributes.launch && material.transparent);
    return { inSight: [...inSight, hasDust && 'dust'], wrong };
  });
  const drawings = ['PartDrawing', 'DeformableDrawing', 'terrain', 'AlphaClipDrawing'];
  const names = new Set(inSight.map((name) => String(name).replace(/^_/, '')));
  expect([...drawings, 'backsides', 'Breaks', 'Lumps', 'Heaps', 'dust'].filter((sort) => !names.has(sort))).toEqual([]);
  // Of 38,400 pixels. Two shaders may round a vertex differently.
  for (const pixels of wrong) expect(pixels).toBeLessThan(4);
});

test("an override keeps its own colours, follows the game's changes, and frees its shaders", async () => {
  const block = { id: 'b', kind: 'block', size: [2, 2, 2], pieces: 3, position: [20, 0, 0], rotation: [0, 30, 0] };
  const { game, world } = await gameOf([block], [20, 1, 8], [20, 1, 0]);
  world.dispose();
  const seen = await game.evaluate(({ scene, camera }) => {
    const { THREE, draw, colorAt, renderer } = page;
    const programs = renderer.info.programs.length;
    const look = (override) => colorAt(draw(scene, camera, override), camera, [20.5, 1, 0.866]);
    const normals = new THREE.MeshNormalMaterial({ fog: false, side: THREE.DoubleSide });
    const own = new THREE.ShaderMaterial({
      // Spall's shaders have a uniform of this name too.
      uniforms: { seconds: { value: 0 } },
      vertexShader: `varying vec3 vWorld;
        void main() { vWorld = (modelMatrix * vec4(position, 1.0)).xyz; gl_Position = projectionMatrix * viewMatrix * vec4(vWorld, 1.0); }`,
      fragmentShader:
        'uniform float seconds; varying vec3 vWorld; void main() { gl_FragColor = vec4(vWorld + seconds, 1.0); }',
    });
    const [normal, place] = [look(normals), look(own)];
    own.uniforms.seconds.value = 10;
    const shifted = look(own);
    for (const each of [normals, own]) each.dispose();
    return {
      normal,
      place,
      shifted,
      uniforms: Object.keys(own.uniforms),
      kept: renderer.info.programs.length - programs,
    };
  });
  expect(seen).toEqual({
    normal: near([0.75, 0.5, 0.5 + 0.433], 2),
    place: near([20.5, 1, 0.866], 1),
    shifted: near([30.5, 11, 10.866], 1),
    uniforms: ['seconds'],
    kept: expect.toSatisfy((count) => count <= 1),
  });
});

test("cascaded shadows and a game's own shader hook work together with the placing", async () => {
  const wall = { id: 'w', kind: 'block', size: [3, 2, 0.4], pieces: 8, position: [10, 0, 0] };
  const { game, world, play } = await gameOf([wall], [10, 6, 6], [10, 0, 0]);
  await game.evaluate((state) => {
    const { THREE, renderer } = page;
    const { scene, view, camera } = state;
    renderer.shadowMap.enabled = true;
    const floor = new THREE.Mesh(
      new THREE.PlaneGeometry(60, 60).rotateX(-Math.PI / 2),
      new THREE.MeshLambertMaterial(),
    );
    scene.add(Object.assign(floor, { receiveShadow: true }));
    const sun = new THREE.DirectionalLight(0xffffff, 1);
    sun.position.set(-1, 1, 1);
    state.underOneLight = page.draw(scene.add(sun), camera);
    scene.remove(sun);
    const lightDirection = new THREE.Vector3(1, -1, -1).normalize();
    state.csm = new page.CSM({
      camera,
      parent: scene,
      cascades: 2,
      lightDirection,
      lightIntensity: 1,
      shadowMapSize: 512,
      shadowBias: -0.0002,
    });
    state.csm.setupMaterial(floor.material);
    view.setupMaterials((material) => state.csm.setupMaterial(material));
    state.csm.update();
  });
  const FACE = [9.2, 1, 0.2];
  const look = (point) =>
    game.evaluate(({ scene, camera }, at) => page.colorAt(page.draw(scene, camera), camera, at), point);
  const lit = await game.evaluate(({ underOneLight, camera }, at) => page.colorAt(underOneLight, camera, at), FACE);
  expect(lit[0]).toBeGreaterThan(0.02);
  // A material that knew nothing of the cascades would be lit by each of their lights.
  expect(await look(FACE)).toEqual(near(lit, 2));
  // The sun's ray through (11.4, 1.2, 0) meets the floor here.
  expect(await look([12.6, 0, -1.2])).toEqual([0, 0, 0]);
  expect((await look([14.5, 0, -1.2]))[0]).toBeCloseTo(1 / Math.sqrt(3) / Math.PI, 2);

  await game.evaluate(({ view, csm }) => {
    csm.dispose();
    csm.remove();
    page.renderer.shadowMap.enabled = false;
    view.setupMaterials((material) => {
      const earlier = material.onBeforeCompile;
      material.customProgramCacheKey = () => 'green';
      material.onBeforeCompile = (shader, renderer) => {
        earlier(shader, renderer);
        shader.vertexShader = shader.vertexShader.replace('#include <begin_vertex>', '$&\ntransformed.y += 1.0;');
        shader.fragmentShader = shader.fragmentShader.replace(
          '#include <opaque_fragment>',
          'gl_FragColor = vec4(0, 1, 0, 1);',
        );
      };
    });
  });
  expect(await look([10, 2.8, 0.2])).toEqual([0, 1, 0]);
  world.remove('w');
  await play(0.1);
  world.dispose();
  expect(await look([10, 2.8, 0.2])).toEqual([0, 0, 0]);
});

const mapsOf = (slots, color) => ({ slots, bytes: new Uint8Array(png(2, 2, () => color)) });

test("with every map, an environment and four cascades, no shader reads more than WebGL's 16 textures", async () => {
  const { game, world } = await gameOf(
    [
      { id: 'wall', kind: 'block', pieces: 2 },
      { id: 'drum', kind: 'barrel', position: [3, 0, 0] },
      { id: 'land', kind: 'terrain', size: [4, 1, 4], position: [9, 0, 0], material: 'stone' },
      HUT,
    ],
    // It looks away, since a pixel of these shaders is slow in software.
    [0, 50, 0],
    [0, 60, 1],
    mapsOf(['color', 'emissive', 'normal', 'metallicRoughness', 'occlusion'], [128, 128, 255]),
  );
  world.dispose();
  const programs = await game.evaluate(async ({ scene, view, camera }) => {
    const { renderer } = page;
    const before = new Set(renderer.info.programs);
    const csm = new page.CSM({ camera, parent: scene, cascades: 4, shadowMapSize: 16 });
    const { toneMapping } = renderer;
    new page.Stage().prepareRenderer(renderer, scene);
    view.setupMaterials((material) => csm.setupMaterial(material));
    csm.update();
    await view.warmUp(renderer, scene, camera);
    const found = renderer.info.programs.filter((each) => !before.has(each)).map(page.samplersOf);
    renderer.toneMapping = toneMapping;
    renderer.shadowMap.enabled = false;
    view.dispose();
    return found;
  });
  const fullest = programs.reduce((most, names) => (names.length > most.length ? names : most), []);
  const building = programs.find((names) => names.includes('chunkAtlas') && names.includes('envMap'));
  expect(building).toEqual(expect.arrayContaining(['map', 'emissiveMap', 'normalMap', 'roughnessMap', 'aoMap']));
  expect(building.filter((name) => /ShadowMap/.test(name))).toHaveLength(4);
  expect(fullest.length).toBeLessThanOrEqual(16);
});

test("a building's metalness is the blue of its map, and a part's colour is given in sRGB", async () => {
  const { game, world } = await gameOf([HUT], [-3, 1, 9], [-3, 1, -2], mapsOf(['metallicRoughness'], [0, 255, 51]));
  world.dispose();
  const { unlike, glow } = await game.evaluate(async ({ scene, view, camera }) => {
    const { THREE, draw, differing } = page;
    const light = new THREE.DirectionalLight();
    light.position.set(0, 1, 2);
    await view.ready;
    const { colors } = draw(scene.add(light), camera);
    view.setupMaterials((material) => (material.metalnessMap = null));
    const unlike = [51 / 255, 1].map((metalness) => {
      view.traverse(({ material }) => material?.roughnessMap && Object.assign(material, { metalness }));
      return differing(draw(scene, camera).colors, colors, 1e-3);
    });
    light.intensity = 0;
    view.setPartColors(new Uint8Array(4 * view.state.scene.partCount).map((_, at) => (at % 4 === 3 ? 255 : 188)));
    const reds = draw(scene, camera).colors.filter((_, at) => at % 4 === 0);
    return { unlike, glow: Math.max(...reds) };
  });
  expect(unlike[0]).toBe(0);
  expect(unlike[1]).toBeGreaterThan(1000);
  // A fifth of the colour glows, and 188 stands for a half.
  expect(glow).toBeCloseTo(0.1, 2);
});

test('with multisampling, the rims of clipped holes show hardly any of the inside', async () => {
  const { game, world, play } = await gameOf([HUT], [-1, 4, 6], [-3, 2, -2]);
  for (const x of [-4, -3, -2]) for (const y of [1, 3]) world.shoot({ from: [x, y, 9], toward: [x, y, -2] });
  await play(0.1);
  world.dispose();
  const { inside, backsides } = await game.evaluate(({ scene, view, camera }) => {
    const { THREE, drawMultisampled } = page;
    const sides = new THREE.ShaderMaterial({
      // SwiftShader's samples have wrong depths, which would let the back of any mesh through at its silhouette.
      fragmentShader: `void main() {
        gl_FragDepth = gl_FragCoord.z + (gl_FrontFacing ? 0.0 : 0.02);
        gl_FragColor = vec4(!gl_FrontFacing, 0.0, 0.0, 1.0);
      }`,
    });
    view.traverse((child) => {
      const { atlasUv, sides: isBackside } = child.geometry?.attributes ?? {};
      if (child.isMesh && !atlasUv && !isBackside) child.visible = false;
      if (!isBackside) return;
      child.material.allowOverride = false;
      child.material.onBeforeCompile = (shader) => {
        shader.fragmentShader = shader.fragmentShader.replace(
          '#include <opaque_fragment>',
          'gl_FragColor = vec4(0, 1, 0, 1);',
        );
      };
    });
    const colors = drawMultisampled(scene, camera, sides);
    const sum = (channel) => colors.reduce((total, value, at) => total + (at % 4 === channel ? value : 0), 0);
    return { inside: sum(0), backsides: sum(1) };
  });
  expect(backsides).toBeGreaterThan(500);
  expect(inside / backsides).toBeLessThan(0.005);
});

test('what changed while the WebGL context was lost is drawn once it is back, with all the rest', async () => {
  const blocks = [0, 3].map((x) => ({ id: `b${x}`, kind: 'block', pieces: 1, position: [x, 0, 0] }));
  const { game, world, play } = await gameOf(blocks, [1.5, 0.5, 8], [1.5, 0.5, 0]);
  const context = await game.evaluateHandle(({ scene, camera }) => {
    page.draw(scene.add(new page.THREE.AmbientLight()), camera);
    const extension = page.renderer.getContext().getExtension('WEBGL_lose_context');
    return (verb, event) =>
      new Promise((resolve) => {
        page.renderer.domElement.addEventListener(event, () => setTimeout(resolve), { once: true });
        extension[verb]();
      });
  });
  await context.evaluate((call) => call('loseContext', 'webglcontextlost'));
  world.remove('b0');
  await play(0.1);
  world.dispose();
  await context.evaluate((call) => call('restoreContext', 'webglcontextrestored'));
  const shown = await game.evaluate(({ scene, camera }) => {
    const picture = page.draw(scene, camera);
    return [0, 3].map((x) => page.colorAt(picture, camera, [x, 0.5, 0])[0] > 0);
  });
  expect(shown).toEqual([false, true]);
});

test('WebGPURenderer is refused, with the way out', async () => {
  const { game, world } = await gameOf([{ id: 'b', kind: 'block', pieces: 1 }], [0, 1, 8], [0, 1, 0]);
  world.dispose();
  const messages = await game.evaluate(async ({ scene, view, camera }) => {
    // The same renderer, on the back end that needs no GPU.
    const renderer = await new page.WebGPURenderer({ forceWebGL: true }).init();
    const attempts = [
      () => view.warmUp(renderer, scene, camera),
      async () => new page.Stage().prepareRenderer(renderer, scene),
      async () => renderer.render(scene, camera),
    ];
    return Promise.all(attempts.map((attempt) => attempt().catch((error) => error.message)));
  });
  expect(messages).toEqual(Array(3).fill(expect.stringMatching(/WebGPURenderer.*Use WebGLRenderer/)));
});
