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

const page = {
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
