import { existsSync } from 'node:fs';
import { resolve } from 'node:path';

/** Stops a suite at once, where each of its tests would else fail on a missing file. */
export function setup(): void {
  if (existsSync(resolve(import.meta.dirname, '../../shared/models'))) return;
  throw new Error(
    'This needs the folder ../shared beside the checkout, with its models, cases and tools. `npm test` runs without it.',
  );
}
