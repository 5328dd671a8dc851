import { DestructionSound, DestructionView, loadScene, Stage } from 'spall';
import { PerspectiveCamera, Scene, Vector3, WebGLRenderer } from 'three';
import { Controls } from './controls.ts';
import { Figures } from './figures.ts';
import { Skirmish } from './skirmish.ts';

/** After a longer frame the game runs slow, in place of falling further behind. In seconds. */
const LONGEST_FRAME = 0.1;

const canvas = document.querySelector('canvas')!;
const [status, message] = ['status', 'message'].map((id) => document.getElementById(id)!);
addEventListener('error', (event) => Object.assign(message, { hidden: false, textContent: event.message }));

const level = await loadScene(await (await fetch('yard.glb')).arrayBuffer(), 'yard.glb');
const game = await Skirmish.start(level);
const controls = new Controls(canvas);
const audio = new AudioContext();
const sound = new DestructionSound(level, audio.destination);

const renderer = new WebGLRenderer({ canvas, antialias: true });
const camera = new PerspectiveCamera(70, 1, 0.1, 1000);
const [stage, view, figures] = [new Stage(), new DestructionView(level), new Figures(game)];
const scene = new Scene().add(stage, view, figures);
stage.fit(view.bounds);
stage.prepareRenderer(renderer, scene);
await view.warmUp(renderer, scene, camera);

const isOver = (): boolean => !game.player.isAlive || game.living.length === 0;

function resize(): void {
  renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}

function tick(): void {
  const frame = game.tick(controls);
  view.show(frame);
  figures.follow();
  if (audio.state === 'running') sound.play(frame, camera);
}

function draw(): void {
  if (game.isDriving) {
    const roof = new Vector3(0, 1.2, 0).add(game.car.body.translation());
    const arm = new Vector3(0, 0, 1).transformDirection(game.car.matrix).setY(0).setLength(7).setY(2);
    // The camera comes nearer where the level would hide the car.
    const hit = game.world.raycast(roof.toArray(), roof.clone().add(arm).toArray(), {
      maxDistance: arm.length(),
      filter: ({ collider }) => !collider,
    });
    if (hit) arm.setLength(Math.max(hit.distance - 0.3, 0.1));
    camera.position.copy(roof).add(arm);
    camera.lookAt(roof);
    controls.look.set(0, Math.atan2(arm.x, arm.z), 0);
  } else {
    camera.position.copy(game.player.eyes);
    camera.rotation.copy(controls.look);
  }
  renderer.render(scene, camera);
  status.textContent = `Health ${Math.ceil(game.player.health)} · Enemies ${game.living.length}`;
  if (!isOver()) return;
  message.textContent = `${game.player.isAlive ? 'You have won' : 'You are dead'}. Play again`;
  message.hidden = false;
  document.exitPointerLock();
}

message.textContent = 'Play';
message.onclick = () => {
  if (isOver()) return location.reload();
  // Browsers allow both of these only after a click.
  void audio.resume();
  void canvas.requestPointerLock();
};
document.addEventListener('pointerlockchange', () => (message.hidden = Boolean(document.pointerLockElement)));
addEventListener('resize', resize);
resize();
tick();

let [last, owed] = [0, 0];
renderer.setAnimationLoop((now) => {
  // What is falling goes on falling behind the last message.
  if (message.hidden || isOver()) owed += Math.min((now - last) / 1000, LONGEST_FRAME) * level.settings.tickRate;
  last = now;
  for (; owed >= 1; owed--) tick();
  draw();
});

// For the browser's console, as in `game.world.demolish('tower')`.
Object.assign(globalThis, { game, controls, renderer });
