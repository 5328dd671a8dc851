/** Windows' rule is used everywhere, as levels travel. */
const FORBIDDEN = /[\\/:*?"<>|]/g;

export function asFileName(text: string): string {
  return text.replace(FORBIDDEN, '-');
}

/** Why a typed name will not do for a file, if it will not. */
export function fileNameFault(name: string): string | undefined {
  if (/^\.*(\.spall)?$/i.test(name)) return 'A file needs a name.';
  const forbidden = name.match(FORBIDDEN)?.[0];
  return forbidden && `A file's name cannot hold the character "${forbidden}".`;
}
