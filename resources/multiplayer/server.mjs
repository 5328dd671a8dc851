import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { parseArgs } from 'node:util';
import { createWorld, loadScene } from 'spall';
import { serveWorld } from './serve.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { host: { type: 'string', default: '127.0.0.1' }, port: { type: 'string', default: '8787' } },
});

const world = await createWorld(await loadScene(await readFile(positionals[0])));
const http = createServer();
serveWorld(world, http);
http.listen(Number(values.port), values.host, () => console.log(`ws://${values.host}:${http.address().port}`));
