import { DestructionServer } from 'spall/network';
import { WebSocketServer } from 'ws';
import { isSameSite } from './same-site.mjs';

const UPDATES_A_SECOND = 30;
/** In bytes: the longest message that a client may send, and the most that may wait for one that has stopped reading. */
const LONGEST_MESSAGE = 1024;
const MOST_UNSENT = 8 * 1024 * 1024;
const POLICY_VIOLATION = 1008;

/** Runs a world for the WebSocket clients of an HTTP server. The options are those of `DestructionServer`. */
export function serveWorld(world, httpServer, options) {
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
  });
  const timer = setInterval(() => server.advance(1 / UPDATES_A_SECOND), 1000 / UPDATES_A_SECOND);
  httpServer.on('close', () => clearInterval(timer));
  return server;
}
