import { basename } from 'pathe';
import { dressObject, findObject, InputError, surfaceFieldOf, texturesFrom } from '../../core/authoring.ts';
import { chooseMaterial } from '../state/chosen-material.ts';
import { currentLevel, edit } from '../state/document.ts';
import { showInspectorTab } from '../state/layout.ts';
import { useMode } from '../state/mode.ts';
import { notify } from '../state/notices.ts';
import { objectName } from '../state/object-name.ts';
import { rig } from '../viewport/camera-rig.ts';
import { pixelOf, useViewport } from '../viewport/handle.ts';
import { solidsAlong } from '../viewport/picking.ts';
import type { Chosen } from './chosen-files.ts';
import { whileOpen } from './file-state.ts';
import { sourceFor } from './level-files.ts';

/** Images that are dropped on an object become its material. */
export async function dropImages({ paths, keep }: Chosen, drop?: DragEvent): Promise<void> {
  if (useMode.getState().mode !== 'edit') return notify('info', 'Stop Play to give an object an image.');
  const refuse = (reason: string) => new InputError(`${basename(paths[0])}: ${reason}`);
  const canvas = useViewport.getState().viewport?.canvas;
  const [hit] = drop && canvas ? solidsAlong(rig.rayThrough(pixelOf(canvas, drop))) : [];
  if (!hit) throw refuse('is an image. Drop it on an object to make a material, or use File > Import height map.');
  const object = findObject(currentLevel(), hit.shape.id);
  if (!object) throw refuse('fell on a part of a prefab. Open the prefab, and drop it there.');
  const name = `"${objectName(object)}"`;
  if (hit.shape.locked) throw refuse(`fell on ${name}, which is locked. Unlock it first.`);
  if (!surfaceFieldOf(object)) throw refuse(`fell on ${name}, which takes no material. Drop it on a block or a wall.`);
  const isStillOpen = whileOpen();
  await keep();
  if (!isStillOpen()) return;
  const { level, material } = dressObject(currentLevel(), object, texturesFrom(paths.map(sourceFor)));
  edit(`Apply ${material}`, () => level);
  chooseMaterial(material);
  showInspectorTab('materials');
  if (object.kind === 'model') notify('info', `${name} has its own outside, so the image is on its broken faces.`);
}
