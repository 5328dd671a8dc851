import type { ReactNode } from 'react';
import { BOND_COLORS, HEAT_STOPS } from '../../../core/authoring.ts';
import { useBake } from '../../state/bake.ts';
import { useMode } from '../../state/mode.ts';
import { useOverlays } from '../../state/preferences.ts';
import { fromFacets } from '../../techniques/list.ts';
import { Legend } from '../../ui/legend.tsx';
import { counted } from '../../ui/number-text.ts';
import { OVERLOADED_COLOR, STRESS_DECADES, UNSUPPORTED_COLOR } from './part-colors.ts';
import { formatShare, useStressReading } from './stress-reading.ts';
import { useSurvey } from './survey.ts';

const BOND_SWATCHES = [
  { color: BOND_COLORS.weld, label: 'Weld, within an object' },
  { color: BOND_COLORS.outer, label: 'Weld, between objects' },
  { color: BOND_COLORS.ground, label: 'To the ground' },
  { color: BOND_COLORS.bearing, label: 'Bearing' },
  { color: BOND_COLORS.cladding, label: 'Cladding, carries nothing' },
];

const RAMP = {
  colors: HEAT_STOPS,
  labels: Array.from({ length: STRESS_DECADES + 1 }, (_, step) => formatShare(10 ** (step - STRESS_DECADES))),
};

function StressLegend(): ReactNode {
  const survey = useSurvey((state) => state.survey);
  const reading = useStressReading((state) => state.reading);
  const peak = survey?.stress?.shares.reduce((most, share) => Math.max(most, share), 0);
  const verdict = survey?.failing.length ? `${counted(survey.failing.length, 'bond')} will crack.` : 'It holds.';
  return (
    <Legend
      title="Stress, as a share of the limit"
      ramp={RAMP}
      swatches={[{ color: OVERLOADED_COLOR, label: 'Over the limit' }]}
    >
      <output>{peak === undefined ? 'Solving…' : `Peak ${formatShare(peak)}. ${verdict}`}</output>
      <span className="muted">{reading ?? 'Point at a part to read it.'}</span>
    </Legend>
  );
}

function UnsupportedLegend(): ReactNode {
  const count = useSurvey(({ survey }) => survey?.unsupported.length);
  return (
    <Legend title="Unsupported parts" swatches={[{ color: UNSUPPORTED_COLOR, label: 'No path to the ground' }]}>
      <output>{count === undefined ? 'Solving…' : count ? counted(count, 'part') : 'Everything is supported.'}</output>
    </Legend>
  );
}

function PiecesLegend({ exploded }: { exploded: number }): ReactNode {
  const parts = useBake(({ scene }) => scene?.partCount ?? 0);
  return (
    <Legend title="Pieces">
      <span className="muted">
        {counted(parts, 'part')}
        {exploded ? `, drawn ${Math.round(100 * exploded)} % apart` : ', each in its own colour'}
      </span>
    </Legend>
  );
}

export function Legends(): ReactNode {
  const { bonds, unsupported, stress, pieceColors, explode } = useOverlays();
  const exploded = useMode(({ mode }) => mode === 'edit') ? explode : 0;
  return (
    <div className="viewport-legends">
      {stress && <StressLegend />}
      {unsupported && <UnsupportedLegend />}
      {fromFacets(({ overlays }) => overlays).map((Overlay, index) => (
        <Overlay key={index} />
      ))}
      {bonds && <Legend title="Bond graph" swatches={BOND_SWATCHES} />}
      {(pieceColors || exploded > 0) && <PiecesLegend exploded={exploded} />}
    </div>
  );
}
