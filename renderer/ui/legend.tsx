import type { ReactNode } from 'react';

interface LegendProps {
  readonly title: string;
  /** A colour scale from left to right, with labels spread evenly below it. */
  readonly ramp?: { readonly colors: readonly string[]; readonly labels: readonly string[] };
  readonly swatches?: readonly { readonly color: string; readonly label: string }[];
  /** Such as the value under the cursor. */
  readonly children?: ReactNode;
}

export function Legend({ title, ramp, swatches, children }: LegendProps): ReactNode {
  return (
    <figure className="floating legend" aria-label={title}>
      <figcaption>{title}</figcaption>
      {ramp && (
        <div>
          <div className="legend-ramp" style={{ background: `linear-gradient(to right, ${ramp.colors.join(', ')})` }} />
          <div className="legend-labels">
            {ramp.labels.map((label) => (
              <span key={label}>{label}</span>
            ))}
          </div>
        </div>
      )}
      {swatches?.map(({ color, label }) => (
        <div key={label} className="row">
          <span className="swatch" style={{ background: color }} />
          {label}
        </div>
      ))}
      {children}
    </figure>
  );
}
