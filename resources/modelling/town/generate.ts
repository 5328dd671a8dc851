import { writeFileSync } from 'node:fs';
import { stringifyLevel, stringifyScript } from '../../../core/authoring.ts';
import { house, HOUSES } from './houses.ts';
import { LANDMARKS } from './landmarks.ts';
import { town, TOWN_SCRIPT } from './town.ts';

const write = (path: string, text: string) => writeFileSync(new URL(`../../samples/${path}`, import.meta.url), text);

for (const [name, design] of Object.entries(HOUSES)) write(`prefabs/${name}.spall`, stringifyLevel(house(design)));
for (const [name, build] of Object.entries(LANDMARKS)) write(`prefabs/${name}.spall`, stringifyLevel(build()));
write('town.spall', stringifyLevel(town()));
write('town.json', stringifyScript(TOWN_SCRIPT));
