import {
  fieldsOf,
  findObject,
  setFields,
  type Changes,
  type Level,
  type LevelObject,
} from '../../../../core/authoring.ts';
import { currentLevel } from '../../../state/document.ts';
import { showDockTab } from '../../../state/layout.ts';
import { EDITOR_FACETS } from '../../../techniques/list.ts';
import { shapesOf } from '../../fields/shape.ts';
import { bakedAssetOf } from '../baked-asset.ts';
import type { Fix } from '../fix.ts';

function coarser(object: LevelObject, parts: number, technique: string, steps: number): Changes {
  const shapes = shapesOf(fieldsOf(object));
  if (shapes.has('pieces')) return { pieces: Math.ceil(parts / 2 ** steps) };
  const grown = (value: unknown): unknown => (Array.isArray(value) ? value.map(grown) : 1.5 ** steps * Number(value));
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
  const { parts, technique } = baked.asset;
  const remedies = [1, 2, 3].map((steps) => ({
    title: 'Use fewer pieces',
    change: (level: Level) => setFields(level, baked.users, (user) => coarser(user, parts.count, technique, steps)),
  }));
  return [show, ...remedies];
};
