import type { Script } from '../../runtime/actions.ts';
import { createWorld } from '../../runtime/world.ts';
import { pacer, type BakeControls } from '../../bake/pacer.ts';
import { InputError } from '../../input-error.ts';
import type { BakedScene } from '../../structure/scene.ts';
import { countOf, durationOf, type ExportTarget } from '../target.ts';
import { Recording } from './recording.ts';
import { TakeFile } from './take-file.ts';
import { takeLosses } from './take-losses.ts';
import { TAKE_RATE } from './track.ts';

/** Every pose is held in memory until the keys are reduced. */
const LONGEST_SECONDS = 600;

export async function recordTake(scene: BakedScene, script: Script, controls: BakeControls = {}): Promise<Recording> {
  if (script.seconds > LONGEST_SECONDS) {
    throw new InputError(
      `the script lasts ${durationOf(script.seconds)}, and a take at most ${LONGEST_SECONDS} s. Shorten it.`,
    );
  }
  const pace = pacer(controls);
  const world = await createWorld(scene);
  try {
    // A take has no lumps and need not keep up with a clock, so a collapse may use the whole budget of bodies.
    world.simulation.frames.rubble.breakup.crowd = Infinity;
    world.schedule(script);
    const recording = new Recording();
    const frames = Math.ceil(script.seconds * TAKE_RATE);
    recording.add(world.advance(0));
    // A frame's poses are one tick behind its world.
    world.step();
    for (let frame = 1; frame <= frames; frame++) {
      recording.add(world.advance(1 / TAKE_RATE));
      await pace(frame / frames);
    }
    recording.joints = world.simulation.state.joints().flatMap(({ entity }) => entity ?? []);
    return recording;
  } finally {
    world.dispose();
  }
}

export const takeTarget: ExportTarget = {
  name: 'take',
  title: 'Animated take',
  description: 'A script played and recorded as a plain animated GLB, for any engine or 3D program.',
  output: 'file',
  script: 'required',
  write: async (scene, { name, script, ...controls }) => {
    const file = new TakeFile(scene, await recordTake(scene, script!, controls));
    return {
      files: new Map([[`${name}.glb`, await file.write()]]),
      report: [
        `${durationOf(script!.seconds)}, with ${countOf(file.actorCount, 'piece')} and ${countOf(file.animation.keyCount, 'key')}.`,
        ...takeLosses(scene, file.recording),
      ],
    };
  },
};
