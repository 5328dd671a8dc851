/** To be run in a page. From then on, its `soundsStarted` counts the sounds that Web Audio was told to play. */
export function countSounds() {
  const page = Object.assign(globalThis, { soundsStarted: 0 });
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (...when) {
    page.soundsStarted++;
    start.apply(this, when);
  };
}
