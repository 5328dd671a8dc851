import { applyPose, IDENTITY_POSE } from '../../../core/geometry/pose.ts';
import { Random } from '../../../core/geometry/random.ts';
import { distance } from '../../../core/geometry/vector.ts';
import { createClient, DestructionServer } from '../../../core/network.ts';
import { BROKEN, STANDING } from '../../../core/structure/holders.ts';

const FRAME = 1 / 60;

/** Where a view would draw the centre of every fifth part, frame after frame. A broken one is undefined. */
function watcher({ structure }) {
  const parts = [...structure.holders.keys()].filter((part) => part % 5 === 0);
  const centers = parts.map((part) => structure.centroidOf(part));
  const [holders, poses, path] = [structure.holders.slice(), new Map([[STANDING, IDENTITY_POSE]]), []];
  const show = (frame) => {
    frame.parts.forEach((part, at) => (holders[part] = frame.holders[at]));
    for (let at = 0; at < frame.islandPoses.length; at += 8) {
      const [id, ...row] = frame.islandPoses.subarray(at, at + 8);
      poses.set(id, { position: row.slice(0, 3), rotation: row.slice(3) });
    }
    const isWhole = (part) => holders[part] !== BROKEN;
    path.push(parts.map((part, at) => (isWhole(part) ? applyPose(poses.get(holders[part]), centers[at]) : undefined)));
  };
  return { show, path };
}

/**
 * Plays a world at 30 updates a second to a client at 60 frames a second. The link keeps order, and takes 150 ms,
 * give or take `jitter` seconds. A second client joins at `lateAt` seconds.
 */
export async function playOverLink(world, { seconds, jitter = 0.05, lateAt = Infinity }) {
  const server = new DestructionServer(world);
  const random = new Random(7);
  let now = 0;
  const join = async () => {
    const peer = { client: await createClient(world.scene, { warmUp: false }), flying: [], bytes: 0 };
    const send = (message) => {
      peer.bytes += message.length;
      peer.flying.push({ message, at: now + 0.15 + random.between(-jitter, jitter) });
    };
    peer.client.connect(server.accept({ send, close() {} }).receive);
    return peer;
  };
  const peers = [await join()];
  const [truth, seen] = [watcher(world), watcher(world)];
  for (let frame = 0; frame < seconds / FRAME; frame++, now += FRAME) {
    if (frame === Math.round(lateAt / FRAME)) peers.push(await join());
    if (frame % 2 === 0) truth.show(server.advance(2 * FRAME));
    const frames = peers.map(({ client, flying }) => {
      while (flying[0]?.at <= now) client.receive(flying.shift().message);
      return client.advance(FRAME);
    });
    seen.show(frames[0]);
  }
  const hashes = peers.map(({ client }) => client.hash());
  for (const { client } of peers) client.dispose();
  return { bytes: peers[0].bytes, hashes, ...compare(truth.path, seen.path) };
}

function distanceToSegment(point, from, to) {
  const along = to.map((value, axis) => value - from[axis]);
  const onto = along.reduce((sum, value, axis) => sum + value * (point[axis] - from[axis]), 0);
  const share = Math.min(Math.max(onto / (distance(from, to) ** 2 || 1), 0), 1);
  return Math.hypot(...along.map((value, axis) => from[axis] + share * value - point[axis]));
}

/**
 * For each moving part in each of the client's frames, in metres and sorted: how far it is from the path that the server
 * showed 0.1 to 0.3 s before, and how much farther it moved than the server's fastest in that time.
 */
function compare(truth, seen) {
  const [errors, jumps] = [[], []];
  for (let frame = 20; frame < seen.length; frame++) {
    const stretch = truth.slice((frame >> 1) - 10, (frame >> 1) - 2);
    seen[frame].forEach((point, part) => {
      const [before, path] = [seen[frame - 1][part], stretch.map((points) => points[part])];
      if (!point || !before || path.includes(undefined)) return;
      const fastest = Math.max(...path.slice(1).map((to, at) => distance(path[at], to))) / 2;
      if (fastest < 1e-4 && distance(point, path[0]) < 1e-3 && distance(point, before) < 1e-4) return;
      errors.push(Math.min(...path.slice(1).map((to, at) => distanceToSegment(point, path[at], to))));
      jumps.push(distance(point, before) - fastest);
    });
  }
  return { errors: Float64Array.from(errors).sort(), jumps: Float64Array.from(jumps).sort() };
}
