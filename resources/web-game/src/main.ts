import { loadScene, type Script } from 'spall';
import { MathUtils } from 'three';
import { Game } from './game.ts';
import { joinServer } from './join-server.ts';
import { element, hasFailed, isPlaying, showState, showStatus, showTitle } from './page.ts';
import { offerQualities, rememberedQuality } from './quality-menu.ts';
import { playAlone, watchTake, type Session } from './session.ts';

/** `game.json`. */
interface Settings {
  readonly title: string;
  readonly take?: Script;
  /** The server of this page also runs the world. */
  readonly multiplayer?: boolean;
}

/** A longer frame counts as this long, in seconds. */
const LONGEST_FRAME = 0.1;

async function download(file: string): Promise<Response> {
  // A new export keeps the names of the last.
  const response = await fetch(file, { cache: 'no-cache' });
  if (!response.ok) throw new Error(`${file}: the server answered ${response.status}. Copy the whole folder to it.`);
  return response;
}

function fail(error: Error): void {
  showState('failed', error.message);
  document.exitPointerLock();
  console.error(error);
}

function offerMenu(canvas: HTMLCanvasElement): void {
  const play = (): void => {
    showState('playing');
    // Where the pointer cannot be locked, the arrows still turn.
    Promise.resolve(canvas.requestPointerLock()).catch(() => undefined);
  };
  const leave = (): void => {
    if (isPlaying()) showState('menu');
    document.exitPointerLock();
  };
  for (const button of document.querySelectorAll('button')) button.addEventListener('click', play);
  canvas.addEventListener('click', () => document.pointerLockElement || hasFailed() || play());
  document.addEventListener('pointerlockchange', () => document.pointerLockElement || leave());
  addEventListener('keydown', ({ code }) => code === 'Escape' && leave());
  showState('menu');
}

async function main(): Promise<void> {
  const { title, take, multiplayer = false }: Settings = await (await download('game.json')).json();
  showTitle(title);
  const level = await loadScene(await (await download('level.glb')).arrayBuffer(), 'level.glb');
  const canvas = element<HTMLCanvasElement>('canvas');
  const game = new Game(canvas, level);
  game.graphics.quality = rememberedQuality();
  const [first] = await Promise.all([multiplayer ? joinServer(level, showStatus) : playAlone(level), game.warmUp()]);
  await game.enter(first);
  // For the browser's console: `await game.session.world.hash()`.
  Object.assign(globalThis, { game });

  const restart = (session: Promise<Session>): Promise<void> => session.then((next) => game.enter(next)).catch(fail);
  element('restart').onclick = () => restart(playAlone(level).finally(() => showStatus('')));
  element('replay').hidden = multiplayer || !take;
  element('replay').onclick = () => take && restart(watchTake(level, take, showStatus));
  addEventListener('resize', () => {
    game.resize();
    game.update(0).catch(fail);
  });
  await game.update(0);
  offerQualities((quality) => {
    game.graphics.quality = quality;
    game
      .warmUp()
      .then(() => game.update(0))
      .catch(fail);
  });
  offerMenu(canvas);

  let failure: Error | undefined;
  for (let last = performance.now(); !failure;) {
    const now = await new Promise(requestAnimationFrame);
    if (isPlaying()) element('restart').hidden = multiplayer;
    if (isPlaying() || multiplayer)
      game.update(MathUtils.clamp((now - last) / 1000, 0, LONGEST_FRAME)).catch((error) => (failure = error));
    last = now;
  }
  throw failure;
}

element('unserved').remove();
main().catch(fail);
