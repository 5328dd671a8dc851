import { AmbientLight, OrthographicCamera, Scene, WebGLRenderer } from 'three';
import { DestructionView, loadScene } from '../../core/index.ts';

const renderer = new WebGLRenderer();
renderer.setSize(200, 200, false);

/** A picture 4 m square, in even light. Gives its RGBA rows from the top, and the draw calls that it took. */
async function photograph({ glb, frame, from, toward }) {
  const view = new DestructionView(await loadScene(glb));
  await view.ready;
  if (frame) view.show(frame);
  const camera = new OrthographicCamera(-2, 2, 2, -2, 0, 50);
  camera.position.fromArray(from);
  if (from[0] === toward[0] && from[2] === toward[2]) camera.up.set(0, 0, -1);
  camera.lookAt(...(toward as [number, number, number]));
  renderer.render(new Scene().add(view, new AmbientLight(0xffffff, Math.PI)), camera);
  const context = new OffscreenCanvas(200, 200).getContext('2d');
  context.drawImage(renderer.domElement, 0, 0);
  return { pixels: [...context.getImageData(0, 0, 200, 200).data], calls: renderer.info.render.calls };
}

Object.assign(globalThis, { photograph });
