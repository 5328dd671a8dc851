/** Where two lists hold different values, or undefined if their lengths differ. Edits keep what they do not touch. */
export function changedRows<Item>(before: readonly Item[], after: readonly Item[]): number[] | undefined {
  if (before.length !== after.length) return undefined;
  const rows: number[] = [];
  if (before !== after) for (let row = 0; row < after.length; row++) if (before[row] !== after[row]) rows.push(row);
  return rows;
}

/** The names of the fields in which two records differ. */
export function changedFields(before: object, after: object): string[] {
  const [was, is] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  return [...new Set([...was.keys(), ...is.keys()])].filter((name) => was.get(name) !== is.get(name));
}

/** The values of one list that the other lacks. */
export function missingFrom<Item>(list: readonly Item[], other: readonly Item[]): Item[] {
  const rows = changedRows(list, other);
  const kept = new Set(rows?.map((row) => other[row]) ?? other);
  return (rows?.map((row) => list[row]) ?? list).filter((item) => !kept.has(item));
}
