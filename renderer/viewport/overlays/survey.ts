import { shallow } from 'zustand/shallow';
import type { BakedScene, StressRows, Vec3 } from '../../../core/authoring.ts';
import { playThread } from '../../play/play-thread.ts';
import { onFrame, usePlay } from '../../play/play-state.ts';
import { useBake } from '../../state/bake.ts';
import { notifyError } from '../../state/notices.ts';
import { useOverlays } from '../../state/preferences.ts';
import { editorStore, onEditorChange } from '../../state/store.ts';
import { withoutKnownAssets } from '../../workers/asset-delivery.ts';
import { WorkerThread } from '../../workers/worker-thread.ts';
import type { SurveyApi } from './survey.worker.ts';

/** How a scene stands, part by part. */
export interface Survey {
  readonly scene: BakedScene;
  /** Parts with no path to the ground. */
  readonly unsupported: readonly number[];
  readonly stress?: StressRows;
  /** Where bonds are past their limit, and will crack. */
  readonly failing: readonly Vec3[];
}

export const useSurvey = editorStore<{ survey?: Survey }>({});

/** Between two surveys of a running world. */
const REST_MS = 200;

interface Question {
  readonly scene: BakedScene;
  readonly stress: boolean;
  /** In Play, the count of frames shown. */
  readonly frame?: number;
}

/** Solves in a worker of its own, one question at a time, so that neither editing nor Play ever waits for it. */
export function keepSurveying(): () => void {
  const thread = new WorkerThread<SurveyApi>(
    () => new Worker(new URL('./survey.worker.ts', import.meta.url), { type: 'module', name: 'survey' }),
  );
  let asked: Question | undefined;
  let frames = 0;
  let isBusy = false;

  function question(): Question | undefined {
    const { stress, unsupported } = useOverlays.getState();
    const played = usePlay.getState().scene;
    const scene = played ?? useBake.getState().scene;
    return scene && (stress || unsupported) ? { scene, stress, frame: played && frames } : undefined;
  }

  async function answer({ scene, stress, frame }: Question, before: Question | undefined): Promise<void> {
    const isPlaying = frame !== undefined;
    if (scene !== before?.scene || (!isPlaying && before.frame !== undefined)) {
      await thread.call((api) => api.load(withoutKnownAssets(scene, before?.scene.assetKeys ?? [])));
    }
    // The run may have stopped meanwhile; its worker reports its own faults.
    const damage = isPlaying ? await playThread.call((api) => api.damage()).catch(() => undefined) : undefined;
    useSurvey.setState({ survey: { scene, ...(await thread.call((api) => api.read(stress, damage))) } });
    if (isPlaying) await new Promise((resolve) => setTimeout(resolve, REST_MS));
  }

  async function catchUp(): Promise<void> {
    const [now, before] = [question(), asked];
    if (isBusy || !now || shallow(now, before)) return;
    [isBusy, asked] = [true, now];
    try {
      await answer(now, before);
    } catch (error) {
      thread.stop();
      asked = undefined;
      useOverlays.setState({ stress: false, unsupported: false });
      notifyError(error, 'The overlays could not be worked out, and were turned off.');
    }
    isBusy = false;
    void catchUp();
  }

  const stops = [
    onEditorChange(() => void catchUp()),
    onFrame(() => {
      frames++;
      void catchUp();
    }),
  ];
  return () => stops.forEach((stop) => stop());
}
