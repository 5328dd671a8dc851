import { FilePlus, FolderOpen, ImageOff } from 'lucide-react';
import { dirname, parse } from 'pathe';
import type { ReactNode } from 'react';
import { resourceAddress } from '../host/resources.ts';
import { openDialog } from '../state/dialog.ts';
import { attempt } from '../state/notices.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { useFile } from './file-state.ts';
import { chooseAndOpenLevel, newLevel, openLevel, openSample } from './open-level.ts';
import { listSamples, type Sample } from './samples.ts';
import './start-screen.css';

export async function showStartScreen(): Promise<void> {
  openDialog(<StartScreen samples={await listSamples()} />);
}

function StartScreen({ samples }: { samples: readonly Sample[] }): ReactNode {
  const recent = useFile((state) => state.recent);
  return (
    <Dialog title="Start" width={880}>
      <div className="start-screen">
        <nav className="stack" aria-label="Your levels">
          <Button variant="primary" icon={FilePlus} onClick={() => attempt(newLevel)}>
            New level
          </Button>
          <Button icon={FolderOpen} onClick={() => attempt(chooseAndOpenLevel)}>
            Open…
          </Button>
          <h2>Recent</h2>
          {recent.length === 0 && <p className="faint">Levels that you open or save are listed here.</p>}
          {recent.map((path) => (
            <button
              key={path}
              type="button"
              className="recent"
              title={path}
              onClick={() => attempt(() => openLevel(path))}
            >
              <span className="clipped">{parse(path).name}</span>
              <span className="clipped faint">{dirname(path)}</span>
            </button>
          ))}
        </nav>
        <section aria-label="Samples">
          {samples.map((sample) => (
            <SampleCard key={sample.file} sample={sample} />
          ))}
        </section>
      </div>
    </Dialog>
  );
}

function SampleCard({ sample }: { sample: Sample }): ReactNode {
  const { title, description, thumbnail } = sample;
  return (
    <button type="button" className="sample" onClick={() => attempt(() => openSample(sample))}>
      <span className="sample-picture">
        {thumbnail ? <img alt="" src={resourceAddress(`samples/${thumbnail}`)} /> : <ImageOff />}
      </span>
      <strong>{title}</strong>
      <span className="muted">{description}</span>
    </button>
  );
}
