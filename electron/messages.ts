import { z } from 'zod';
import type { FileCopies, Host, Menu } from '../renderer/host/host.ts';

const text = z.string().max(4096);
const path = text.refine((value) => !value.includes('\0'));
const bytes = z.instanceof(Uint8Array);
const fileVersion = z.object({ path, version: text });
const folderChoice = z.object({ title: text, suggestion: path.optional() });
const fileChoice = folderChoice.extend({
  description: text,
  extensions: z.array(z.string().regex(/^[a-z\d]+$/)).min(1),
  many: z.boolean().optional(),
});
const command = z.object({
  id: text,
  label: text,
  shortcut: text.optional(),
  enabled: z.boolean().optional(),
  checked: z.boolean().optional(),
});
const menu: z.ZodType<Menu> = z.lazy(() =>
  z.object({ label: text, items: z.array(z.union([z.literal('separator'), menu, command])) }),
);

export const recoverySchema = z.object({
  path: path.optional(),
  name: text,
  folder: path,
  diskVersion: text.optional(),
  text: z.string(),
  time: z.number(),
});

/** The host as the main process provides it. The preload turns dropped files into their paths. */
export interface HostCalls extends Omit<Host, 'listen' | 'nativeMenus' | 'acceptDrop' | keyof FileCopies> {
  acceptDrop(paths: readonly string[]): Promise<string[]>;
}

const ARGUMENTS: { [Name in keyof HostCalls]: z.ZodType<Parameters<HostCalls[Name]>> } = {
  stat: z.tuple([path]),
  read: z.tuple([path]),
  list: z.tuple([path]),
  chooseFiles: z.tuple([fileChoice]),
  chooseSavePath: z.tuple([fileChoice]),
  chooseFolder: z.tuple([folderChoice]),
  acceptDrop: z.tuple([z.array(path.min(1))]),
  agreeToReplace: z.tuple([fileVersion]),
  writeFile: z.tuple([path, bytes, text.optional()]),
  writeFolder: z.tuple([path, z.array(z.object({ path, bytes })), z.array(fileVersion).optional()]),
  recentLevels: z.tuple([]),
  addRecentLevel: z.tuple([path]),
  keepRecovery: z.tuple([z.union([recoverySchema, z.undefined()])]),
  loadRecovery: z.tuple([]),
  leaveRecovery: z.tuple([]),
  copyText: z.tuple([z.string()]),
  copiedText: z.tuple([]),
  showDocument: z.tuple([text, z.boolean(), path.optional()]),
  setMenus: z.tuple([z.array(menu)]),
  ready: z.tuple([]),
  openWindow: z.tuple([]),
  close: z.tuple([]),
};

/** A failure travels as a value, because Electron rewords the message of a rejected call. */
export type Reply = { readonly value: unknown } | { readonly error: string };

export async function answer(calls: HostCalls, name: unknown, values: unknown): Promise<Reply> {
  if (typeof name !== 'string' || !Object.hasOwn(ARGUMENTS, name)) return { error: 'The host has no such call.' };
  const call = name as keyof HostCalls;
  const checked = ARGUMENTS[call].safeParse(values);
  if (!checked.success) return { error: `The host refused a malformed "${call}" message.` };
  try {
    return { value: await Reflect.apply(calls[call], calls, checked.data) };
  } catch (error) {
    return { error: (error as Error).message };
  }
}
