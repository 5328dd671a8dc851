import { parse } from 'pathe';
import { addObjects, boundsAround, positionField, translation, ZERO, type Vec3 } from '../../core/authoring.ts';
import { askImportOptions } from '../panels/import/import-dialog.tsx';
import { edit } from '../state/document.ts';
import { useMode } from '../state/mode.ts';
import { notify } from '../state/notices.ts';
import { baseOnTerrain } from '../tools/on-terrain.ts';
import { snapLength } from '../tools/snapping.ts';
import { pointerAt } from '../tools/tool.ts';
import { rig } from '../viewport/camera-rig.ts';
import { pixelOf, useViewport } from '../viewport/handle.ts';
import { surfaceAlong } from '../viewport/picking.ts';
import { chooseFiles, MODEL_FILES, type Chosen } from './chosen-files.ts';
import { levelFolder, sourceFor } from './level-files.ts';

export async function chooseAndImportModels(): Promise<void> {
  await chooseFiles({ ...MODEL_FILES, title: 'Import models', many: true, suggestion: levelFolder() }, importModels);
}

export async function importModels({ paths, keep }: Chosen, drop?: DragEvent): Promise<void> {
  if (useMode.getState().mode !== 'edit') return notify('info', 'Stop Play to import a model.');
  const place = positionField(landingPoint(drop));
  for (const path of paths) {
    const source = sourceFor(path);
    const options = await askImportOptions(source);
    if (!options) return;
    await keep();
    const name = parse(path).name.replace(/\.gltf$/i, '');
    edit(`Import ${name}`, (level) => addObjects(level, [{ kind: 'model', id: name, ...place, source, ...options }]));
  }
}

/** Where it was dropped, or else on the ground below the middle of the view. */
function landingPoint(drop: DragEvent | undefined): Vec3 {
  const canvas = useViewport.getState().viewport?.canvas;
  const pointer = pointerAt(drop && canvas ? pixelOf(canvas, drop) : rig.center);
  const { target } = rig.outlook;
  const ground = baseOnTerrain({ world: translation(target), bounds: boundsAround(ZERO, 0) }, true) ?? 0;
  const [x, y, z] = (drop && surfaceAlong(pointer.ray)?.point) ?? [target[0], ground, target[2]];
  return [snapLength(x, pointer), y, snapLength(z, pointer)];
}
