import type { BakedScene, StressRows, Vec3 } from '../../../core/authoring.ts';
import { useBake } from '../../state/bake.ts';
import { useMode } from '../../state/mode.ts';
import { notify } from '../../state/notices.ts';
import { useOverlays } from '../../state/preferences.ts';
import { editorStore, onEditorChange } from '../../state/store.ts';
import { withoutKnownAssets } from '../../workers/asset-delivery.ts';
import { WorkerThread } from '../../workers/worker-thread.ts';
import type { Damage, SurveyApi } from './survey.worker.ts';

/** How a scene stands, part by part. */
export interface Survey {
  readonly scene: BakedScene;
  /** Parts with no path to the ground. */
  readonly unsupported: readonly number[];
  readonly stress?: StressRows;
  /** Where bonds are past their limit, and will fail. */
  readonly failing: readonly Vec3[];
}

/** `damage` is that of the run being played, which Play sets while `needsSurvey()`. */
export const useSurvey = editorStore<{ survey?: Survey; damage?: Damage }>({});

export function needsSurvey(): boolean {
  const { stress, unsupported } = useOverlays.getState();
  return stress || unsupported;
}

/** Solves in a worker of its own, one request at a time, so that neither editing nor Play ever waits for it. */
export function keepSurveying(): () => void {
  const thread = new WorkerThread<SurveyApi>(
    () => new Worker(new URL('./survey.worker.ts', import.meta.url), { type: 'module', name: 'survey' }),
  );
  let asked: { scene?: BakedScene; stress?: boolean; damage?: Damage } = {};
  let isBusy = false;

  async function catchUp(): Promise<void> {
    const { stress } = useOverlays.getState();
    const { scene } = useBake.getState();
    const damage = useMode.getState().mode === 'play' ? useSurvey.getState().damage : undefined;
    const before = asked;
    if (
      isBusy ||
      !scene ||
      !needsSurvey() ||
      (scene === before.scene && stress === before.stress && damage === before.damage)
    )
      return;
    isBusy = true;
    asked = { scene, stress, damage };
    try {
      if (scene !== before.scene || (before.damage && !damage)) {
        await thread.call((api) => api.load(withoutKnownAssets(scene, before.scene?.assetKeys ?? [])));
      }
      useSurvey.setState({ survey: { scene, ...(await thread.call((api) => api.read(stress, damage))) } });
    } catch (error) {
      thread.stop();
      asked = {};
      useOverlays.setState({ stress: false, unsupported: false });
      notify('error', `The overlays could not be worked out, and were turned off: ${(error as Error).message}`);
    }
    isBusy = false;
    return catchUp();
  }

  return onEditorChange(() => void catchUp());
}
