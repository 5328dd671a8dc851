import { writeFileSync } from 'node:fs';
import { CONSTANTS_FILE, constantsJson } from '../../core/export/godot/constants.ts';
import { sceneJsonSchema } from '../../core/export/scene-json-schema.ts';
import { levelJsonSchema, scriptJsonSchema } from '../../core/level/json-schemas.ts';

const schemas = { level: levelJsonSchema(), script: scriptJsonSchema(), scene: sceneJsonSchema() };
for (const [name, schema] of Object.entries(schemas)) {
  writeFileSync(new URL(`${name}.schema.json`, import.meta.url), JSON.stringify(schema));
}
writeFileSync(new URL(`../../resources/godot/${CONSTANTS_FILE}`, import.meta.url), constantsJson());
