import { basename } from 'pathe';
import { useEffect, useState, type ReactNode } from 'react';
import {
  boundsSize,
  isError,
  proposeFracture,
  type Changes,
  type FractureProposal,
  type Problem,
  type Vec3,
} from '../../../core/authoring.ts';
import { askWith, closeDialog } from '../../state/dialog.ts';
import { currentLevel } from '../../state/document.ts';
import { causeOf } from '../../state/notices.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { FieldRow } from '../../ui/field-row.tsx';
import { NumberField } from '../../ui/number-field.tsx';
import { counted, formatNumber } from '../../ui/number-text.ts';
import { Select } from '../../ui/select.tsx';
import { bakeAside } from '../../workers/bake-client.ts';
import { photograph, type Photo } from '../library/photo-booth.ts';
import { fieldsOfFracture, ImportFracture, proposedFracture, type Fracture } from './import-fracture.tsx';
import { ImportNotes } from './import-notes.tsx';
import './import-dialog.css';

const PREVIEW_SIDE = 280;
const PERSON_METRES = 1.8;
/** In centimetres. */
const PERSON_OUTLINE =
  'M25 0a12 12 0 110 25a12 12 0 110-25M12 29h26q12 0 12 13v58h-9V52h-1v128H27v-78h-4v78H10V52H9v48H0V42q0-13 12-13';

const UNITS = [
  { value: 'file', title: 'As in the file' },
  { value: '1', title: 'Metres' },
  { value: '0.01', title: 'Centimetres' },
  { value: '0.001', title: 'Millimetres' },
  { value: '0.0254', title: 'Inches' },
  { value: '0.3048', title: 'Feet' },
];
const UP_AXES = [
  { value: 'y', title: 'Y' },
  { value: 'z', title: 'Z' },
];
const PIVOTS = [
  { value: 'base', title: 'Centre of its base' },
  { value: 'file', title: "The file's origin" },
];

interface Preview {
  readonly size?: Vec3;
  readonly triangles?: number;
  readonly photo?: Photo;
  readonly notes?: readonly Problem[];
  readonly proposal?: FractureProposal;
  readonly error?: string;
}

/** Undefined until the model has been read. The figures come before the picture. */
function usePreview(source: string, { unit, up, height, pivot, include }: Changes): Preview | undefined {
  const [preview, setPreview] = useState<Preview>();
  useEffect(() => {
    let isWanted = true;
    const show = async (): Promise<void> => {
      const objects = [{ id: 'model', kind: 'model', source, unit, up, height, pivot, include }];
      const { scene, problems } = await bakeAside({ spall: currentLevel().spall, objects });
      if (!isWanted) return;
      if (scene.objects.length === 0) return setPreview({ error: problems.find(isError)?.message });
      const notes = problems.filter(({ code }) => code.startsWith('model-'));
      const { triangles, scenery } = scene.assets[0];
      const figures = {
        size: boundsSize(scene.objects[0].bounds),
        triangles,
        notes,
        proposal: proposeFracture(scenery!),
      };
      setPreview((before) => ({ ...figures, photo: before?.photo }));
      const photo = await photograph(scene, PREVIEW_SIDE * devicePixelRatio).catch(() => undefined);
      if (isWanted) setPreview({ ...figures, photo });
    };
    // A drag on the height asks many times a second.
    const timer = setTimeout(
      () => show().catch((error: Error) => isWanted && setPreview({ error: causeOf(error) })),
      80,
    );
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [source, unit, up, height, pivot, include]);
  return preview;
}

function Picture({ preview }: { preview?: Preview }): ReactNode {
  const { photo, error } = preview ?? {};
  const person = photo && photo.metre * PERSON_METRES * PREVIEW_SIDE;
  return (
    <div className="import-picture" style={{ width: PREVIEW_SIDE, height: PREVIEW_SIDE }}>
      {error ? (
        <p className="error" role="alert">
          {error}
        </p>
      ) : photo ? (
        <img src={photo.url} alt="The model" />
      ) : (
        <progress aria-label="Reading the model" />
      )}
      {person && person < 2 * PREVIEW_SIDE && (
        <svg role="img" aria-label="A person, for scale" viewBox="0 0 50 180" height={person}>
          <title>A person 1.8 m tall</title>
          <path d={PERSON_OUTLINE} />
        </svg>
      )}
    </div>
  );
}

function ImportDialog({ source, answer }: { source: string; answer(fields: Changes): void }): ReactNode {
  const [fields, setFields] = useState<Changes>({});
  const set = (name: string, value: unknown): void => setFields({ ...fields, [name]: value });
  const preview = usePreview(source, fields);
  const longest = preview?.size && Math.max(...preview.size);
  // A node that is kept is no longer noted, but its box must stay.
  const [leftOut, setLeftOut] = useState<readonly Problem[]>();
  if (!leftOut && preview?.notes) setLeftOut(preview.notes.filter(({ nodes }) => nodes));
  const notes = [...(leftOut ?? []), ...(preview?.notes ?? []).filter(({ nodes }) => !nodes)];
  // The proposal stands until the user changes it.
  const [chosen, setChosen] = useState<Fracture>();
  const fracture = chosen ?? proposedFracture(preview?.proposal);
  const footer = (
    <>
      <Button onClick={closeDialog}>Cancel</Button>
      <Button type="submit" variant="primary" autoFocus disabled={!!preview?.error}>
        Import
      </Button>
    </>
  );
  return (
    <Dialog
      title={`Import ${basename(source)}`}
      width={600}
      footer={footer}
      onSubmit={() => answer({ ...fields, ...fieldsOfFracture(fracture) })}
    >
      <div className="import-columns">
        <Picture preview={preview} />
        <div className="stack grow">
          <FieldRow label="Units" description="What one unit in the file stands for.">
            <Select
              label="Units"
              options={UNITS}
              value={String(fields.unit ?? 'file')}
              onChange={(unit) => set('unit', Number(unit) || undefined)}
            />
          </FieldRow>
          <FieldRow label="Up axis" description="The axis that points up in the file.">
            <Select
              label="Up axis"
              options={UP_AXES}
              value={String(fields.up ?? 'y')}
              onChange={(up) => set('up', up === 'y' ? undefined : up)}
            />
          </FieldRow>
          <FieldRow
            label="Height"
            description="Scales it to this height, whatever its units."
            onReset={fields.height ? () => set('height', undefined) : undefined}
          >
            <NumberField
              label="Height"
              unit="m"
              placeholder="Its own"
              min={0.001}
              max={10_000}
              value={fields.height as number | undefined}
              onChange={(height) => set('height', height)}
              onReset={() => set('height', undefined)}
            />
          </FieldRow>
          <FieldRow label="Pivot" description="The point that goes where you place it.">
            <Select
              label="Pivot"
              options={PIVOTS}
              value={String(fields.pivot ?? 'base')}
              onChange={(pivot) => set('pivot', pivot === 'base' ? undefined : pivot)}
            />
          </FieldRow>
          {preview?.size && (
            <div className="import-figures stack" role="status">
              <strong>{preview.size.map((side) => formatNumber(Number(side.toPrecision(3)))).join(' × ')} m</strong>
              <span className="muted">{counted(preview.triangles ?? 0, 'triangle')}</span>
              {longest && (fields.unit ?? fields.height) !== undefined && (longest > 300 || longest < 0.05) && (
                <span className="warning">That is an unusual size. Check the units.</span>
              )}
            </div>
          )}
        </div>
      </div>
      {preview?.proposal && <ImportFracture proposal={preview.proposal} value={fracture} onChange={setChosen} />}
      <ImportNotes
        source={source}
        notes={notes}
        include={(fields.include ?? []) as string[]}
        onInclude={(names) => set('include', names.length > 0 ? names : undefined)}
      />
    </Dialog>
  );
}

/** The fields to give the model beside its source. Undefined where the user cancels. */
export function askImportOptions(source: string): Promise<Changes | undefined> {
  return askWith((answer) => <ImportDialog key={source} source={source} answer={answer} />);
}
