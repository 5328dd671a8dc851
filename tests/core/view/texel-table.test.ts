import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TexelSheet } from '../../../core/view/texel-sheet.ts';
import { TexelTable } from '../../../core/view/texel-table.ts';

/** Gives what a GPU would hold after each draw: a new texture goes whole, and after that only its ranges do. */
function uploader({ uniform }) {
  let [known, version, held] = [undefined, 0, undefined];
  return () => {
    const texture = uniform.value;
    if (texture === known && texture.version === version) return held;
    const { data, width } = texture.image;
    if (texture !== known) held = new Float32Array(data.length);
    if (texture.updateRanges.length === 0) held.set(data);
    for (const { start, count } of texture.updateRanges.splice(0)) {
      expect((start % (4 * width)) + count).toBeLessThanOrEqual(4 * width);
      held.set(data.subarray(start, start + count), start);
    }
    [known, version] = [texture, texture.version];
    texture.onUpdate(texture);
    return held;
  };
}

test('however the tables of a sheet grow and go, a shader finds in each what was written there, and zeros', () => {
  const verb = fc.constantFrom('write', 'write', 'set', 'empty', 'draw');
  const steps = fc.array(fc.tuple(verb, fc.nat(2), fc.nat(3000)), { maxLength: 30, size: 'max' });
  const agrees = fc.property(steps, (all) => {
    const sheet = new TexelSheet();
    const draw = uploader(sheet);
    const tables = [0, 1, 2].map(() => new TexelTable(sheet));
    const written = tables.map(() => []);
    all.forEach(([type, which, texel], step) => {
      if (type === 'write') {
        tables[which].reserve(texel + 1);
        tables[which].write(texel, 0, 0, 0, (written[which][texel] = step + 1));
      } else if (type === 'set') {
        tables[which].set(new Float32Array(4 * texel).fill(step + 1));
        for (let row = 0; row < texel; row++) written[which][row] = step + 1;
      } else if (type === 'empty') {
        tables[which].empty();
        written[which] = [];
      } else draw();
    });
    const held = draw();
    tables.forEach(({ uniform: { value: span } }, which) => {
      const read = (row) => (row < span[1] ? held[4 * (span[0] + row) + 3] : 0);
      expect(Array.from({ length: 3001 }).findIndex((_, row) => read(row) !== (written[which][row] ?? 0))).toBe(-1);
    });
  });
  fc.assert(agrees, { seed: 1, numRuns: 100 });
});
