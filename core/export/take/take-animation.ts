import type { Animation, GLTF, Node } from '@gltf-transform/core';
import type { Pose } from '../../geometry/pose.ts';
import { distance } from '../../geometry/vector.ts';
import type { GltfFile } from '../gltf-file.ts';
import { nearestSign, poseMiss, reduceKeys, TAKE_RATE, type Track } from './track.ts';

/** No point of a piece strays further than this from its simulated place at any frame, in metres. */
export const TAKE_TOLERANCE = 0.003;

/** glTF cannot hide a node, so it is shrunk. Not to zero, which importers cannot take apart into scale and rotation. */
const HIDDEN_SCALE = 1e-5;
/** Frames over which expiring rubble shrinks away. */
export const FADE_FRAMES = 9;

const TYPES = { translation: 'VEC3', rotation: 'VEC4', scale: 'VEC3', weights: 'SCALAR' } as const;

/** The one animation of a take. Each node rests as it is at frame 0. */
export class TakeAnimation {
  keyCount = 0;
  private readonly file: GltfFile;
  private readonly animation: Animation;

  constructor(file: GltfFile, name: string, lastFrame: number) {
    this.file = file;
    this.animation = file.document.createAnimation(name);
    // So that it lasts as long as its script, even if all comes to rest sooner.
    this.channel(file.root, 'scale', [0, Math.max(lastFrame, 1)], [1, 1, 1, 1, 1, 1]);
  }

  /** `radius` reaches every point of the node's mesh. */
  move(node: Node, poses: Track<Pose>, radius: number): void {
    const { frames, values } = reduceKeys(poses, (...blend) => poseMiss(...blend, radius) / TAKE_TOLERANCE);
    const [first] = values;
    node.setTranslation([...first.position]).setRotation([...first.rotation]);
    if (values.some(({ position }) => distance(position, first.position) > 1e-6)) {
      const positions = values.flatMap(({ position }) => position);
      this.channel(node, 'translation', frames, positions);
    }
    let before = first.rotation;
    const rotations = values.flatMap(({ rotation }) => (before = nearestSign(rotation, before)));
    if (rotations.some((value, i) => Math.abs(value - first.rotation[i % 4]) > 1e-7)) {
      this.channel(node, 'rotation', frames, rotations);
    }
  }

  /** Scales a mesh that is one metre tall to these heights. */
  stretch(node: Node, heights: Track<number>): void {
    const { frames, values } = reduceKeys(
      heights,
      (from, to, share, height) => Math.abs(from + (to - from) * share - height) / TAKE_TOLERANCE,
    );
    node.setScale([1, values[0], 1]);
    if (values.some((height) => Math.abs(height - values[0]) > 1e-6))
      this.channel(
        node,
        'scale',
        frames,
        values.flatMap((height) => [1, height, 1]),
      );
  }

  /** With `fades`, it shrinks away before it goes. */
  show(node: Node, shown: Track<boolean>, fades = false): void {
    const scaleOf = (index: number): number[] => Array(3).fill(shown.values[index] ? 1 : HIDDEN_SCALE);
    node.setScale(scaleOf(0) as [number, number, number]);
    const frames: number[] = [];
    const scales: number[] = [];
    shown.frames.forEach((frame, index) => {
      if (index === 0 || shown.values[index] === shown.values[index - 1]) return;
      // The switch falls between two frames, so that an importer which resamples never catches it halfway.
      const lead = fades && !shown.values[index] ? Math.min(FADE_FRAMES, frame - shown.frames[index - 1]) : 0.51;
      frames.push(frame - lead, frame - 0.49);
      scales.push(...scaleOf(index - 1), ...scaleOf(index));
    });
    if (frames.length) this.channel(node, 'scale', frames, scales);
  }

  channel(
    node: Node,
    path: GLTF.AnimationChannelTargetPath,
    frames: readonly number[],
    values: readonly number[],
  ): void {
    const { file } = this;
    const times = Float32Array.from(frames, (frame) => frame / TAKE_RATE);
    const sampler = file.document
      .createAnimationSampler()
      .setInput(file.accessor(times, 'SCALAR', 'times'))
      .setOutput(file.accessor(new Float32Array(values), TYPES[path], 'keys'));
    const channel = file.document.createAnimationChannel().setTargetNode(node).setTargetPath(path).setSampler(sampler);
    this.animation.addSampler(sampler).addChannel(channel);
    this.keyCount += frames.length;
  }
}
