import { addObjects, findObject } from '../../../../core/authoring.ts';
import { currentLevel, edit } from '../../../state/document.ts';
import type { Fix } from '../fix.ts';

function renumber(id: string): void {
  edit('Give a new id', (level) => {
    const repeats = level.objects.filter((object) => object.id === id).slice(1);
    return addObjects({ ...level, objects: level.objects.filter((object) => !repeats.includes(object)) }, repeats);
  });
}

export const fixRepeatedId: Fix = ({ code, object = '' }) =>
  code === 'repeated-id' && findObject(currentLevel(), object)
    ? [{ title: 'Give a new id', run: () => renumber(object) }]
    : [];
