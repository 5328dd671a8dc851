import {
  boundsSize,
  findObject,
  scaledContents,
  type Changes,
  type Level,
  type LevelObject,
} from '../../../core/authoring.ts';
import { currentLevel, edit, useDocument } from '../../state/document.ts';
import { attempt } from '../../state/notices.ts';
import { bakeAside } from '../../workers/bake-client.ts';
import { editField } from '../fields/level-scrub.ts';
import { changeOrOverride, withMembers } from '../prefab-members.ts';

export function sizesModel({ kind }: LevelObject, field: string): boolean {
  return kind === 'model' && (field === 'height' || field === 'unit');
}

/** The height that its file gives it, with a unit of 1. Not a number where the file cannot be read. */
async function heightInFile({ source, up }: LevelObject): Promise<number> {
  const { scene } = await bakeAside({ spall: currentLevel().spall, objects: [{ id: 'm', kind: 'model', source, up }] });
  return scene.objects[0] ? boundsSize(scene.objects[0].bounds)[1] : NaN;
}

function growthOf(before: Changes, after: Changes, inFile: number): number {
  const heightOf = ({ height, unit = 1 }: Changes): number => Number(height ?? Number(unit) * inFile);
  return heightOf(after) / heightOf(before);
}

/**
 * Sets the height or unit of models, and scales what has been put on them to match. For one of a prefab's,
 * `inherited` has the values that it goes back to where an override is taken away.
 */
export function resizeModels(
  label: string,
  ids: readonly string[],
  changesOf: (model: LevelObject) => Changes,
  inherited: Changes = {},
): void {
  const resized = (model: LevelObject): Changes => ({
    ...model,
    ...Object.fromEntries(Object.entries(changesOf(model)).map(([name, value]) => [name, value ?? inherited[name]])),
  });
  const whole = withMembers(currentLevel());
  // Only the step between a height and none depends on the file, which then has to be read.
  const unmeasured = ids.flatMap((id) => {
    const model = findObject(whole, id);
    const carries = model && scaledContents(whole, id, 1).size > 0;
    return carries && !model.height !== !resized(model).height ? model : [];
  });
  const resize = (level: Level, measured = new Map<string, number>()): Level => {
    const before = withMembers(level);
    for (const model of ids.flatMap((id) => findObject(before, id) ?? [])) {
      const changes = changesOf(model);
      const factor = growthOf(model, resized(model), measured.get(model.id) ?? 1);
      const contents = factor > 0 && factor < Infinity && factor !== 1 ? scaledContents(before, model.id, factor) : [];
      for (const [id, each] of [...contents, [model.id, changes] as const]) level = changeOrOverride(level, id, each);
    }
    return level;
  };
  if (unmeasured.length === 0) return editField(label, resize);
  const { opened } = useDocument.getState();
  void attempt(async () => {
    const measured = await Promise.all(unmeasured.map(async (each) => [each.id, await heightInFile(each)] as const));
    if (useDocument.getState().opened === opened) edit(label, (level) => resize(level, new Map(measured)));
  });
}
