import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { bakeLevel } from '../../../core/bake/bake-level.ts';
import { resolveLevel } from '../../../core/level/resolve-level.ts';
import { modelBounds } from '../../../core/models/measure-model.ts';
import { disk, rounded } from './model-files.ts';

export const caseFile = (name) => ({ [name]: readFileSync(join(import.meta.dirname, '../../cases/imports', name)) });

/** Bakes the first of the files, as a graph model of 6 pieces unless `fields` says otherwise. */
export async function bakeFiles(contents, fields: Record<string, unknown> = {}) {
  const { technique = 'graph' } = fields;
  const pieces = technique === 'graph' || technique === 'alpha-clip' ? { pieces: 6 } : {};
  const object = { id: 'm', kind: 'model', source: Object.keys(contents)[0], technique, ...pieces, ...fields };
  const { scene, problems } = await bakeLevel(resolveLevel({ spall: 1, objects: [object] }), { files: disk(contents) });
  const [asset] = scene.assets;
  if (!asset) throw new Error(problems[0].message);
  const total = (values) => values.reduce((sum, value) => sum + value, 0);
  const drawn = (asset.partModel ?? asset.scenery)!;
  return {
    scene,
    asset,
    drawn,
    problems,
    messages: problems.map((problem) => problem.message),
    volume: total(asset.parts.volumes),
    mass: total(asset.parts.masses),
    box: rounded(modelBounds(drawn)),
  };
}

/** The triangles of three.js geometries, as the objects of an OBJ file. */
export function objOf(geometries: Record<string, any>) {
  const lines = Object.entries(geometries).flatMap(([name, geometry]) => {
    const { position } = (geometry.index ? geometry.toNonIndexed() : geometry).attributes;
    const corners = Array.from({ length: position.count }, (_, i) => {
      const vertex = `v ${position.getX(i)} ${position.getY(i)} ${position.getZ(i)}`;
      return i % 3 === 2 ? `${vertex}\nf -3 -2 -1` : vertex;
    });
    return [`o ${name}`, ...corners];
  });
  return `${lines.join('\n')}\n`;
}
