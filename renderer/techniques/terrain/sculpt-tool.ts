import { Shovel } from 'lucide-react';
import {
  addScaled,
  distanceToTerrain,
  lockOf,
  ontoTerrain,
  previewTerrain,
  terrainOf,
  TerrainStroke,
  UP,
  type Brush,
  type Terrain,
  type Vec3,
} from '../../../core/authoring.ts';
import { useBake } from '../../state/bake.ts';
import { currentLevel, edit, explainLock, updateGesture, useDocument } from '../../state/document.ts';
import { notify } from '../../state/notices.ts';
import type { Pointer, Tool } from '../../tools/tool.ts';
import { COLORS } from '../../viewport/colors.ts';
import { useViewport } from '../../viewport/handle.ts';
import { solidsAlong } from '../../viewport/picking.ts';
import type { Ray } from '../../viewport/ray.ts';
import { currentShapes } from '../../viewport/shapes.ts';
import { circleOf, type Sketch } from '../../viewport/sketch.ts';
import { whenBaked } from '../../workers/bake-client.ts';
import { BrushOptions } from './brush-options.tsx';
import { brushTitle, useBrush } from './brush-settings.ts';

/** The stroke that the view shows in place of the bake. */
let shown: TerrainStroke | undefined;

function pointOn(terrain: Terrain, { origin, direction }: Ray): { point: Vec3; distance: number } | undefined {
  const distance = distanceToTerrain(terrain, origin, direction);
  return distance < Infinity ? { point: addScaled(origin, direction, distance), distance } : undefined;
}

/** The brush reaches the ground through whatever stands on it. */
function terrainUnder(ray: Ray): { terrain: Terrain; point: Vec3 } | undefined {
  const level = currentLevel();
  const hits = level.objects.flatMap(({ id, kind }) => {
    const terrain =
      kind === 'terrain' && !currentShapes().get(id)?.hidden && terrainOf(level, id, useBake.getState().scene);
    const hit = terrain && pointOn(terrain, ray);
    return hit ? { terrain, ...hit } : [];
  });
  return hits.sort((a, b) => a.distance - b.distance)[0];
}

function brushFor({ shift }: Pointer): Brush {
  const brush = useBrush.getState();
  const opposite = { raise: 'lower', lower: 'raise', smooth: 'smooth', flatten: 'smooth' } as const;
  return shift ? { ...brush, effect: opposite[brush.effect] } : brush;
}

function drawCursor(sketch: Sketch, terrain: Terrain, point: Vec3, { effect, radius }: Brush): void {
  const color = effect === 'lower' ? COLORS.fault : COLORS.hot;
  const ring = (share: number): Vec3[] => circleOf(point, UP, share * radius).map((each) => ontoTerrain(terrain, each));
  const center = ontoTerrain(terrain, point);
  sketch.path(ring(1), { color, width: 2, fill: 0.08 });
  sketch.path(ring(0.5), { color, dashed: true, opacity: 0.6 });
  sketch.dot(center, color, 2.5);
  sketch.label(center, `${center[1].toFixed(2)} m`);
}

/** Also after a bake has come in the middle of the stroke, and replaced what the view had. */
function show(stroke: TerrainStroke | undefined): void {
  shown = stroke;
  const { viewport } = useViewport.getState();
  if (!viewport) return;
  previewTerrain(viewport.view, stroke?.terrain.id, stroke?.terrain, stroke?.takeChangedRows());
  viewport.invalidate();
}

/** A stroke that was kept stays in view until its bake comes, and one that was cancelled goes at once. */
function showDuringGesture(stroke: TerrainStroke): void {
  const before = currentLevel();
  const stop = useDocument.subscribe(({ gesture, level }) => {
    if (gesture) return;
    stop();
    if (level === before) show(undefined);
    else void whenBaked().then(() => shown === stroke && show(undefined));
  });
}

function whyNoTerrain(ray: Ray): string {
  if (solidsAlong(ray).some(({ shape }) => shape.kind === 'terrain' && shape.id !== shape.owner))
    return 'This terrain is in a prefab. Open the prefab to shape it';
  const hasOne = currentLevel().objects.some(({ kind }) => kind === 'terrain');
  return hasOne ? 'Point at a terrain' : 'Place a terrain from the library first';
}

export const sculptTool: Tool = {
  id: 'sculpt',
  title: 'Shape terrain',
  icon: Shovel,
  shortcut: 'Shift+T',
  section: 'terrain',
  hints: [
    ['Drag', 'shape the ground'],
    ['Shift', 'the opposite, or smooth'],
    ['Escape', 'cancel'],
  ],
  Options: BrushOptions,
  press(start) {
    const under = terrainUnder(start.ray);
    if (!under) return undefined;
    const [level, brush, { terrain }] = [currentLevel(), brushFor(start), under];
    const lock = lockOf(level, terrain.id);
    if (lock) return void explainLock(lock);
    const stroke = new TerrainStroke(level, terrain, brush, under.point);
    const label = brushTitle(brush.effect);
    const change = () => {
      const result = stroke.finish();
      if (result === level && brush.effect === 'lower')
        notify('info', "The terrain is down to the ground plane. Turn that off in the level's settings to dig deeper.");
      return result;
    };
    let { point } = under;
    return {
      label,
      click: () => edit(label, change),
      move({ ray }) {
        if (shown !== stroke) showDuringGesture(stroke);
        // Aimed at the ground as it was, or the brush would creep up its own mound towards the eye.
        point = pointOn(terrain, ray)?.point ?? point;
        stroke.moveTo(point);
        show(stroke);
      },
      finish: () => updateGesture(change),
      draw(sketch) {
        show(stroke);
        drawCursor(sketch, stroke.terrain, point, brush);
      },
    };
  },
  draw(sketch, pointer) {
    const under = pointer && terrainUnder(pointer.ray);
    if (under) drawCursor(sketch, under.terrain, under.point, brushFor(pointer));
    else if (pointer) sketch.label(pointer, whyNoTerrain(pointer.ray));
  },
};
