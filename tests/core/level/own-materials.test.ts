import { expect, test } from 'vitest';
import { BUILT_IN_MATERIALS, resolveLevel, setMaterial } from '../../../core/authoring.ts';

const resolved = (level, id) => resolveLevel({ spall: 1, objects: [], ...level }).materials.get(id);

test.each(['stone', 'plaster', 'earth'])('a stored material called %s still starts from concrete', (id) => {
  expect(resolved({ materials: { [id]: { density: 2600 } } }, id)).toMatchObject({ density: 2600, tension: 3e6 });
});

test.each([...BUILT_IN_MATERIALS.keys()])('a change to %s in the editor keeps the rest of it', (id) => {
  const level = setMaterial({ spall: 1, objects: [] }, id, { density: 123 });
  expect(resolved(level, id)).toEqual({ ...BUILT_IN_MATERIALS.get(id), density: 123 });
});
