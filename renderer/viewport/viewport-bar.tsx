import { Ellipsis, Expand } from 'lucide-react';
import type { ReactNode } from 'react';
import { runAction } from '../actions/action.ts';
import { useMode } from '../state/mode.ts';
import { useOverlays, useSnapping } from '../state/preferences.ts';
import { useTool } from '../state/tool.ts';
import { findTool } from '../tools/list.ts';
import { ActionButton, Button } from '../ui/button.tsx';
import { FieldRow } from '../ui/field-row.tsx';
import { NumberField } from '../ui/number-field.tsx';
import { Popover } from '../ui/popover.tsx';
import { Slider } from '../ui/slider.tsx';
import { Tooltip } from '../ui/tooltip.tsx';
import { focusViewport } from './handle.ts';
import { OVERLAY_ACTIONS, SNAP_ACTIONS, SPACE_ACTION } from './view-actions.ts';

function GridStep(): ReactNode {
  const gridStep = useSnapping((state) => state.gridStep);
  return (
    <NumberField
      label="Grid step"
      unit="m"
      value={gridStep}
      min={0.001}
      max={100}
      step={0.05}
      onChange={(step) => useSnapping.setState({ gridStep: step })}
    />
  );
}

function AngleStep(): ReactNode {
  const angleStep = useSnapping((state) => state.angleStep);
  return (
    <NumberField
      label="Angle step"
      unit="°"
      value={angleStep}
      min={0.1}
      max={180}
      step={5}
      onChange={(step) => useSnapping.setState({ angleStep: step })}
    />
  );
}

function ExplodeSlider(): ReactNode {
  const explode = useOverlays((state) => state.explode);
  return (
    <Slider label="Exploded view" value={explode} onChange={(amount) => useOverlays.setState({ explode: amount })} />
  );
}

/** Holds what a narrow viewport has no room for. */
function More(): ReactNode {
  const label = 'Steps and exploded view';
  const trigger = (
    <Button variant="quiet" className="icon viewport-more" icon={Ellipsis} aria-label={label} title={label} />
  );
  return (
    <Popover label={label} trigger={trigger} focusAfter={focusViewport}>
      <FieldRow label="Grid step">
        <GridStep />
      </FieldRow>
      <FieldRow label="Angle step">
        <AngleStep />
      </FieldRow>
      <FieldRow label="Explode">
        <ExplodeSlider />
      </FieldRow>
    </Popover>
  );
}

function Snapping(): ReactNode {
  const space = useSnapping((state) => state.space);
  const [grid, angle, ...others] = SNAP_ACTIONS;
  return (
    <div className="floating viewport-group" role="group" aria-label="Snapping">
      <Tooltip text="Move and rotate along the world's axes, or the object's own" shortcut="X">
        <Button
          variant="quiet"
          className="viewport-space"
          icon={SPACE_ACTION.icon}
          onClick={() => runAction(SPACE_ACTION)}
        >
          {space === 'local' ? 'Local' : 'World'}
        </Button>
      </Tooltip>
      <ActionButton action={grid} />
      <GridStep />
      <ActionButton action={angle} />
      <AngleStep />
      {others.map((action) => (
        <ActionButton key={action.id} action={action} />
      ))}
      <More />
    </div>
  );
}

function Explode(): ReactNode {
  return (
    <Tooltip text="Exploded view" shortcut="Alt+5">
      <span className="row viewport-explode">
        <Expand />
        <ExplodeSlider />
      </span>
    </Tooltip>
  );
}

function ToolOptions(): ReactNode {
  const { title, Options } = findTool(useTool((state) => state.tool));
  if (!Options) return null;
  return (
    <div className="floating viewport-group viewport-options" role="group" aria-label={`${title} options`}>
      <strong>{title}</strong>
      <Options />
    </div>
  );
}

export function ViewportBar(): ReactNode {
  const editing = useMode(({ mode }) => mode === 'edit');
  return (
    <div className="viewport-bar">
      <div className="viewport-row">
        <div className="floating viewport-group" role="group" aria-label="Overlays">
          {OVERLAY_ACTIONS.map((action) => (
            <ActionButton key={action.id} action={action} />
          ))}
          {editing && <Explode />}
        </div>
        {editing && <Snapping />}
      </div>
      {editing && <ToolOptions />}
    </div>
  );
}
