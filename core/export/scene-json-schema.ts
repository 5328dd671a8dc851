import { JSON_SCHEMA_DIALECT, jsonSchemaOf } from '../level/json-schemas.ts';
import { SCENE_EXTENSION, sceneExtension } from './scene-format.ts';
import { sceneSchema } from './scene-schema.ts';

export function sceneJsonSchema(): Record<string, unknown> {
  return {
    $schema: JSON_SCHEMA_DIALECT,
    title: 'Spall baked scene',
    description: `The last block of a GLB's ${SCENE_EXTENSION} extension. The extension itself is under $defs.`,
    ...jsonSchemaOf(sceneSchema),
    $defs: { [SCENE_EXTENSION]: jsonSchemaOf(sceneExtension) },
  };
}
