import { BoxGeometry } from 'three';
import { describe, expect, test } from 'vitest';
import { objOf } from '../any-level/models.ts';
import { filesOf } from '../level/levels.ts';
import { breaksOf, collapsesOf, worldOf } from '../runtime/worlds.ts';

const files = filesOf({ 'box.obj': objOf(new BoxGeometry(1, 1, 1)) });

/** Each is a metre tall. */
const OBJECTS = {
  layered: { kind: 'pillar', size: [1, 1, 1], tileSize: 0.25, cellSize: 0.3, layerHeight: 0.25 },
  graph: { kind: 'block', pieces: 20 },
  'alpha-clip': { kind: 'model', source: 'box.obj', technique: 'alpha-clip', pieces: 20, atlasSize: 64 },
  deformable: { kind: 'barrel', size: [0.9, 1, 0.9], mass: 200, fixed: true },
};
const NAMES = Object.keys(OBJECTS);
const PAIRS = NAMES.flatMap((upper) => NAMES.map((lower) => [upper, lower]));

const place = (id, technique, y, fields = {}) => ({ ...OBJECTS[technique], id, position: [0, y, 0], ...fields });

describe.each(['remove', 'demolish'])('after a %s of an alpha-clip model, its surface in no blob', (type) => {
  const objects = [
    place('lower', 'alpha-clip', 0, { pieces: 0 }),
    { id: 'corner', kind: 'blob', parent: 'lower', position: [0.5, 0, 0.5], size: [0.4, 0.4, 0.4] },
    place('upper', 'graph', 1),
    place('beside', 'graph', 0, { position: [-1, 0, 0] }),
  ];

  test('stops no shot and holds nothing up, until it is repaired', async () => {
    const world = await worldOf(objects, { files });
    const standing = () => (world.step(), ['upper', 'beside'].map((id) => world.report(id).standing));
    world.act({ type, object: 'lower' } as any);
    expect(standing()).toEqual([0, 20]);
    expect(world.raycast([0, 0.5, 5], [0, 0.5, 0])).toBeUndefined();
    world.repair('upper');
    expect(standing()).toEqual([0, 20]);
    world.repair('lower');
    world.repair('upper');
    expect(standing()).toEqual([20, 20]);
  });
});

describe.each(PAIRS)('%s over %s', (upper, lower) => {
  test('stands on it, and comes down when it is removed', async () => {
    const world = await worldOf([place('lower', lower, 0), place('upper', upper, 1)], { files });
    expect(world.advance(1).events).toEqual([]);
    const { parts, standing } = world.report('upper');
    expect(standing).toBe(parts);

    world.remove('lower');
    const { events } = world.advance(2);
    const after = world.report('upper');
    expect(after.standing).toBe(0);
    // Alpha-clip chunks never form islands: each breaks off as it loses its support.
    const landed = { cause: 'unsupported', lowest: expect.closeTo(0, 1), height: expect.closeTo(0.5, 1) };
    const outcome = upper === 'alpha-clip' ? { breaks: parts, height: undefined } : landed;
    expect({
      breaks: breaksOf(events).length,
      cause: collapsesOf(events)[0]?.cause,
      lowest: after.bounds?.min[1],
      height: after.center?.[1],
    }).toMatchObject(outcome);
  });

  test('damages it when dropped from 8 m', async () => {
    const ledge = { id: 'ledge', kind: 'block', pieces: 1, position: [0, 8, 0] };
    // An alpha-clip model falls in one piece only if it is unbreakable; its chunks are rubble, which harms nothing.
    const dropped = place('upper', upper, 9, { unbreakable: upper === 'alpha-clip' });
    const objects = [
      place('lower', lower, 0),
      ledge,
      { id: 'rock', kind: 'anchor', position: [0, 8, 0], size: [0.5, 0.5, 0.5] },
      dropped,
    ];
    const world = await worldOf(objects, { files });
    world.remove('ledge');
    const harm = () => {
      const { structure } = world;
      const hurt = structure.partsOf(0).filter((part) => structure.isBroken(part) || structure.damage[part] > 0);
      return lower === 'deformable' ? world.report('lower').dent : hurt.length;
    };
    // The fall takes √(2 × 8 / 9.81) = 1.28 s.
    world.advance(1.2);
    expect(harm()).toBe(0);
    world.advance(1);
    expect(harm()).toBeGreaterThan(lower === 'deformable' ? 0.005 : 0);
  });
});
