import { useState, type ReactNode } from 'react';
import { EXPORT_TARGETS, isError, type ExportTarget } from '../../core/authoring.ts';
import type { Script } from '../../core/index.ts';
import { usePlay } from '../play/play-state.ts';
import { useBake } from '../state/bake.ts';
import { askWith, closeDialog, openDialog, useDialog } from '../state/dialog.ts';
import { attempt, notify } from '../state/notices.ts';
import { editorStore, rememberedStore } from '../state/store.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Toggle } from '../ui/toggle.tsx';
import { levelBaker, whenBaked } from '../workers/bake-client.ts';
import { isCancellation } from '../workers/worker-thread.ts';
import { chooseDestination, exportLevel } from './export-level.ts';
import { mayWriteInto } from './foreign-folder.ts';
import { chooseScript } from './script-files.ts';
import './export-dialog.css';

interface ExportChoice {
  readonly target: ExportTarget;
  readonly script?: Script;
}

const useLastTarget = rememberedStore('export', { name: 'scene' });
const useProgress = editorStore({ share: 0 });

export async function showExportDialog(): Promise<void> {
  const choice = await askWith<ExportChoice>((answer) => <ExportDialog onExport={answer} />);
  const destination = choice && (await chooseDestination(choice.target));
  if (!destination || (choice.target.output === 'folder' && !(await mayWriteInto(destination)))) return;

  let isRunning = true;
  useProgress.setState({ share: 0 });
  openDialog(<ExportProgress />, () => isRunning && levelBaker.stop());
  try {
    await whenBaked();
    if (!useDialog.getState().dialog) return;
    const report = await exportLevel(choice.target, destination, choice.script, (share) =>
      useProgress.setState({ share }),
    );
    isRunning = false;
    if (report.length > 0) openDialog(<ExportReport destination={destination} report={report} />);
    else closeDialog();
    notify('info', `Exported ${destination}.`);
  } catch (error) {
    isRunning = false;
    closeDialog();
    if (!isCancellation(error)) throw error;
  }
}

function ExportDialog({ onExport }: { onExport(choice: ExportChoice): void }): ReactNode {
  const name = useLastTarget((state) => state.name);
  const target = EXPORT_TARGETS.find((each) => each.name === name) ?? EXPORT_TARGETS[0];
  const errors = useBake((state) => state.problems.filter(isError).length);
  const lastTake = usePlay((state) => state.take);
  const [take, setTake] = useState<{ name: string; script: Script } | undefined>(
    lastTake && { name: lastTake.title, script: lastTake },
  );
  const [includesTake, setIncludesTake] = useState(true);
  const usesTake = target.script === 'required' || (target.script === 'optional' && includesTake);
  const isReady = target.script !== 'required' || take !== undefined;

  const footer = (
    <>
      <Button onClick={closeDialog}>Cancel</Button>
      <Button type="submit" variant="primary" disabled={!isReady}>
        Export…
      </Button>
    </>
  );
  const submit = () => isReady && onExport({ target, script: usesTake ? take?.script : undefined });
  return (
    <Dialog title="Export" width={520} footer={footer} onSubmit={submit}>
      <div className="stack" role="radiogroup" aria-label="Target">
        {EXPORT_TARGETS.map((each) => (
          <label key={each.name} className="export-target">
            <input
              type="radio"
              name="target"
              checked={each === target}
              onChange={() => useLastTarget.setState({ name: each.name })}
            />
            <strong>{each.title}</strong>
            <span className="faint">{each.output === 'file' ? 'GLB file' : 'Folder'}</span>
            <span className="muted">{each.description}</span>
          </label>
        ))}
      </div>
      {target.script !== 'unused' && (
        <div className="row">
          {take && target.script === 'optional' && (
            <Toggle label="Include take" labelled value={includesTake} onChange={setIncludesTake} />
          )}
          <span className="grow muted">
            {take
              ? `${take.name}, ${take.script.seconds.toFixed(1)} s`
              : 'No take yet. Play the level, or choose a script.'}
          </span>
          <Button onClick={() => attempt(async () => setTake((await chooseScript()) ?? take))}>Choose script…</Button>
        </div>
      )}
      {errors > 0 && (
        <p className="warning" role="alert">
          The level has {errors === 1 ? 'an error' : `${errors} errors`}. Objects that cannot be baked are left out: see
          Problems.
        </p>
      )}
    </Dialog>
  );
}

function ExportProgress(): ReactNode {
  const share = useProgress((state) => state.share);
  return (
    <Dialog title="Exporting" footer={<Button onClick={closeDialog}>Cancel</Button>}>
      <progress className="export-progress" aria-label="Export progress" value={share} />
    </Dialog>
  );
}

function ExportReport({ destination, report }: { destination: string; report: readonly string[] }): ReactNode {
  const footer = (
    <Button type="submit" variant="primary" autoFocus>
      Done
    </Button>
  );
  return (
    <Dialog title="Exported" width={520} footer={footer} onSubmit={closeDialog}>
      <div className="export-report">
        <strong>{destination}</strong>
        {report.map((line) => (
          <p key={line}>{line}</p>
        ))}
      </div>
    </Dialog>
  );
}
