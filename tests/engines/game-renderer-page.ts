import * as THREE from 'three';
import { CSM } from 'three/addons/csm/CSM.js';
import { FullScreenQuad } from 'three/addons/postprocessing/Pass.js';
import { WebGPURenderer } from 'three/webgpu';
import { DestructionView, loadScene, Stage } from '../../core/index.ts';

const [WIDTH, HEIGHT] = [240, 160];
const renderer = new THREE.WebGLRenderer();
const depthTexture = new THREE.DepthTexture(WIDTH, HEIGHT);
const target = new THREE.WebGLRenderTarget(WIDTH, HEIGHT, { type: THREE.FloatType, depthTexture });
const multisampled = new THREE.WebGLRenderTarget(WIDTH, HEIGHT, { type: THREE.FloatType, samples: 4 });
const depthCopy = new THREE.WebGLRenderTarget(WIDTH, HEIGHT, { type: THREE.FloatType });
const copier = new FullScreenQuad(new THREE.MeshBasicMaterial({ map: depthTexture }));

function read(from) {
  const pixels = new Float32Array(4 * WIDTH * HEIGHT);
  renderer.readRenderTargetPixels(from, 0, 0, WIDTH, HEIGHT, pixels);
  return pixels;
}

/** Linear RGBA, and the depth buffer. */
function draw(scene, camera, override = null) {
  scene.overrideMaterial = override;
  renderer.setRenderTarget(target);
  renderer.render(scene, camera);
  scene.overrideMaterial = null;
  const colors = read(target);
  renderer.setRenderTarget(depthCopy);
  copier.render(renderer);
  return { colors, depths: read(depthCopy).filter((_, at) => at % 4 === 0) };
}

/** How many values differ by more than the tolerance. */
function differing(a, b, tolerance) {
  return a.reduce((count, value, at) => count + Number(!(Math.abs(value - b[at]) <= tolerance)), 0);
}

function colorAt({ colors }, camera, point) {
  const { x, y } = new THREE.Vector3(...point).project(camera);
  const at = 4 * (Math.floor(((y + 1) / 2) * HEIGHT) * WIDTH + Math.floor(((x + 1) / 2) * WIDTH));
  return [...colors.subarray(at, at + 3)];
}

function drawMultisampled(scene, camera, override) {
  renderer.setRenderTarget(multisampled);
  renderer.render(Object.assign(scene, { overrideMaterial: override }), camera);
  return read(multisampled);
}

function sceneOf(baked, from, toward) {
  const view = new DestructionView(baked);
  const camera = new THREE.PerspectiveCamera(50, WIDTH / HEIGHT, 2, 60);
  camera.position.set(...from);
  camera.lookAt(...toward);
  camera.updateMatrixWorld();
  return { view, camera, scene: new THREE.Scene().add(view) };
}

/** The textures that a compiled program reads, in both of its stages. */
function samplersOf({ program }) {
  const gl = renderer.getContext();
  const samplers = Object.keys(WebGL2RenderingContext).flatMap((name) =>
    /SAMPLER_(2D|3D|CUBE)/.test(name) ? gl[name] : [],
  );
  return Array.from({ length: gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS) }, (_, at) =>
    gl.getActiveUniform(program, at),
  )
    .filter(({ type }) => samplers.includes(type))
    .flatMap(({ name, size }) => Array(size).fill(name));
}

/** Makes every material of the scene's models a metal, with this PNG in each of these slots. */
function withMaps(baked, maps) {
  const map = { image: 0, uvSet: 0, wrapS: 10497, wrapT: 10497, nearest: false };
  for (const { partModel } of maps ? baked.assets : []) {
    if (!partModel) continue;
    const textures = Object.fromEntries(maps.slots.map((slot) => [slot, map]));
    partModel.materials = partModel.materials.map((material) => ({ ...material, metallic: 1, textures }));
    partModel.images = [{ name: 'map', mimeType: 'image/png', bytes: maps.bytes }];
  }
  return baked;
}

const page = {
  withMaps,
  samplersOf,
  THREE,
  CSM,
  WebGPURenderer,
  Stage,
  loadScene,
  renderer,
  draw,
  drawMultisampled,
  differing,
  colorAt,
  sceneOf,
};
Object.assign(globalThis, { page });
