import { DestructionSound, type BakedScene } from '../../core/index.ts';
import { rememberedStore } from '../state/store.ts';
import { rig } from '../viewport/camera-rig.ts';
import { onFrame, usePlay } from './play-state.ts';

export const useSound = rememberedStore('sound', { muted: false });

let mixer: { context: AudioContext; output: AudioNode } | undefined;
let playing: { scene: BakedScene; sound: DestructionSound } | undefined;

/** All sounds pass through `output`. A browser allows them only once the user has done something. */
export function openMixer(): NonNullable<typeof mixer> {
  if (mixer) return mixer;
  const context = new AudioContext();
  const output = new GainNode(context);
  output.connect(context.destination);
  return (mixer = { context, output });
}

export function soundPlay(): void {
  onFrame((frame) => {
    const { scene, speed, status } = usePlay.getState();
    if (!scene || status === 'stopped' || useSound.getState().muted) return;
    if (playing?.scene !== scene) fallSilent();
    playing ??= { scene, sound: new DestructionSound(scene, openMixer().output) };
    playing.sound.speed = speed;
    playing.sound.play(frame, rig.camera);
  });
  useSound.subscribe(({ muted }) => muted && fallSilent());
  usePlay.subscribe(({ status }) => status === 'stopped' && fallSilent());
}

function fallSilent(): void {
  playing?.sound.dispose();
  playing = undefined;
}
