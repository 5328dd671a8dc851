import { InputError } from '../../core/authoring.ts';

/** Units that convert into one another, each with its size. A field in any of them takes them all. */
const UNIT_FAMILIES: readonly Readonly<Record<string, number>>[] = [
  { m: 1, mm: 0.001, cm: 0.01, km: 1000, in: 0.0254, '"': 0.0254, ft: 0.3048, "'": 0.3048 },
  { s: 1, ms: 0.001, min: 60 },
  { kg: 1, g: 0.001, t: 1000 },
  { '°': 1, deg: 1, rad: 180 / Math.PI },
  { Pa: 1, kPa: 1e3, MPa: 1e6, GPa: 1e9 },
  { J: 1, kJ: 1e3, MJ: 1e6 },
  { N: 1, kN: 1e3, MN: 1e6 },
  { 'J/m³': 1, 'kJ/m³': 1e3, 'MJ/m³': 1e6 },
  { 'kg/m³': 1, 'g/cm³': 1000, 't/m³': 1000 },
  { times: 1, '×': 1, x: 1, '%': 0.01 },
];

/** Digits with their marks, a unit such as `kg/m3`, or one sign. */
const TOKEN = /[.,]?\d(?:[\d.,]|\s(?=\d{3}(?!\d)))*(?:e[+-]?\d+)?|\p{L}+(?:[/·]\p{L}+[³3]?)?|\S/giu;
const IS_UNIT = /^[\p{L}°"'%×]/u;

export interface NumberSort {
  readonly unit?: string;
  readonly integer?: boolean;
}

/** Which of a comma and a point parts the decimals, and which the thousands, differs between countries. */
function readDigits(token: string, { integer }: NumberSort): number {
  const [, digits, exponent] = /^([^e]*)(.*)$/i.exec(token.replace(/\s/g, ''))!;
  const groups = /^([1-9]\d{0,2}([.,])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d*))?$/.exec(digits);
  if (!groups) return Number(digits.replace(',', '.') + exponent);
  const [, whole, mark, decimals] = groups;
  const large = Number(`${whole.replaceAll(mark, '')}.${decimals ?? ''}${exponent}`);
  if (decimals !== undefined || whole.split(mark).length > 2 || (mark === ',' && integer)) return large;
  const small = Number(whole.replace(',', '.') + exponent);
  // The editor itself writes decimals after a point.
  if (mark === '.' && !integer) return small;
  throw new InputError(`"${token}" could mean ${large} or ${small}. Type one of those.`);
}

/** How many of the field's own unit the typed one is. */
function readUnit(token: string, { unit }: NumberSort): number {
  if (unit === undefined) throw new InputError(`it takes a plain number, with no "${token}".`);
  const family = UNIT_FAMILIES.find((each) => Object.hasOwn(each, unit)) ?? { [unit]: 1 };
  const names = Object.keys(family);
  const typed = names.find((name) => name.toLowerCase() === token.toLowerCase().replace('3', '³'));
  if (typed) return family[typed] / family[unit];
  throw new InputError(`"${token}" is not one of its units: ${names.filter((name) => /\w/.test(name)).join(', ')}.`);
}

/** Reads a number or a sum, such as `3 * (40 cm + 2)`, in the field's unit. Throws `InputError` with the reason. */
export function readNumber(text: string, sort: NumberSort = {}): number {
  const tokens = text.replaceAll('−', '-').match(TOKEN) ?? [];
  let next = 0;
  const take = (token: string): boolean => tokens[next] === token && ++next > 0;
  const inUnit = (value: number): number =>
    IS_UNIT.test(tokens[next] ?? '') ? value * readUnit(tokens[next++], sort) : value;
  const factor = (): number => {
    if (take('-')) return -factor();
    if (take('+')) return factor();
    if (!take('(')) return /^[.,]?\d/.test(tokens[next] ?? '') ? inUnit(readDigits(tokens[next++], sort)) : NaN;
    const inner = sum();
    return take(')') ? inUnit(inner) : NaN;
  };
  const product = (): number => {
    let value = factor();
    for (;;) {
      if (take('*')) value *= factor();
      else if (take('/')) value /= factor();
      else return value;
    }
  };
  const sum = (): number => {
    let value = product();
    for (;;) {
      if (take('+')) value += product();
      else if (take('-')) value -= product();
      else return value;
    }
  };
  const value = sum();
  if (next === tokens.length && Number.isFinite(value)) return Number(value.toPrecision(12));
  throw new InputError(`"${text.trim()}" is not a number or a sum.`);
}
