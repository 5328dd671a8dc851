import { z } from 'zod';
import { InputError } from '../input-error.ts';
import { actionSchema, type Script } from '../runtime/actions.ts';
import type { BakedScene } from '../structure/scene.ts';
import { invalidFields, unknownFields } from './field-problems.ts';
import { layOutJson, Ordered } from './json-layout.ts';
import { isRecord, parseJson } from './json-text.ts';
import type { Problem } from './level.ts';
import { describeProblem, isError } from './problems.ts';
import { likelyMeant, quote, suggest } from './spelling.ts';

const MOST_ACTIONS = 500_000;
/** How long a script with no `seconds` runs on after its last action. */
const SETTLING_SECONDS = 5;

const time = z.number().min(0).max(86_400);

export const scriptFields = z.object({
  $schema: z.string().optional(),
  seconds: time
    .optional()
    .meta({ description: `How long to run. By default, ${SETTLING_SECONDS} s past the last action.` }),
  actions: z.array(z.unknown()).default([]),
});

/** Each sort of action with its time, by `type`. */
export const TIMED_ACTIONS: ReadonlyMap<string, z.ZodObject> = new Map(
  actionSchema.options.map(({ shape }) => [shape.type.value, z.object({ at: time.default(0), ...shape })]),
);

/** Actions come back as written, with `at` filled in. A script cannot run in part, so any error refuses it. */
export function parseScript(source: Uint8Array | string, fileName: string, warn?: (problem: Problem) => void): Script {
  const file = parseJson(source, fileName, 'actions', MOST_ACTIONS);
  if ('spall' in file)
    throw new InputError(`${fileName}: is a level, not a script. A script has "seconds" and "actions".`);
  const check = (schema: z.ZodType, value: unknown, path: PropertyKey[]): void => {
    const { error } = schema.safeParse(value);
    const problems: Problem[] = [
      ...unknownFields(schema, value, path),
      ...(error ? invalidFields(error, value, path) : []),
    ];
    const first = problems.find(isError);
    if (first) throw new InputError(describeProblem(first, fileName));
    for (const problem of problems) warn?.(problem);
  };
  check(scriptFields, file, []);
  if (file.seconds === undefined && file.actions === undefined) {
    throw new InputError(`${fileName}: has neither "seconds" nor "actions", so it is not a script.`);
  }
  const { seconds, actions: entries } = scriptFields.parse(file);
  const actions = entries.map((entry, index) => {
    const type = isRecord(entry) ? entry.type : undefined;
    const schema = TIMED_ACTIONS.get(type as string);
    if (!schema) {
      const cause = type === undefined ? 'has no "type"' : `has the unknown type ${quote(type)}`;
      throw new InputError(`${fileName}: actions[${index}] ${cause}. ${suggest(type, [...TIMED_ACTIONS.keys()])}`);
    }
    check(schema, entry, ['actions', index]);
    const action = { at: 0, ...(entry as object) } as Script['actions'][number];
    if (seconds !== undefined && action.at >= seconds) {
      const message = `actions[${index}] is due at ${action.at} s, but the script ends at ${seconds} s. Raise "seconds".`;
      warn?.({ severity: 'warning', code: 'late-action', message });
    }
    return action;
  });
  return { seconds: seconds ?? actions.reduce((last, { at }) => Math.max(last, at), 0) + SETTLING_SECONDS, actions };
}

export function stringifyScript({ seconds, actions }: Script): string {
  const ordered = actions.map((action) => new Ordered(action, Object.keys(TIMED_ACTIONS.get(action.type)!.shape)));
  return layOutJson(new Ordered({ seconds, actions: ordered }, ['seconds'], true));
}

/** Refuses a script that names an object which the scene lacks, before any of it is played. */
export function checkScriptObjects(script: Script, scene: BakedScene, fileName: string): void {
  const ids = new Set([...scene.objects, ...scene.entities].map(({ id }) => id));
  script.actions.forEach((action, index) => {
    if (!('object' in action) || ids.has(action.object)) return;
    const meant = likelyMeant(action.object, ids);
    const wayOut = meant ? `Did you mean ${quote(meant)}?` : 'Use the id of one of its objects.';
    throw new InputError(
      `${fileName}: actions[${index}].object, ${quote(action.object)}, is not in the level. ${wayOut}`,
    );
  });
}
