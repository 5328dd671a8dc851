/** The choices of the editor and the web game, with their titles. */
export const QUALITIES = { auto: 'Automatic', low: 'Low', medium: 'Medium', high: 'High' } as const;

export type Quality = keyof typeof QUALITIES;

/** For a remembered value, which may be anything. */
export function qualityOf(stored: unknown): Quality {
  return typeof stored === 'string' && Object.hasOwn(QUALITIES, stored) ? (stored as Quality) : 'auto';
}
