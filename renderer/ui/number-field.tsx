import {
  createContext,
  useContext,
  useEffect,
  useRef,
  useState,
  type KeyboardEvent,
  type PointerEvent,
  type ReactNode,
} from 'react';
import { causeOf, notify } from '../state/notices.ts';
import { formatNumber } from './number-text.ts';
import { readNumber } from './typed-number.ts';

const DRAG_THRESHOLD_PX = 3;
const PIXELS_PER_STEP = 4;

/** Within it, number fields report each key, for a form that shows its result as it is filled in. */
export const ReportsEachKey = createContext(false);

/** Told when a drag begins and ends, so that its many changes can make one undo step. */
export interface Scrub {
  begin(): void;
  end(): void;
}

export interface NumberFieldProps {
  readonly label: string;
  /** Undefined shows the placeholder. */
  readonly value: number | undefined;
  readonly placeholder?: string;
  readonly unit?: string;
  readonly min?: number;
  readonly max?: number;
  /** Of one arrow key press, or four pixels of drag. Shift makes it a tenth. */
  readonly step?: number;
  readonly integer?: boolean;
  readonly axis?: 'x' | 'y' | 'z';
  readonly scrub?: Scrub;
  onChange(value: number): void;
  /** Called when the text is cleared. */
  onReset?(): void;
}

/** Click to type a number or a sum, in any unit of its sort; drag sideways to scrub. */
export function NumberField(props: NumberFieldProps): ReactNode {
  const { label, value, unit, min = -Infinity, max = Infinity, integer, axis, scrub, onChange } = props;
  const step = props.step ?? (integer ? 1 : 0.1);
  const [draft, setDraft] = useState<string>();
  const drag = useRef<{ x: number; from: number; reached: number; moved: boolean }>(undefined);
  const reportsEachKey = useContext(ReportsEachKey);
  /** What to go back to, where keys have been reported and the text is then dropped. */
  const untyped = useRef<number>(undefined);
  const text = value === undefined ? '' : formatNumber(value);
  // A field can vanish under the pointer, and would then never hear its release.
  useEffect(() => () => void (drag.current?.moved && scrub?.end()), [scrub]);

  const change = (wanted: number): void => {
    const fitted = Math.min(max, Math.max(min, integer ? Math.round(wanted) : Number(wanted.toPrecision(12))));
    if (fitted !== value) onChange(fitted);
  };
  const read = (typedText: string): { typed?: number; fault?: string } => {
    try {
      return { typed: readNumber(typedText, { unit, integer }) };
    } catch (error) {
      return { fault: causeOf(error) };
    }
  };
  const commit = (): void => {
    if (draft === undefined) return;
    setDraft(undefined);
    if (draft.trim() === '') return props.onReset?.();
    const { typed, fault } = read(draft);
    if (typed === undefined) {
      if (untyped.current !== undefined) change(untyped.current);
      return notify('info', `${label} was not changed: ${fault}`);
    }
    const limit = typed < min ? `at least ${formatNumber(min)}` : typed > max && `at most ${formatNumber(max)}`;
    if (limit) notify('info', `${label} is ${[limit, unit].join(' ').trim()}.`);
    change(typed);
  };
  const type = (next: string): void => {
    if (draft === undefined) untyped.current = reportsEachKey ? value : undefined;
    setDraft(next);
    const typed = reportsEachKey ? read(next).typed : undefined;
    if (typed !== undefined && typed >= min && typed <= max) change(typed);
  };
  const onKeyDown = (event: KeyboardEvent<HTMLInputElement>): void => {
    if (event.key === 'Enter' && draft !== undefined) {
      event.preventDefault();
      commit();
    } else if (event.key === 'Escape' && draft !== undefined) {
      setDraft(undefined);
      if (untyped.current !== undefined) change(untyped.current);
    } else if (event.key === 'Escape') {
      event.currentTarget.blur();
    } else if (value !== undefined && (event.key === 'ArrowUp' || event.key === 'ArrowDown')) {
      event.preventDefault();
      const size = event.shiftKey && !integer ? step / 10 : step;
      setDraft(undefined);
      change((read(draft ?? '').typed ?? value) + (event.key === 'ArrowUp' ? size : -size));
    }
  };
  const onPointerDown = (event: PointerEvent<HTMLInputElement>): void => {
    if (event.button !== 0 || value === undefined || document.activeElement === event.currentTarget) return;
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    event.currentTarget.setPointerCapture(event.pointerId);
    drag.current = { x: event.clientX, from: value, reached: 0, moved: false };
  };
  const onPointerMove = (event: PointerEvent): void => {
    const held = drag.current;
    if (!held || (!held.moved && Math.abs(event.clientX - held.x) < DRAG_THRESHOLD_PX)) return;
    if (!held.moved) scrub?.begin();
    const size = event.shiftKey ? step / 10 : step;
    held.moved = true;
    held.reached += ((event.clientX - held.x) / PIXELS_PER_STEP) * size;
    held.x = event.clientX;
    change(held.from + Math.round(held.reached / size) * size);
  };
  const onRelease = (event: PointerEvent<HTMLInputElement>): void => {
    if (drag.current?.moved) scrub?.end();
    else if (drag.current) event.currentTarget.focus();
    drag.current = undefined;
  };

  return (
    <span className="input number-field" data-axis={axis}>
      <input
        role="spinbutton"
        aria-label={label}
        aria-valuenow={value}
        inputMode="decimal"
        spellCheck={false}
        placeholder={props.placeholder}
        value={draft ?? text}
        data-typing={draft !== undefined}
        onChange={(event) => type(event.target.value)}
        onFocus={(event) => event.target.select()}
        onBlur={commit}
        onKeyDown={onKeyDown}
        onPointerDown={onPointerDown}
        onPointerMove={onPointerMove}
        onPointerUp={onRelease}
        onPointerCancel={onRelease}
      />
      {unit && !axis && <span className="unit">{unit}</span>}
    </span>
  );
}
