import type { Structure } from '../../structure/structure.ts';
import { unsupportedParts } from '../../structure/unsupported-parts.ts';

export function floating(structure: Structure): { object: string; message: string }[] {
  const unsupported = new Set(unsupportedParts(structure));
  return structure.scene.objects.flatMap(({ id }, object) => {
    const parts = structure.partsOf(object);
    const unheld = parts.filter((part) => unsupported.has(part)).length;
    if (unheld === 0) return [];
    const what = unheld === parts.length ? 'it' : `${unheld} of its ${parts.length} parts`;
    return {
      object: id,
      message: `nothing holds ${what} up, so it falls when Play starts. Lower it, weld it or anchor it.`,
    };
  });
}
