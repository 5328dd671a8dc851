import { BoxGeometry, Euler, Matrix4, Quaternion, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { playScript } from '../../../core/authoring.ts';
import { measureConvexes } from '../../../core/geometry/measure.ts';
import { applyPose } from '../../../core/geometry/pose.ts';
import { add, addScaled, cross, distance, scale, subtract, ZERO } from '../../../core/geometry/vector.ts';
import { centerOfBody, SPIN, vectorOf, VELOCITY } from '../../../core/physics/body.ts';
import { collapseBlow } from '../../../core/techniques/collapse-blow.ts';
import { MODELS, objOf } from '../any-level/models.ts';
import { filesOf } from '../level/levels.ts';
import { collapsesOf, cube, sceneOf, shotAt, worldOf } from './worlds.ts';

test.each([
  { kind: 'block', pieces: 12 },
  { kind: 'model', source: 'cube.obj', technique: 'graph', pieces: 12 },
  { kind: 'model', source: 'cube.obj', technique: 'alpha-clip', pieces: 12, atlasSize: 64 },
  { kind: 'pillar', size: [1, 1, 1], tileSize: 0.5, cellSize: 0.5, layerHeight: 0.5 },
])('the pieces of a scaled, turned and mirrored cube are in place: %j', async (fields) => {
  const placement = { position: [3, 4, 5], rotation: [20, 30, 40], scale: [-2, 3, 0.5] };
  const world = await worldOf([{ id: 'c', ...fields, ...placement }], { files: filesOf(MODELS) });
  const turn = new Quaternion().setFromEuler(new Euler(...(placement.rotation.map((d) => (d * Math.PI) / 180) as any)));
  const matrix = new Matrix4().compose(new Vector3(3, 4, 5), turn, new Vector3(-2, 3, 0.5));
  const { structure } = world;
  const mass = structure.partsOf(0).reduce((sum, part) => sum + structure.massOf(part), 0);
  expect(mass).toBeCloseTo(7200, 0);
  expect(distance(world.report('c').center, new Vector3(0, 0.5, 0).applyMatrix4(matrix).toArray())).toBeLessThan(0.02);
  for (const part of structure.partsOf(0)) {
    const { x, y, z } = new Vector3(...structure.centroidOf(part)).applyMatrix4(matrix.clone().invert());
    expect(Math.max(...[x, y - 0.5, z].map(Math.abs))).toBeLessThan(0.5);
  }
});

test('a falling ladder with both ends of every rung cut is seven islands, none moved by the cut', async () => {
  const rails = [-0.95, 0.95].map((x) => new BoxGeometry(0.1, 3, 0.1).translate(x, 1.5, 0));
  const rungs = [0.5, 1, 1.5, 2, 2.5].map((y) => new BoxGeometry(1.8, 0.06, 0.06).translate(0, y, 0));
  const ladder = { id: 'l', kind: 'model', source: 'l.obj', technique: 'graph', pieces: 120, position: [0, 20, 0] };
  const world = await worldOf([ladder], { files: filesOf({ 'l.obj': objOf(...rails, ...rungs) }) });
  world.advance(0.5);
  const { structure, simulation } = world;
  const crosses = (part) =>
    [-0.55, 0.55].some((x) => structure.boxOf(part).min[0] < x && structure.boxOf(part).max[0] > x);
  const kept = structure.partsOf(0).filter((part) => !crosses(part));
  const places = () => kept.map((part) => applyPose(simulation.queries.poseOf(part), [1, 1, 1]));
  const before = places();
  for (const part of structure.partsOf(0).filter(crosses))
    simulation.rules.shatter(part, collapseBlow(simulation.queries, part, 0));
  simulation.rules.support.settle();
  expect(world.stats.islands).toBe(7);
  places().forEach((place, index) => expect(distance(place, before[index])).toBeLessThan(1e-9));
});

test('the rubble of a spinning, moving island leaves at v + ω × r, with its mass and momentum', async () => {
  const world = await worldOf([
    { id: 'p', kind: 'pillar', size: [1, 1, 1], tileThickness: 0, cellSize: 1, layerHeight: 1, position: [0, 50, 0] },
  ]);
  world.shoot({ ...shotAt(0.4, 50.5), damage: 0, impulse: 5000 });
  world.advance(0.25);
  const { simulation } = world;
  const { body } = simulation.state.islands[0];
  const [center, velocity, spin] = [centerOfBody(body), vectorOf(body.state, VELOCITY), vectorOf(body.state, SPIN)];
  expect(Math.abs(spin[1])).toBeGreaterThan(4);
  simulation.rules.shatter(0, collapseBlow(simulation.queries, 0, 0));
  simulation.frames.follow();

  let [mass, momentum] = [0, ZERO];
  const middles = simulation.frames.rubble.pieces.state.moving.map((piece) => {
    const own = 2400 * measureConvexes([piece.shape]).volume;
    const leaving = vectorOf(piece.body.state, VELOCITY);
    [mass, momentum] = [mass + own, addScaled(momentum, leaving, own)];
    return distance(leaving, add(velocity, cross(spin, subtract(centerOfBody(piece.body), center))));
  });
  expect(Math.max(...middles)).toBeLessThan(1e-3);
  expect(mass).toBeCloseTo(2400, 3);
  expect(distance(scale(momentum, 1 / mass), velocity)).toBeLessThan(1e-3);
});

test('an overloaded beam fails at the same time at 60 and 120 Hz', async () => {
  // Seven free cubes put 70,632 × 7² Pa = 3.46 MPa of tension on the root, against 3 MPa.
  const beam = Array.from({ length: 8 }, (_, x) => cube(`c${x}`, [x, 3, 0]));
  const objects = [{ id: 'rock', kind: 'anchor', position: [0, 3, 0], size: [0.5, 0.5, 0.5] }, ...beam];
  const failure = async (tickRate) => {
    const { events } = await playScript(await sceneOf({ tickRate, objects }), { seconds: 1, actions: [] });
    return collapsesOf(events)[0].tick / tickRate;
  };
  expect(Math.abs((await failure(60)) - (await failure(120)))).toBeLessThanOrEqual(2 / 120);
});
