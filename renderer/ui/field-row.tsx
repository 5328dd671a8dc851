import { ChevronRight, RotateCcw } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { IconButton } from './button.tsx';
import { Tooltip } from './tooltip.tsx';

interface FieldRowProps {
  readonly label: string;
  readonly description?: string;
  /** For a control with no room to show it. */
  readonly unit?: string;
  /** Puts the control on lines of its own, below the label. */
  readonly wide?: boolean;
  readonly error?: string;
  readonly children: ReactNode;
  /** Given while the value is not the default. */
  onReset?(): void;
}

export function FieldRow({ label, description, unit, wide, error, children, onReset }: FieldRowProps): ReactNode {
  return (
    <div className={wide ? 'field-row wide' : 'field-row'} data-help={description && `${label}: ${description}`}>
      <Tooltip text={description} side="left">
        <span className="field-label clipped">
          {label}
          {unit && <span className="faint"> ({unit})</span>}
        </span>
      </Tooltip>
      <div className="field-control">{children}</div>
      {onReset && <IconButton className="field-reset" icon={RotateCcw} label={`Reset ${label}`} onClick={onReset} />}
      {error && (
        <p className="field-error" role="alert">
          {error}
        </p>
      )}
    </div>
  );
}

interface SectionProps {
  readonly title: string;
  readonly note?: string;
  readonly folded?: boolean;
  readonly children: ReactNode;
}

/** A heading that folds its children away. */
export function Section({ title, note, folded = false, children }: SectionProps): ReactNode {
  const [open, setOpen] = useState(!folded);
  return (
    <section className="section" aria-label={title}>
      <button type="button" className="section-title" aria-expanded={open} onClick={() => setOpen(!open)}>
        <ChevronRight />
        {title}
        {note && <span className="section-note">{note}</span>}
      </button>
      {open && <div className="section-body">{children}</div>}
    </section>
  );
}
