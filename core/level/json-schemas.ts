import { z } from 'zod';
import { LIMITS } from '../limits.ts';
import { KINDS, MODEL_FIELDS } from './kinds.ts';
import { commonFields, LEVEL_FORMAT, levelFields, materialFields } from './schema.ts';
import { scriptFields, TIMED_ACTIONS } from './script-file.ts';

type JsonSchema = Record<string, unknown>;

export const JSON_SCHEMA_DIALECT = 'https://json-schema.org/draft/2020-12/schema';

/** Standard keywords only, as strict validators refuse others. Unknown fields stay allowed, as Spall keeps them. */
export function jsonSchemaOf(schema: z.ZodType): JsonSchema {
  const converted = z.toJSONSchema(schema, {
    io: 'input',
    unrepresentable: 'any',
    override: ({ jsonSchema }) => {
      if (jsonSchema.unit) jsonSchema.description = `${jsonSchema.description} (${jsonSchema.unit})`;
      if (jsonSchema.prefixItems) jsonSchema.minItems = jsonSchema.maxItems = jsonSchema.prefixItems.length;
      for (const keyword of ['unit', 'advanced', 'absent', 'usedWith', 'axes', 'widget']) delete jsonSchema[keyword];
    },
  });
  delete converted.$schema;
  return converted;
}

/** Applies each schema where the field `key` has its value. Text editors complete and report this better than a union. */
function switchOn(key: string, cases: Iterable<readonly [unknown, JsonSchema]>): JsonSchema[] {
  return [...cases].map(([value, schema]) => ({
    if: { type: 'object', properties: { [key]: { const: value } }, required: [key] },
    // oxlint-disable-next-line unicorn/no-thenable
    then: schema,
  }));
}

function withProperties(schema: JsonSchema, properties: JsonSchema): JsonSchema {
  return { ...schema, properties: { ...(schema.properties as JsonSchema), ...properties } };
}

export function levelJsonSchema(): JsonSchema {
  const modelTechniques = switchOn(
    'technique',
    [...MODEL_FIELDS].map(([name, fields]) => [name, jsonSchemaOf(fields)]),
  );
  const kinds = KINDS.map(({ name, description, fields }): [string, JsonSchema] => [
    name,
    { description, ...jsonSchemaOf(fields), ...(name === 'model' && { allOf: modelTechniques }) },
  ]);
  const object = withProperties(jsonSchemaOf(commonFields), { kind: { enum: kinds.map(([name]) => name) } });
  return {
    $schema: JSON_SCHEMA_DIALECT,
    title: 'Spall level or prefab',
    ...withProperties(jsonSchemaOf(levelFields), {
      spall: { const: LEVEL_FORMAT, description: 'The format version.' },
      materials: { type: 'object', additionalProperties: jsonSchemaOf(materialFields) },
      objects: { type: 'array', maxItems: LIMITS.objects, items: { ...object, allOf: switchOn('kind', kinds) } },
    }),
    required: ['spall', 'objects'],
  };
}

export function scriptJsonSchema(): JsonSchema {
  const action = {
    type: 'object',
    properties: { type: { enum: [...TIMED_ACTIONS.keys()] } },
    required: ['type'],
    allOf: switchOn(
      'type',
      [...TIMED_ACTIONS].map(([type, fields]) => [type, jsonSchemaOf(fields)]),
    ),
  };
  return {
    $schema: JSON_SCHEMA_DIALECT,
    title: 'Spall script',
    ...withProperties(jsonSchemaOf(scriptFields), { actions: { type: 'array', items: action } }),
  };
}
