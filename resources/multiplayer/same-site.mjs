const LOOPBACK = /^(localhost|(::ffff:)?127(\.\d+){3}|\[?::1]?)$/;

const parse = (address) => (URL.canParse(address) ? new URL(address) : undefined);

/**
 * Whether a request comes from this server's own page, or from a program, which sends no origin. A browser lets any
 * site open a WebSocket to any server, so the server has to tell.
 */
export function isSameSite({ headers: { host, origin }, socket }) {
  const asked = parse(`http://${host}`);
  if (!asked) return false;
  // Another site can point its own name at 127.0.0.1, and would then be of the same origin.
  if (LOOPBACK.test(socket.server.address()?.address) && !LOOPBACK.test(asked.hostname)) return false;
  return origin === undefined || parse(origin)?.host === asked.host;
}
