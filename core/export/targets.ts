import { exportScene } from './export-scene.ts';
import { godotTarget } from './godot/godot-target.ts';
import { lossReport, TERRAIN_PAINT, type Loss } from './losses.ts';
import { piecesTarget } from './pieces.ts';
import { takeTarget } from './take/take-target.ts';
import { countOf, EXPORT_MARK, type ExportTarget } from './target.ts';
import { webTarget } from './web/web-target.ts';

const VIEWER_LOSSES: readonly Loss[] = [
  {
    title: 'All destruction, with its marks and sound',
    of: 'surfaces',
    everywhere: true,
    outcome: 'It shows intact. To show it fall, export a take.',
  },
  { title: 'Hinges', of: 'hinges', outcome: 'Nothing turns on them.' },
  { title: 'Ropes', of: 'ropes', outcome: 'They are not drawn.' },
  TERRAIN_PAINT,
];

const sceneTarget: ExportTarget = {
  name: 'scene',
  title: 'Spall scene',
  description: "One GLB for Spall's runtime. Any glTF viewer shows the intact level.",
  output: 'file',
  script: 'unused',
  write: async (scene, { name }) => ({
    files: new Map([[`${name}.glb`, await exportScene(scene)]]),
    report: [
      `${countOf(scene.objects.length, 'object')} with ${countOf(scene.partCount, 'part')}.`,
      "In Spall's runtime, this level loses nothing.",
      ...lossReport(scene, 'In any other glTF program', VIEWER_LOSSES),
    ],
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
