import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import sirv from 'sirv';
import { PAGE_HEADERS } from '../page-headers.ts';

/** Serves the built editor on loopback. Nothing else on the disk is offered: the page keeps its files in the browser. */
export async function serveToBrowser(appFolder: string, port: number): Promise<{ server: Server; address: string }> {
  const server = createServer(
    sirv(join(appFolder, 'renderer'), {
      dev: true,
      setHeaders: (response) =>
        Object.entries(PAGE_HEADERS).forEach(([name, value]) => response.setHeader(name, value)),
    }),
  );
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return { server, address: `http://127.0.0.1:${(server.address() as AddressInfo).port}/` };
}
