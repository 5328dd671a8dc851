import type { Scrub } from '../../ui/number-field.tsx';
import type { Shape } from './shape.ts';

export type Fields = Readonly<Record<string, unknown>>;

/** One field of all the things that a form edits at once. */
export interface Binding {
  /** One for each thing, with the default where it has no value of its own. */
  readonly values: readonly unknown[];
  /** Some thing differs from its default. */
  readonly resettable: boolean;
  readonly error?: string;
  readonly scrub?: Scrub;
  /** For a list whose next entry depends on more than its schema. */
  readonly starter?: () => unknown;
  /** Gives each thing what `update` makes of its value. Undefined is the default. */
  change(update: (value: unknown) => unknown): void;
}

export interface ControlProps<Of = Shape> {
  readonly label: string;
  readonly shape: Of;
  readonly binding: Binding;
}

export function same(a: unknown, b: unknown): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}

export function isMixed({ values }: Binding): boolean {
  return values.some((value) => !same(value, values[0]));
}

/** The value that they all have. */
export function sharedValue(binding: Binding): unknown {
  return isMixed(binding) ? undefined : binding.values[0];
}

export function placeholderOf(binding: Binding, absent = 'Auto'): string {
  return isMixed(binding) ? 'Mixed' : absent;
}

// A level keeps whatever its file had, so no value can be trusted to fit its schema.
export function asList(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

export function asFields(value: unknown): Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as Fields) : {};
}

/** Whether a field has an effect in any of the records that hold it, or has a value there that should be seen. */
export function isInUse(name: string, { meta, fallback }: Shape, records: readonly unknown[]): boolean {
  const needs = Object.entries(meta.usedWith ?? {});
  const isUsed = (record: Fields): boolean => needs.every(([other, values]) => values.includes(record[other]));
  return records.map(asFields).some((record) => isUsed(record) || differsFrom(record[name], fallback));
}

export function differsFrom(value: unknown, fallback: unknown): boolean {
  return value !== undefined && !same(value, fallback);
}

export function bindMember(parent: Binding, name: string, fallback: unknown): Binding {
  const own = (value: unknown): unknown => asFields(value)[name];
  return {
    values: parent.values.map((value) => own(value) ?? fallback),
    resettable: parent.values.some((value) => differsFrom(own(value), fallback)),
    scrub: parent.scrub,
    change: (update) => parent.change((value) => ({ ...asFields(value), [name]: update(own(value) ?? fallback) })),
  };
}

/** `blank` stands in for a list that is absent or too short. */
export function bindEntry(parent: Binding, index: number, blank: readonly unknown[] = []): Binding {
  const whole = (value: unknown): readonly unknown[] => (asList(value).length >= blank.length ? asList(value) : blank);
  return {
    values: parent.values.map((value) => asList(value)[index]),
    resettable: false,
    scrub: parent.scrub,
    change: (update) =>
      parent.change((value) => whole(value).map((entry, at) => (at === index ? (update(entry) ?? entry) : entry))),
  };
}
