import { expect, test, vi } from 'vitest';
import { answer } from '../../electron/messages.ts';

test('a well-formed call is answered, and its failure keeps its words', async () => {
  const calls = { list: async (path) => [path], read: () => Promise.reject(new Error('a.glb: is gone.')) };
  expect(await answer(calls, 'list', ['/a'])).toEqual({ value: ['/a'] });
  expect(await answer(calls, 'read', ['/a.glb'])).toEqual({ error: 'a.glb: is gone.' });
});

test.each([
  ['constructor', []],
  [7, []],
  ['writeFile', ['/a.spall', 'text']],
  ['writeFile', ['/a\0.spall', new Uint8Array()]],
  ['writeFile', undefined],
  ['setMenus', [[{ label: 'File', items: [{ role: 'toggleDevTools' }] }]]],
])('the message %j %j is refused before it reaches the host', async (name, values) => {
  const call = vi.fn<() => void>();
  expect(await answer({ writeFile: call, setMenus: call }, name, values)).toHaveProperty('error');
  expect(call).not.toHaveBeenCalled();
});
