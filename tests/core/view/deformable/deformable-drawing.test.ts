import { expect, test } from 'vitest';
import { createWorld, DestructionView } from '../../../../core/index.ts';
import { SkeletonOverlay } from '../../../../core/view/techniques/deformable/skeleton-overlay.ts';
import { bake, drawCalls } from '../drawn.ts';

const BARRELS = [0, 1, 2].map((x) => ({ id: `b${x}`, kind: 'barrel', fixed: true, position: [x, 0, 0] }));
const SHOT = { from: [0, 0.45, 5], toward: [0, 0.45, 0] } as const;

const versionsOf = (view) =>
  drawCalls(view).flatMap(({ geometry }) => Object.values(geometry.attributes).map((each: any) => each.version));

test('a dent is drawn on its own object, is uploaded only while it moves, and goes with repair', async () => {
  const scene = await bake(BARRELS);
  const [world, view] = [await createWorld(scene), new DestructionView(scene)];
  view.show(world.advance(0));
  const calls = drawCalls(view).length;

  world.shoot(SHOT);
  view.show(world.advance(0.5));
  expect(drawCalls(view).filter(({ geometry }) => geometry.attributes.scuff)).toMatchObject([
    { geometry: { instanceCount: 1 } },
  ]);
  const frozen = versionsOf(view);
  view.show(world.advance(0.5));
  expect(versionsOf(view)).toEqual(frozen);

  world.repair('b0');
  view.show(world.advance(5));
  expect(drawCalls(view)).toHaveLength(calls);
});

test('the overlay follows the highlighted object and its dent', async () => {
  const scene = await bake(BARRELS);
  const [world, view] = [await createWorld(scene), new DestructionView(scene)];
  const overlay = new SkeletonOverlay(view, ['skeleton', 'bindings', 'depth']);
  const edges = () => {
    overlay.updateMatrixWorld();
    return overlay.children.map((group: any) => group.children[0].geometry.attributes.position.array);
  };
  expect(edges()).toHaveLength(3);
  view.setHighlighted(['b0']);
  const [rest, ...others] = edges();
  expect(others).toEqual([]);

  world.shoot(SHOT);
  const frame = world.advance(0.5);
  view.show(frame);
  expect(edges()[0]).toEqual(rest.map((value, i) => value + frame.records[0].entry![i]));
});
