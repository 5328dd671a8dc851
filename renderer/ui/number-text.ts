/** At most four decimals, or four figures for what is smaller, and no trailing zeros. */
export function formatNumber(value: number): string {
  const tiny = Math.abs(value) < 0.01 && Math.abs(value) > 1e-9;
  return String(Number(tiny ? value.toPrecision(4) : value.toFixed(4)));
}

export function formatCount(count: number): string {
  return count.toLocaleString('en-US');
}

export function counted(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** Reads a number or a sum such as `3 * (0.4 + 2)`, with a decimal point or comma. Undefined for anything else. */
export function parseNumber(text: string): number | undefined {
  const tokens = text.replaceAll(',', '.').match(/(\d+\.?\d*|\.\d+)(e[+-]?\d+)?|\S/gi) ?? [];
  let next = 0;
  const take = (token: string): boolean => tokens[next] === token && ++next > 0;
  const factor = (): number => {
    if (take('-')) return -factor();
    if (take('+')) return factor();
    if (!take('(')) return Number(tokens[next++]);
    const inner = sum();
    return take(')') ? inner : NaN;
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
  return next === tokens.length && Number.isFinite(value) ? value : undefined;
}

export function formatMass(kilograms: number): string {
  const [amount, unit] = kilograms >= 10_000 ? [kilograms / 1000, 't'] : [kilograms, 'kg'];
  return `${amount.toLocaleString('en-US', { maximumFractionDigits: amount < 100 ? 1 : 0 })} ${unit}`;
}
