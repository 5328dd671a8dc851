import { useEffect, useMemo, type ReactNode } from 'react';
import {
  DEPTH_SCALE,
  HEAT_STOPS,
  SKELETON_COLORS,
  SkeletonOverlay,
  type SkeletonLayer,
} from '../../../core/authoring.ts';
import { useTool } from '../../state/tool.ts';
import { Legend } from '../../ui/legend.tsx';
import { useViewport } from '../../viewport/handle.ts';
import { useSkeletonLayers } from './metal-settings.ts';

const SWATCHES: Record<SkeletonLayer, { color: string; label: string }[]> = {
  depth: [],
  skeleton: [
    { color: SKELETON_COLORS.skeleton, label: 'Skeleton' },
    { color: SKELETON_COLORS.pin, label: 'Pinned: never moves' },
  ],
  bindings: [
    { color: SKELETON_COLORS.binding, label: 'Vertex to its place on the skeleton' },
    { color: SKELETON_COLORS.unbound, label: 'Unbound: stays still' },
  ],
};

const RAMP = { colors: HEAT_STOPS, labels: [0, 0.5, 1].map((share) => `${1000 * DEPTH_SCALE * share} mm`) };

/** Pins cannot be painted blind, so their tool shows the skeleton too. */
function useShownLayers(): readonly SkeletonLayer[] {
  const layers = useSkeletonLayers();
  const painting = useTool(({ tool }) => tool === 'paint-pins');
  return useMemo(() => {
    const wanted = { ...layers, skeleton: layers.skeleton || painting };
    return (Object.keys(wanted) as SkeletonLayer[]).filter((layer) => wanted[layer]);
  }, [layers, painting]);
}

/** Puts the overlay in the viewport for as long as any of it is shown, and gives its legends. */
export function SkeletonLayers(): ReactNode {
  const shown = useShownLayers();
  const viewport = useViewport((state) => state.viewport);
  useEffect(() => {
    if (!viewport || shown.length === 0) return undefined;
    const overlay = new SkeletonOverlay(viewport.view, shown);
    viewport.scene.add(overlay);
    viewport.invalidate();
    return () => {
      overlay.dispose();
      viewport.invalidate();
    };
  }, [viewport, shown]);
  const swatches = shown.flatMap((layer) => SWATCHES[layer]);
  return (
    <>
      {swatches.length > 0 && <Legend title="Deformables" swatches={swatches} />}
      {shown.includes('depth') && <Legend title="Dent depth" ramp={RAMP} />}
    </>
  );
}
