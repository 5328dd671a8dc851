import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { APP_ADDRESS, serveEditor } from '../../electron/app-scheme.ts';

const folder = fileURLToPath(new URL('../../renderer', import.meta.url));

test('a file of the editor comes with its type and a policy that allows no other source', async () => {
  const { status, headers } = await serveEditor(folder, `${APP_ADDRESS}index.html`);
  expect([status, headers.get('Content-Type')]).toEqual([200, 'text/html']);
  expect(headers.get('Content-Security-Policy')).toMatch(/^default-src 'none'/);
  expect(headers.get('Content-Security-Policy')).not.toMatch(/http|\*|'unsafe-eval'/);
});

test.each(['../package.json', '..%2Fpackage.json', '%2e%2e%5Cpackage.json', '%', 'missing.js'])(
  '%s is not served',
  async (path) => {
    const response = await serveEditor(folder, APP_ADDRESS + path);
    expect(response.status).toBe(404);
    expect(response.headers.has('Content-Security-Policy')).toBe(true);
  },
);
