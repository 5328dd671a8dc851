/** The same for names that differ only in letter case, or in how their accents are encoded. */
export function foldName(name: string): string {
  return name.normalize().toLowerCase();
}

/** As `foldName` has them; a `*` stands for any letters. */
export function matchesName(pattern: string, name: string): boolean {
  const [first, ...rest] = foldName(pattern.trim()).split('*');
  const text = foldName(name);
  const last = rest.pop();
  if (last === undefined) return text === first;
  let at = text.startsWith(first) ? first.length : Infinity;
  for (const piece of rest.filter(Boolean))
    at = text.includes(piece, at) ? text.indexOf(piece, at) + piece.length : Infinity;
  return at <= text.length - last.length && text.endsWith(last);
}

/** Without Maya's namespaces and the path of its groups, and without the number that Blender gives a copy. */
export function plainName(name: string): string {
  return name.slice(Math.max(name.lastIndexOf(':'), name.lastIndexOf('|')) + 1).replace(/\.\d{3}$/, '');
}

/** Tells nodes apart by name. Blender can write an OBJ group for each material of an object, named after both. Those are one. */
export function nodeKey(path: readonly string[], material: string): string {
  const name = path.join('\n');
  return material && name.endsWith(`_${material}`) ? name.slice(0, -material.length - 1) : name;
}

/** Quoted for a message, as `"a", "b" and 7 more`. */
export function listNames(names: Iterable<string>): string {
  const quoted = [...new Set(names)].map((name) => JSON.stringify(name.slice(0, 80)));
  const shown = quoted.length > 6 ? [...quoted.slice(0, 5), `${quoted.length - 5} more`] : quoted;
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}` : shown.join();
}
