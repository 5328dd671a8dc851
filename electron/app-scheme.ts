import { readFile } from 'node:fs/promises';
import { lookup } from 'mrmime';
import { join } from 'pathe';
import { PAGE_HEADERS } from './page-headers.ts';

export const APP_SCHEME = 'spall';
export const APP_ADDRESS = `${APP_SCHEME}://editor/`;

/** Answers a request of the page from the folder of the built editor, and from nowhere else. */
export async function serveEditor(folder: string, address: string): Promise<Response> {
  try {
    const path = join(folder, decodeURIComponent(new URL(address).pathname));
    if (!address.startsWith(APP_ADDRESS) || !path.startsWith(join(folder, '/'))) throw new RangeError(address);
    const type = lookup(path) ?? 'application/octet-stream';
    return new Response(await readFile(path), { headers: { ...PAGE_HEADERS, 'Content-Type': type } });
  } catch {
    return new Response('Not found', { status: 404, headers: PAGE_HEADERS });
  }
}
