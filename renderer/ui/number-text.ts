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

export function formatMass(kilograms: number): string {
  const [amount, unit] = kilograms >= 10_000 ? [kilograms / 1000, 't'] : [kilograms, 'kg'];
  return `${amount.toLocaleString('en-US', { maximumFractionDigits: amount < 100 ? 1 : 0 })} ${unit}`;
}

export function formatMetres(metres: number): string {
  return `${Number(metres.toFixed(3))} m`;
}
