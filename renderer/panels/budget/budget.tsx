import { Gauge } from 'lucide-react';
import { useEffect, useMemo, useState, type ReactNode } from 'react';
import { BUDGETS, ownerOf } from '../../../core/authoring.ts';
import { useBake } from '../../state/bake.ts';
import { currentLevel } from '../../state/document.ts';
import { objectName } from '../../state/object-name.ts';
import { select } from '../../state/selection.ts';
import { EmptyState } from '../../ui/empty-state.tsx';
import { counted, formatCount } from '../../ui/number-text.ts';
import { useViewport } from '../../viewport/handle.ts';
import './budget.css';
import { measureCosts, type AssetCost } from './costs.ts';

const COSTLIEST = 20;
const POLL_MS = 500;

function Figure({
  title,
  value,
  note,
  share,
}: {
  title: string;
  value: string;
  note?: string;
  share?: number;
}): ReactNode {
  return (
    <div role="group" aria-label={title}>
      <div className="muted">{title}</div>
      <div className={share && share > 1 ? 'budget-value warning' : 'budget-value'}>{value}</div>
      {share !== undefined && <progress aria-label={`${title}, as a share of the budget`} value={share} />}
      <div className="faint">{note}</div>
    </div>
  );
}

function DrawCalls(): ReactNode {
  const [calls, setCalls] = useState(0);
  useEffect(() => {
    const read = (): void => setCalls(useViewport.getState().viewport?.renderer.info.render.calls ?? 0);
    const timer = setInterval(read, POLL_MS);
    read();
    return () => clearInterval(timer);
  }, []);
  return <Figure title="Draw calls" value={formatCount(calls)} note="this view" />;
}

function Costly({ cost }: { cost: AssetCost }): ReactNode {
  const owners = cost.ids.flatMap((id) => ownerOf(currentLevel(), id) ?? []);
  return (
    <button type="button" className="list-row" title="Select" onClick={() => select(owners.map(({ id }) => id))}>
      <span className="grow clipped">
        {owners[0] ? objectName(owners[0]) : cost.ids[0]}{' '}
        {cost.ids.length > 1 && <span className="faint">× {formatCount(cost.ids.length)}</span>}
      </span>
      <span className="muted">
        {cost.parts > 0 ? counted(cost.parts, 'part') : counted(cost.triangles, 'triangle')}
      </span>
    </button>
  );
}

export function Budget(): ReactNode {
  const scene = useBake((state) => state.scene);
  const costs = useMemo(() => scene && measureCosts(scene), [scene]);
  if (!costs?.byAsset.length)
    return (
      <EmptyState icon={Gauge} title="Nothing to count yet">
        Place an object to see what it costs.
      </EmptyState>
    );
  const { total, byAsset } = costs;
  const against = (name: 'parts' | 'triangles') => ({
    value: formatCount(total[name]),
    share: total[name] / BUDGETS[name],
    note: `of ${formatCount(BUDGETS[name])}`,
  });
  return (
    <div className="budget">
      <div className="budget-figures">
        <Figure title="Parts" {...against('parts')} />
        <Figure title="Triangles" {...against('triangles')} />
        <Figure title="Bonds" value={formatCount(total.bonds)} />
        <DrawCalls />
        <Figure title="Atlas memory" value={`${(total.atlasBytes / 1e6).toFixed(1)} MB`} />
      </div>
      <div className="panel-body padded" role="group" aria-label="Costliest objects">
        {byAsset.slice(0, COSTLIEST).map((cost) => (
          <Costly key={cost.ids[0]} cost={cost} />
        ))}
      </div>
    </div>
  );
}
