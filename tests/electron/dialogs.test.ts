import { expect, test, vi } from 'vitest';
import { askForFiles, askForFolder, askForSavePath } from '../../electron/dialogs.ts';

const shown = vi.hoisted(() => [] as string[]);
vi.mock('node:path', async (original) => (await original<any>()).win32);
vi.mock('electron', () => {
  const show = async (_, { defaultPath }) => (shown.push(defaultPath), { canceled: true, filePaths: [] });
  return { dialog: { showOpenDialog: show, showSaveDialog: show } };
});

test('on Windows, every dialog starts from a path with backslashes', async () => {
  const choice = { title: '', description: '', extensions: ['spall'] };
  await askForFiles(null, { ...choice, suggestion: 'C:/My levels' });
  await askForSavePath(null, { ...choice, suggestion: '//studio/levels/hall.spall' });
  await askForFolder(null, { ...choice, suggestion: 'D:/out/hall-web' });
  await askForFiles(null, choice);
  expect(shown).toEqual(['C:\\My levels', '\\\\studio\\levels\\hall.spall', 'D:\\out\\hall-web', undefined]);
});
