import type { BakedScene } from 'spall';
import { createClient } from 'spall/network';
import type { Session } from './session.ts';
import { findStart } from './start.ts';
import { countParts } from './tally.ts';

/** The wait before another try doubles from the first to the longest, in ms. */
const FIRST_WAIT = 250;
const LONGEST_WAIT = 4000;

/** Follows the server that served this page, and connects again whenever the link drops. */
export async function joinServer(scene: BakedScene, say: (status: string) => void): Promise<Session> {
  const client = await createClient(scene);
  let wait = FIRST_WAIT;
  let isJoined = false;

  const connect = (): void => {
    const socket = new WebSocket(new URL('.', location.href).href.replace(/^http/, 'ws'));
    socket.binaryType = 'arraybuffer';
    socket.onopen = () => client.connect((bytes) => socket.readyState === WebSocket.OPEN && socket.send(bytes));
    socket.onmessage = ({ data }: MessageEvent<ArrayBuffer>) => {
      try {
        client.receive(new Uint8Array(data));
      } catch (error) {
        socket.close();
        throw error;
      }
      if (!isJoined) say('Connected');
      isJoined = true;
      wait = FIRST_WAIT;
    };
    socket.onclose = ({ reason }) => {
      isJoined = false;
      say(reason ? `Refused: ${reason} If this stays, reload the page.` : 'No connection. Trying again…');
      setTimeout(connect, wait);
      wait = Math.min(2 * wait, LONGEST_WAIT);
    };
  };

  say('Connecting…');
  connect();
  return {
    world: client,
    commands: { findStart: () => findStart(scene, client), countParts: () => countParts(scene, client) },
    advance: (seconds: number) => client.advance(seconds),
    isWatching: () => !isJoined,
  };
}
