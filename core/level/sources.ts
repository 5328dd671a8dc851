import { isRecord, type JsonRecord } from './json-text.ts';
import type { Level } from './level.ts';
import { imagesOf } from './textures.ts';

/** Changes the path of an object's model or prefab, and those in its overrides, at any depth. */
export function withSources<Fields extends JsonRecord>(fields: Fields, change: (source: string) => string): Fields {
  const { source, overrides } = fields;
  const members = isRecord(overrides) && Object.entries(overrides);
  return {
    ...fields,
    ...(typeof source === 'string' && source && { source: change(source) }),
    ...(members && {
      overrides: Object.fromEntries(
        members.map(([id, each]) => [id, isRecord(each) ? withSources(each, change) : each]),
      ),
    }),
  };
}

export function sourcesOf(fields: JsonRecord): string[] {
  const sources: string[] = [];
  withSources(fields, (source) => (sources.push(source), source));
  return sources;
}

/** The models, prefabs, height maps and images that a level names itself. */
export function sourcesOfLevel({ objects, materials }: Level): string[] {
  return [...objects.flatMap(sourcesOf), ...imagesOf(materials)];
}
