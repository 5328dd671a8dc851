import { DestructionServer } from 'spall/network';
import { WebSocketServer } from 'ws';
import { isSameSite } from './same-site.mjs';

const UPDATES_A_SECOND = 30;
/** In bytes: the longest message that a client may send, and the most that may wait for one that has stopped reading. */
const LONGEST_MESSAGE = 1024;
const MOST_UNSENT = 8 * 1024 * 1024;
const POLICY_VIOLATION = 1008;
/** One is not enough: after a stall, the next ping is due before the answer has been read. */
const MOST_UNANSWERED_PINGS = 2;
/** Time lost in a stall is made up at this many seconds an update, so that clients are heard in between. */
const LONGEST_ADVANCE = 0.25;

/** Runs a world for the WebSocket clients of an HTTP server. The other options are those of `DestructionServer`. */
export function serveWorld(world, httpServer, { pingSeconds = 10, ...options } = {}) {
  const server = new DestructionServer(world, options);
  const sockets = new WebSocketServer({
    server: httpServer,
    maxPayload: LONGEST_MESSAGE,
    verifyClient: ({ req }, answer) => answer(isSameSite(req), 403),
  });
  sockets.on('connection', (socket) => {
    const connection = server.accept({
      send: (message) => (socket.bufferedAmount > MOST_UNSENT ? socket.terminate() : socket.send(message)),
      close: (reason) => socket.close(POLICY_VIOLATION, reason),
    });
    socket.on('message', connection.receive).on('close', connection.end).on('error', connection.end);
    dropWhenSilent(socket, pingSeconds);
  });
  let reached = performance.now() / 1000;
  const timer = setInterval(() => {
    const seconds = Math.min(performance.now() / 1000 - reached, LONGEST_ADVANCE);
    reached += seconds;
    server.advance(Math.max(seconds, 0));
  }, 1000 / UPDATES_A_SECOND);
  httpServer.on('close', () => clearInterval(timer));
  return server;
}

/** A link that is cut with no goodbye would stay open for good. */
function dropWhenSilent(socket, pingSeconds) {
  let unanswered = 0;
  const ping = () => (unanswered++ < MOST_UNANSWERED_PINGS ? socket.ping() : socket.terminate());
  const timer = setInterval(ping, 1000 * pingSeconds);
  socket.on('pong', () => (unanswered = 0)).on('close', () => clearInterval(timer));
}
