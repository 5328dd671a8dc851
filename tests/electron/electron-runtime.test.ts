import { expect, test } from 'vitest';
import { nodeTooOld } from '../../electron/build/electron-runtime.ts';

test('a Node older than the one that Electron 45 asks for is named as the cause', () => {
  for (const version of ['20.19.0', '22.9.0']) expect(nodeTooOld(version)).toContain('needs Node 22.12.0');
  for (const version of ['22.12.0', '24.0.1']) expect(nodeTooOld(version)).toBeUndefined();
});
