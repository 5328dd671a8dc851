import { fieldsOf, findObject, setFields, type Changes, type LevelObject } from '../../../../core/authoring.ts';
import { currentLevel, edit } from '../../../state/document.ts';
import { showDockTab } from '../../../state/layout.ts';
import { EDITOR_FACETS } from '../../../techniques/list.ts';
import { shapesOf } from '../../fields/shape.ts';
import { bakedAssetOf } from '../baked-asset.ts';
import type { Fix } from '../fix.ts';

function coarser(object: LevelObject, parts: number, technique: string): Changes {
  const shapes = shapesOf(fieldsOf(object));
  if (shapes.has('pieces')) return { pieces: Math.ceil(parts / 2) };
  const grown = (value: unknown): unknown => (Array.isArray(value) ? value.map(grown) : 1.5 * Number(value));
  const { grainFields = [] } = EDITOR_FACETS.get(technique) ?? {};
  return Object.fromEntries(
    grainFields
      .filter((name) => shapes.has(name))
      .map((name) => [name, grown(object[name] ?? shapes.get(name)!.fallback)]),
  );
}

export const fixOverBudget: Fix = ({ code, object }) => {
  if (code !== 'over-budget') return [];
  const show = { title: 'Show the budget', run: () => showDockTab('budget') };
  const baked = bakedAssetOf(object);
  if (!baked || baked.asset.parts.count < 2 || !findObject(currentLevel(), object)) return [show];
  const title = 'Use fewer pieces';
  const run = (): void =>
    edit(title, (level) =>
      setFields(level, baked.users, (user) => coarser(user, baked.asset.parts.count, baked.asset.technique)),
    );
  return [show, { title, run }];
};
