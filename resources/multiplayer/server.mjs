import { once } from 'node:events';
import { createServer } from 'node:http';
import { isIPv6 } from 'node:net';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InvalidArgumentError, program } from 'commander';
import { lookup } from 'mrmime';
import { createWorld, loadScene } from 'spall/headless';
import { exportGame } from './export-game.mjs';
import { isSameSite } from './same-site.mjs';
import { serveWorld } from './serve.mjs';

const SHOWCASE = fileURLToPath(new URL('../samples/showcase.spall', import.meta.url));
const CAUSES = {
  EADDRINUSE: 'it is in use. Choose another with --port',
  EACCES: 'you may not use that port. Choose one above 1023 with --port',
  EADDRNOTAVAIL: 'this machine has no such address. Check --host',
};

/** The game's three weapons, and nothing stronger. */
function allows(action) {
  if (action.type === 'shot') return action.damage <= 20_000 && action.impulse <= 100;
  if (action.type === 'blast') return action.radius <= 2 && action.damage === undefined;
  return action.type === 'repair';
}

function parsePort(text) {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('Give a number from 0 to 65535.');
  return Number(text);
}

function parseHost(text) {
  // Node would take an empty one for every address.
  if (text.trim() === '') throw new InvalidArgumentError('Give an address.');
  return text;
}

program
  .name('npm run multiplayer --')
  .description('Serves the web game, and runs one world for all its players.')
  .argument('[level]', 'a .spall level, or a GLB that Spall exported; by default the showcase')
  .option('--host <address>', 'where to listen; 0.0.0.0 lets other machines in', parseHost, '127.0.0.1')
  .option('--port <number>', 'the port, or 0 for any free one', parsePort, 8787)
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
  .parse();
const { host, port } = program.opts();

// npm runs scripts in the project's folder, but a level is named from where the command was typed.
const files = exportGame(resolve(process.env.INIT_CWD ?? '.', program.args[0] ?? SHOWCASE)) ?? process.exit(1);
const world = await createWorld(await loadScene(files.get('level.glb')));

const http = createServer((request, response) => {
  const name = request.url.split('?')[0].slice(1) || 'index.html';
  if (!isSameSite(request)) response.writeHead(403).end('Open this server by its own address.');
  else if (!files.has(name)) response.writeHead(404).end('Not found.');
  else response.setHeader('Content-Type', lookup(name) ?? 'application/octet-stream').end(files.get(name));
});
try {
  await once(http.listen(port, host), 'listening');
} catch (error) {
  console.error(`error: cannot listen on ${host}, port ${port}: ${CAUSES[error.code] ?? error.message}.`);
  process.exit(1);
}
serveWorld(world, http, { allows });

const { address, port: chosen } = http.address();
const isEverywhere = address === '0.0.0.0' || address === '::';
const name = isEverywhere ? 'localhost' : isIPv6(address) ? `[${address}]` : address;
console.log(`Open this in two or more browser windows:\n\n  http://${name}:${chosen}/\n`);
if (isEverywhere) console.log("Anyone who can reach this machine can join, by the machine's address.");
console.log('Press Ctrl+C to stop.');
