import { relative } from 'pathe';
import type { Disk } from '../host/host.ts';
import { fetchResource, resourceAddress } from '../host/resources.ts';

/** Samples are part of the app, not of the user's disk. Their files have paths under this. */
export const SAMPLES_FOLDER = '/spall-samples';

export interface Sample {
  readonly file: string;
  readonly title: string;
  readonly description: string;
  readonly thumbnail?: string;
}

export async function listSamples(): Promise<Sample[]> {
  return (await fetch(resourceAddress('samples/samples.json'))).json();
}

export function isSampleFile(path: string): boolean {
  return path.startsWith(`${SAMPLES_FOLDER}/`);
}

const contents = new Map<string, Promise<Uint8Array>>();

function read(path: string): Promise<Uint8Array> {
  if (!contents.has(path)) contents.set(path, fetchResource(`samples/${relative(SAMPLES_FOLDER, path)}`));
  return contents.get(path)!;
}

export const sampleDisk: Disk = {
  read,
  stat: (path) =>
    read(path).then(
      (bytes) => ({ size: bytes.length, version: 'sample' }),
      () => undefined,
    ),
  list: async () => [],
};
