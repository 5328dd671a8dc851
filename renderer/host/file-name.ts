/** Why a typed name will not do for a file, if it will not. Windows' rule is used everywhere, as levels travel. */
export function fileNameFault(name: string): string | undefined {
  if (/^\.*(\.spall)?$/i.test(name)) return 'A file needs a name.';
  const forbidden = /[\\/:*?"<>|]/.exec(name)?.[0];
  return forbidden && `A file's name cannot hold the character "${forbidden}".`;
}
