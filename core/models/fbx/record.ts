import type { Vec3 } from '../../geometry/vector.ts';

/** Ids do not fit a double, so they stay integers of any size. */
export type FbxValue = string | number | bigint | Uint8Array | Float64Array | Float32Array | Int32Array;

/** The tree that binary and text files both spell out. */
export interface FbxRecord {
  readonly name: string;
  readonly values: FbxValue[];
  readonly children: FbxRecord[];
}

/** Deeper than exporters nest records. */
export const MAX_RECORD_DEPTH = 64;

export function childOf(record: FbxRecord | undefined, name: string): FbxRecord | undefined {
  return record?.children.find((child) => child.name === name);
}

export function childrenOf(record: FbxRecord | undefined, name: string): FbxRecord[] {
  return record?.children.filter((child) => child.name === name) ?? [];
}

export function textOf(record: FbxRecord | undefined, name: string): string {
  const value = childOf(record, name)?.values[0];
  return typeof value === 'string' ? value : '';
}

export function numbersOf(record: FbxRecord | undefined, name: string): ArrayLike<number> {
  const value = childOf(record, name)?.values[0];
  return typeof value === 'object' ? value : [];
}

/** Binary files write "name\0\1Class", and text files "Class::name". */
export function nameOf(object: FbxRecord): string {
  const label = String(object.values[1] ?? '');
  return label.includes('\0') ? label.slice(0, label.indexOf('\0')) : label.replace(/^\w*::/, '');
}

/** An object's property list, over the defaults that the file gives for its class. */
export class FbxProperties {
  private readonly values = new Map<string, FbxValue[]>();

  constructor(...records: (FbxRecord | undefined)[]) {
    for (const record of records) {
      for (const { values } of childrenOf(childOf(record, 'Properties70'), 'P'))
        this.values.set(String(values[0]), values);
    }
  }

  number(name: string): number | undefined {
    const value = Number(this.values.get(name)?.[4]);
    return Number.isNaN(value) ? undefined : value;
  }

  text(name: string): string {
    return String(this.values.get(name)?.[4] ?? '');
  }

  names(): string[] {
    return [...this.values.keys()];
  }

  vector(name: string): Vec3 | undefined {
    const values = this.values.get(name);
    return values && values.length >= 7 ? [Number(values[4]), Number(values[5]), Number(values[6])] : undefined;
  }

  /** Those that the author added. 3ds Max keeps all of them as lines of one text. */
  userDefined(): Record<string, string | number | boolean> {
    const added = [...this.values].filter(([, values]) => String(values[3]).includes('U') && values.length >= 5);
    return Object.fromEntries(
      added.map(([name, [, type, , , value]]) => {
        if (typeof value === 'string') return [name, value.replaceAll('&cr;', '').replaceAll('&lf;', '\n')];
        return [name, /^bool/i.test(String(type)) ? Number(value) !== 0 : Number(value)];
      }),
    );
  }
}
