import { CircleCheck, Hourglass } from 'lucide-react';
import { useEffect, useMemo, useState, type ReactNode } from 'react';
import { isError, ownerOf, type Level, type Problem } from '../../../core/authoring.ts';
import { useBake } from '../../state/bake.ts';
import { currentLevel, useDocument } from '../../state/document.ts';
import { showDockTab } from '../../state/layout.ts';
import { useMode } from '../../state/mode.ts';
import { attempt } from '../../state/notices.ts';
import { nameOf } from '../../state/object-name.ts';
import { select, useSelection } from '../../state/selection.ts';
import { useEditorValue } from '../../state/store.ts';
import { Button } from '../../ui/button.tsx';
import { EmptyState } from '../../ui/empty-state.tsx';
import { counted, formatCount } from '../../ui/number-text.ts';
import { SeverityIcon } from '../../ui/severity-icon.tsx';
import { frameSelection } from '../../viewport/framing.ts';
import { FIXES } from './fixes/list.ts';
import { entryOf, keepOffering, takeOffer, useOffers } from './offers.ts';
import './problems.css';
import { keyOf } from './trials.ts';

const ENTRIES_AT_A_TIME = 50;

/** A file's messages name ids, as the file does. The editor shows names. */
function inNames({ code, message, other }: Problem, level: Level): string {
  const quoted = (id: string): string => `"${nameOf(level, id)}"`;
  if (code === 'parent-cycle') return message.replace(/"([^"]*)"/g, (_, id) => quoted(id));
  return other === undefined ? message : message.replace(JSON.stringify(other), () => quoted(other));
}

function Entry({ problem }: { problem: Problem }): ReactNode {
  const { severity, object } = problem;
  const owner = object === undefined ? undefined : ownerOf(currentLevel(), object);
  const name = useDocument(({ level }) => (object === undefined ? 'Level' : nameOf(level, object)));
  const message = useDocument(({ level }) => inNames(problem, level));
  const titles: string[] = JSON.parse(useOffers((offers) => offers[entryOf(problem)] ?? '[]'));
  const commands = [
    ...FIXES.flatMap((fix) => fix(problem)).filter((offer) => 'run' in offer),
    ...titles.map((title) => ({ title, run: () => takeOffer(problem, title) })),
  ];
  const selected = useSelection(({ ids }) => ids.length === 1 && ids[0] === owner?.id);
  const playing = useMode((state) => state.mode === 'play');
  return (
    <li className="list-row problem" aria-current={selected}>
      <button
        type="button"
        className="problem-text"
        onClick={() => select(owner ? [owner.id] : [])}
        onDoubleClick={frameSelection}
      >
        <SeverityIcon severity={severity} />
        <span>
          <strong>{name}:</strong> <span className="muted">{message}</span>
        </span>
      </button>
      {commands.map(({ title, run }) => (
        <Button key={title} disabled={playing} onClick={() => attempt(run)}>
          {title}
        </Button>
      ))}
    </li>
  );
}

const BY_NUMBER = new Intl.Collator('en', { numeric: true });

/** Errors first. The rest of the order keeps an entry in its place, however much of the level was baked again. */
function inListOrder(a: Problem, b: Problem): number {
  return Number(isError(b)) - Number(isError(a)) || BY_NUMBER.compare(keyOf(a), keyOf(b));
}

function isOpening(): boolean {
  const { steps, level } = useDocument.getState();
  return useBake.getState().progress !== undefined && steps.length === 1 && level === steps[0].level;
}

function NoProblems(): ReactNode {
  const [icon, title] = useEditorValue(isOpening) ? [Hourglass, 'Looking for problems…'] : [CircleCheck, 'No problems'];
  return (
    <EmptyState icon={icon} title={title}>
      Anything that floats, overlaps or is overloaded is listed here as you build.
    </EmptyState>
  );
}

export function Problems(): ReactNode {
  // Every bake brings a new list, most often of the same problems.
  const text = useBake((state) => JSON.stringify(state.problems));
  const problems = useMemo(() => (JSON.parse(text) as Problem[]).sort(inListOrder), [text]);
  const [shown, setShown] = useState(ENTRIES_AT_A_TIME);
  useEffect(() => keepOffering(problems.slice(0, shown)), [problems, shown]);
  if (problems.length === 0) return <NoProblems />;
  return (
    <ul aria-label="Problems">
      {problems.slice(0, shown).map((problem, index) => (
        <Entry key={index} problem={problem} />
      ))}
      {problems.length > shown && (
        <li className="list-row">
          <Button variant="quiet" onClick={() => setShown(4 * shown)}>
            {formatCount(problems.length - shown)} more…
          </Button>
        </li>
      )}
    </ul>
  );
}

function useTally(): { count: number; severity: Problem['severity'] } {
  const count = useBake((state) => state.problems.length);
  return { count, severity: useBake((state) => (state.problems.some(isError) ? 'error' : 'warning')) };
}

export function ProblemsBadge(): ReactNode {
  const { count, severity } = useTally();
  return count > 0 && <span className={`badge ${severity}`}>{formatCount(count)}</span>;
}

export function ProblemsStatus(): ReactNode {
  const { count, severity } = useTally();
  if (count === 0) return null;
  return (
    <Button variant="quiet" onClick={() => showDockTab('problems')}>
      <SeverityIcon severity={severity} />
      {counted(count, 'problem')}
    </Button>
  );
}
