import { writeFile } from 'node:fs/promises';
import { barn, cottage, tower } from './buildings.ts';
import { car } from './car.ts';
import { oak, poplar } from './trees.ts';

const models = {
  tower: tower().toGlb(),
  cottage: cottage().toGlb(),
  barn: barn().toGlb(),
  car: car().toGlb(0.3, 0.45),
  oak: oak().toGlb(),
  poplar: poplar().toGlb(),
};
for (const [name, glb] of Object.entries(models)) {
  await writeFile(new URL(`../samples/models/${name}.glb`, import.meta.url), await glb);
}
