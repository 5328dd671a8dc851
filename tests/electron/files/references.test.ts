import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { mentionsInModel } from '../../../electron/files/references.ts';

test.each(['utf8', 'utf16le'] as const)(
  'a %s library names its TGA texture, and the PNG in its place',
  async (encoding) => {
    const folder = mkdtempSync(join(tmpdir(), 'spall-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    writeFileSync(join(folder, 'a.mtl'), '\ufeffnewmtl m\r\nmap_Kd Café.tga\r\n', encoding);
    expect(await mentionsInModel(join(folder, 'a.mtl'))).toEqual(
      expect.arrayContaining(['map_kd café.tga', 'map_kd café.png']),
    );
  },
);
