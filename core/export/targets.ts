import { exportScene } from './export-scene.ts';
import { godotTarget } from './godot/godot-target.ts';
import { piecesTarget } from './pieces.ts';
import { takeTarget } from './take/take-target.ts';
import { countOf, EXPORT_MARK, type ExportTarget } from './target.ts';
import { webTarget } from './web/web-target.ts';

const sceneTarget: ExportTarget = {
  name: 'scene',
  title: 'Spall scene',
  description: "One GLB for Spall's runtime. Any glTF viewer shows the intact level.",
  output: 'file',
  script: 'unused',
  write: async (scene, { name }) => ({
    files: new Map([[`${name}.glb`, await exportScene(scene)]]),
    report: [`${countOf(scene.objects.length, 'object')} with ${countOf(scene.partCount, 'part')}.`],
  }),
};

function marked(target: ExportTarget): ExportTarget {
  if (target.output === 'file') return target;
  const mark = new TextEncoder().encode('Spall made this folder, and replaces its own files here at each export.\n');
  return {
    ...target,
    write: async (scene, options) => {
      const { files, report } = await target.write(scene, options);
      return { files: new Map([[EXPORT_MARK, mark], ...files]), report };
    },
  };
}

/** Each folder target here also writes `EXPORT_MARK`. */
export const EXPORT_TARGETS: readonly ExportTarget[] = [
  sceneTarget,
  takeTarget,
  piecesTarget,
  godotTarget,
  webTarget,
].map(marked);
