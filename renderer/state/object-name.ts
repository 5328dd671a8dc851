/** What the editor calls an object: its name, or its id where that is absent or blank. */
export function objectName({ id, name }: { readonly id: string; readonly name?: unknown }): string {
  return (typeof name === 'string' && name.trim()) || id;
}
