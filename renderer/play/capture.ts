import { basename, join } from 'pathe';
import { levelName } from '../files/file-state.ts';
import { chooseSavePath } from '../files/files-in-use.ts';
import { levelFolder } from '../files/level-files.ts';
import { host } from '../host/current-host.ts';
import { notify } from '../state/notices.ts';
import { onEditorChange } from '../state/store.ts';
import { useViewport } from '../viewport/handle.ts';
import { openMixer } from './play-sound.ts';
import { drawPanes } from './pinned-variant.ts';
import { playSession } from './play-session.ts';
import { onFrame, usePlay, useReadout } from './play-state.ts';

const VIDEO_BITS_PER_SECOND = 16e6;

function choosePath(what: string, extension: string): Promise<string | undefined> {
  const suggestion = join(levelFolder() ?? '', `${levelName()}.${extension}`);
  return chooseSavePath({
    title: `Save ${what}`,
    description: extension.toUpperCase(),
    extensions: [extension],
    suggestion,
  });
}

async function save(path: string, content: Blob): Promise<void> {
  await host.writeFile(path, new Uint8Array(await content.arrayBuffer()));
  notify('info', `Saved ${basename(path)}.`);
}

/** Of the moment at which it was asked for, though the world runs on behind the dialog. */
export async function saveScreenshot(): Promise<void> {
  const { viewport } = useViewport.getState();
  if (!viewport) return;
  // The canvas is cleared once it has been shown, so it is drawn again.
  drawPanes(viewport.renderer, viewport.scene, viewport.camera);
  const picture = new Promise<Blob | null>((resolve) => viewport.canvas.toBlob(resolve));
  const path = await choosePath('screenshot', 'png');
  if (path) await save(path, (await picture)!);
}

/** Films the take as it plays again, so the camera and the speed can be changed on the way. Stop ends it early. */
export async function saveVideo(): Promise<void> {
  await playSession.stop();
  const { take } = usePlay.getState();
  if (!take) return notify('info', 'Nothing has happened yet. Play the level, then save the video.');
  const path = await choosePath('video', 'webm');
  if (!path) return;
  await playSession.start(take);
  if (usePlay.getState().status !== 'playing') return;

  const { context, output } = openMixer();
  const sound = context.createMediaStreamDestination();
  // With no sound at all the track would carry no data, and hold up the picture.
  const hum = new ConstantSourceNode(context, { offset: 0 });
  for (const node of [output, hum]) node.connect(sound);
  hum.start();
  const stream = useViewport.getState().viewport!.canvas.captureStream();
  stream.addTrack(sound.stream.getAudioTracks()[0]);
  const recorder = new MediaRecorder(stream, { mimeType: 'video/webm', videoBitsPerSecond: VIDEO_BITS_PER_SECOND });
  const film = new Promise<Blob>((resolve) => recorder.addEventListener('dataavailable', ({ data }) => resolve(data)));
  const stops = [
    onFrame(({ seconds }) => (useReadout.getState().isOver || seconds >= take.seconds) && recorder.stop()),
    onEditorChange(() => usePlay.getState().status !== 'playing' && recorder.stop()),
  ];
  recorder.start();
  notify('info', 'Recording the take. Move the camera as you like; F5 ends it early.');

  const content = await film;
  for (const stop of stops) stop();
  for (const track of stream.getTracks()) track.stop();
  hum.stop();
  output.disconnect(sound);
  await playSession.stop();
  await save(path, content);
}
