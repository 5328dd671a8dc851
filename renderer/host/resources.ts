import { InputError } from '../../core/authoring.ts';

/** Where a file of `resources/` is served, for the page and for workers alike. */
export function resourceAddress(path: string): string {
  return `/${path.split('/').map(encodeURIComponent).join('/')}`;
}

export async function fetchResource(path: string): Promise<Uint8Array> {
  const response = await fetch(resourceAddress(path));
  if (!response.ok) throw new InputError(`${path}: is missing from Spall's own files. Install Spall again.`);
  return new Uint8Array(await response.arrayBuffer());
}
