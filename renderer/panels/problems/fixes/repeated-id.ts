import { addObjects, findObject, type Addition, type Level } from '../../../../core/authoring.ts';
import { currentLevel } from '../../../state/document.ts';
import type { Fix } from '../fix.ts';

function repeatsOf(level: Level, id: string): { repeats: Level['objects']; rest: Level } {
  const repeats = level.objects.filter((object) => object.id === id).slice(1);
  return { repeats, rest: { ...level, objects: level.objects.filter((object) => !repeats.includes(object)) } };
}

function renumber(level: Level, id: string): Addition {
  const { repeats, rest } = repeatsOf(level, id);
  return addObjects(rest, repeats);
}

export const fixRepeatedId: Fix = ({ code, object = '' }) => {
  if (code !== 'repeated-id' || !findObject(currentLevel(), object)) return [];
  return [
    { title: 'Give a new id', change: (level) => renumber(level, object) },
    // With an id of its own, a line that was pasted twice would only overlap the first.
    { title: 'Delete the repeats', aim: 'Give a new id', change: (level) => repeatsOf(level, object).rest },
  ];
};
