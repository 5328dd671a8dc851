import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  addCorner,
  addFitting,
  addObjects,
  addRoom,
  addStairs,
  addStorey,
  applyAffine,
  climbAt,
  deleteObjects,
  duplicateObjects,
  emptyLevel,
  findObject,
  followStairs,
  InputError,
  invertAffine,
  keepFittings,
  moveCorner,
  moveObjects,
  pushSide,
  putRoof,
  removeCorner,
  resolveLevel,
  roomOf,
  rotateObjects,
  seatOf,
  setFields,
  USUAL_ROOM,
  WINDOW,
  worldAffine,
} from '../../../../core/authoring.ts';

const corners = (outline) => outline.map(([x, z]) => [x, 0, z]);
const room = (outline, style = {}) => addRoom(emptyLevel(), corners(outline), { ...USUAL_ROOM, ...style }).level;
// prettier-ignore
const [BOX, ELL] = [[[-4, 3], [4, 3], [4, -3], [-4, -3]], [[0, 0], [10, 0], [10, 6], [4, 6], [4, 11], [0, 11]]];
const house = () => putRoof(addStorey(room(BOX), 'room-1').level, 'room-1', 'hip').level;
const named = (level, stem) => level.objects.filter(({ id }) => id.startsWith(stem));
const near = (values) => values.map((value) => expect.closeTo(value, 4));

function isInside(outline, x, z) {
  let inside = false;
  outline.forEach(([ax, az], index) => {
    const [bx, bz] = outline.at(index - 1);
    if (az > z !== bz > z && x < ax + ((z - az) * (bx - ax)) / (bz - az)) inside = !inside;
  });
  return inside;
}

/** Which of the blocks hold a point of the world, read from the file's fields alone. */
function holders(level, blocks) {
  const inverses = blocks.map(({ id }) => invertAffine(worldAffine(level, id)));
  return (point) =>
    blocks.filter(({ size, outline, holes = [], openings = [] }, index) => {
      const [x, y, z] = applyAffine(inverses[index], point);
      const isCut = (cut) =>
        cut.through === 'y' && 2 * Math.abs(x - cut.x) < cut.width && 2 * Math.abs(z - cut.z) < cut.depth;
      const isOver = outline ? isInside(outline, x, z) : 2 * Math.abs(x) < size[0] && 2 * Math.abs(z) < size[2];
      return y > 0 && y < size[1] && isOver && !openings.some(isCut) && !holes.some((hole) => isInside(hole, x, z));
    });
}

function distanceFrom(outline, x, z) {
  const gaps = outline.map(([ax, az], index) => {
    const [dx, dz] = [outline.at(index - 1)[0] - ax, outline.at(index - 1)[1] - az];
    const share = Math.min(Math.max(((x - ax) * dx + (z - az) * dz) / (dx * dx + dz * dz), 0), 1);
    return Math.hypot(x - ax - share * dx, z - az - share * dz);
  });
  return Math.min(...gaps);
}

/** Round every corner: one wall wherever the outline is near inside, never two, and none outside. The floor fills the outline. */
function expectCleanCorners(level, storey = 0) {
  const { plan, world } = roomOf(level, 'room-1');
  const outline = plan.map((corner) => applyAffine(world, corner)).map(([x, , z]) => [x, z]);
  const [wallsAt, floorsAt] = ['wall', 'floor'].map((stem) => holders(level, named(level, stem)));
  const faults = [];
  for (const [cornerX, cornerZ] of outline) {
    for (let sample = 1; sample <= 60; sample++) {
      const [x, z] = [
        cornerX + 0.011 * sample * Math.cos(2.4 * sample),
        cornerZ + 0.011 * sample * Math.sin(2.4 * sample),
      ];
      const [inside, gap] = [isInside(outline, x, z), distanceFrom(outline, x, z)];
      const [walls, floors] = [wallsAt([x, 3 * storey + 1, z]).length, floorsAt([x, 3 * storey + 0.1, z]).length];
      const isSound = floors === +inside && walls <= +inside && (walls === 1 || !inside || gap > 0.299);
      if (!isSound && gap > 1e-4) faults.push([x, z]);
    }
  }
  expect(faults).toEqual([]);
  expect(resolveLevel(level).problems).toEqual([]);
}

const star = fc
  .tuple(
    fc.array(fc.integer({ min: 40, max: 90 }), { minLength: 4, maxLength: 9 }),
    fc.integer({ min: 0, max: 359 }),
    fc.boolean(),
  )
  .map(([radii, start, clockwise]) =>
    radii.map((radius, index) => {
      const angle = start + ((clockwise ? 2 : -2) * Math.PI * index) / radii.length;
      return [(radius * Math.cos(angle)) / 10, (radius * Math.sin(angle)) / 10];
    }),
  );

describe('drawing', () => {
  test('a square-cornered room is all boxes, whose volume is that of the band inside its outline', () => {
    const walls = named(room(ELL), 'wall');
    expect(walls.map(({ shape }) => shape)).toEqual(Array(6).fill(undefined));
    const area = walls.reduce((sum, { size }) => sum + size[0] * size[2], 0);
    expect(area).toBeCloseTo(42 * 0.3 - 4 * 0.3 * 0.3, 6);
    expectCleanCorners(room(ELL));
  });

  test('walls meet with no overlap and no gap, at any angles', () => {
    fc.assert(
      fc.property(star, (outline) => {
        const level = room(outline);
        expect(named(level, 'wall')).toHaveLength(outline.length);
        expectCleanCorners(level);
      }),
      { seed: 16, numRuns: 30 },
    );
  });

  // prettier-ignore
  test.each([
    [[[0, 0], [4, 4], [4, 0], [0, 4]], 'crosses itself at x 2, z 2'],
    [[[0, 0], [2, 0], [5, 0]], 'no area: its corners lie on one line from x 0, z 0'],
    [[[0, 0], [4, 0], [4, 0], [0, 4]], 'Two corners are both at x 4, z 0'],
    [[[0, 0], [20, 0], [0, 1]], 'corner at x 20, z 0 is sharper than 10°'],
    [[[0, 0], [4, 0], [4, 0.5], [0, 0.5]], 'z 0.25 is too short'],
    [[[0, 0], [4, 2.8], [8, 0], [8, 6], [4, 3.2], [0, 6]], /Two walls run into each other at x [34]/],
    [[[0, 0], [400, 0], [400, 400]], 'over 150 m long'],
    [Array.from({ length: 65 }, (_, i) => [20 * Math.cos(i / 11), 20 * Math.sin(i / 11)]), 'at most 64 corners'],
  ])('a bad outline is refused, with its place: %#', (outline, message) => {
    expect(() => room(outline)).toThrow(InputError);
    expect(() => room(outline)).toThrow(message);
  });
});

describe('reshaping', () => {
  const windowed = () => {
    const cut = setFields(house(), ['wall-1'], { openings: [{ x: 2, y: 1, width: 1, height: 1 }] });
    return addObjects(cut, [{ id: 'pane', kind: 'block', parent: 'wall-1', position: [2, 1, 0], size: [1, 1, 0.01] }])
      .level;
  };
  const expectPaneAt = (level, place) => {
    const pane = findObject(level, 'pane-1');
    expect(worldAffine(level, 'pane-1').offset).toEqual(near(place));
    expect(findObject(level, pane.parent).openings).toEqual([{ x: pane.position[0], y: 1, width: 1, height: 1 }]);
  };

  test('storeys and roof follow a corner, and what is in the walls stays where it was', () => {
    const level = moveCorner(windowed(), 'room-1', 1, [7, 0, 4]);
    for (const storey of [0, 1]) expectCleanCorners(level, storey);
    expectPaneAt(level, [2, 1.2, 3.85]);
    const { position, size } = findObject(level, 'roof-1');
    expect([...position, size[0], size[2]]).toEqual(near([1.5, 6, 0.5, 11.7, 7.7]));
    const back = moveCorner(level, 'room-1', 1, [4, 0, 3]);
    expect(setFields(back, ['floor-2'], { material: 'concrete' })).toEqual(windowed());
  });

  test('a wall that shrinks pushes its window along, and refuses to become too short for it', () => {
    expectPaneAt(pushSide(windowed(), 'room-1', 1, -3), [0.1, 1.2, 2.85]);
    expect(() => pushSide(windowed(), 'room-1', 1, -6.6)).toThrow('x -3.3, z 3 would be too short for its windows');
    expect(() => pushSide(house(), 'room-1', 1, -12)).toThrow('inside out');
  });

  test('half a wall pushed out makes an L, with a roof for each wing, and takes its window along', () => {
    const split = addCorner(windowed(), 'room-1', 0, [0, 0, 3]);
    const level = pushSide(split, 'room-1', 1, 4);
    expectCleanCorners(level, 1);
    expectPaneAt(level, [2, 1.2, 6.85]);
    expect(['wall', 'roof', 'ceiling'].map((stem) => named(level, stem).length)).toEqual([12, 2, 2]);
    expect(removeCorner(split, 'room-1', 1)).toEqual(windowed());
  });

  test('a window goes in a mitred wall, and is whole after its corner is dragged', () => {
    const askew = moveCorner(house(), 'room-1', 1, [5, 0, 5], true);
    const before = addFitting(askew, 'wall-1', WINDOW, { x: 99 }).level;
    const after = moveCorner(before, 'room-1', 1, [3, 0, 4], true);
    expect(seatOf(after, 'window-1')).toMatchObject({ index: 0, wall: { shape: 'prism' } });
    expect(keepFittings(before, after)).toEqual(after);
  });

  test('a room that was copied and turned is still a room, and a deleted wall stays away', () => {
    const { level, ids } = duplicateObjects(deleteObjects(house(), ['wall-2']), ['room-1']);
    const turned = rotateObjects(level, ids, [20, 0, 0], [0, 1, 0], 37);
    const { storeys, floors } = roomOf(moveCorner(turned, ids[0], 1, [5, 0, 4], true), ids[0]);
    expect([floors.length, ...storeys.map(({ walls }) => walls.filter(Boolean).length)]).toEqual([2, 3, 4]);
  });

  test('any series of changes is refused, or leaves every storey whole', () => {
    const metres = fc.integer({ min: -30, max: 30 }).map((tenths) => tenths / 10);
    const change = fc.tuple(fc.nat(4), fc.nat(20), metres, metres);
    const run = (changes) => {
      let level = windowed();
      for (const [kind, pick, x, z] of changes) {
        const { plan } = roomOf(level, 'room-1');
        const index = pick % plan.length;
        const [from, to] = [plan[index], plan[(index + 1) % plan.length]];
        try {
          if (kind < 2) level = moveCorner(level, 'room-1', index, [from[0] + x, 0, from[2] + z], kind === 1);
          else if (kind === 2) level = pushSide(level, 'room-1', index, x);
          else if (kind === 3) level = removeCorner(level, 'room-1', index);
          else level = addCorner(level, 'room-1', index, [(from[0] + to[0]) / 2, 0, (from[2] + to[2]) / 2]);
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
        }
      }
      expectCleanCorners(level, 1);
      const { plan, storeys, floors } = roomOf(level, 'room-1');
      expect([floors.length, storeys.flatMap(({ walls }) => walls).filter(Boolean).length]).toEqual([
        2,
        2 * plan.length,
      ]);
      expectPaneAt(level, worldAffine(level, 'pane-1').offset);
    };
    fc.assert(fc.property(fc.array(change, { minLength: 3, maxLength: 8 }), run), { seed: 16, numRuns: 40 });
  });
});

describe('building up', () => {
  test.each(['gable', 'flat'])('a new storey goes under a %s roof', (style) => {
    const level = addStorey(putRoof(room(BOX), 'room-1', style).level, 'room-1').level;
    const { floors, roofs } = roomOf(level, 'room-1');
    expect([...floors, ...roofs].map(({ place }) => place.offset[1]).sort()).toEqual(near([0, 3, 6]));
  });

  test('a concrete floor is reinforced once it spans too far to carry itself', () => {
    const materials = (level) => named(level, 'floor').map(({ material }) => material);
    expect(materials(house())).toEqual(['concrete', 'concrete']);
    // Held on four sides, 12 by 8 m of it would bend to 4.7 MPa, and it takes 3.
    const wide = [
      moveCorner(house(), 'room-1', 1, [8, 0, 5]),
      addStorey(moveCorner(room(BOX), 'room-1', 1, [8, 0, 5]), 'room-1').level,
    ];
    for (const level of wide) expect(materials(level)).toEqual(['concrete', 'reinforced-concrete']);
  });

  test('a ridge runs the long way, and another style takes the place of the first', () => {
    const level = putRoof(pushSide(house(), 'room-1', 0, 6), 'room-1', 'gable', 45).level;
    expect(named(level, 'roof')).toMatchObject([
      { style: 'gable', rotation: [0, 90, 0], size: near([12.7, 4.65, 8.7]) },
    ]);
  });
});

describe('stairs', () => {
  const withStairs = (level, point = [-2, 0.2, 0]) =>
    addStairs(level, climbAt(level, point), { foot: point, heading: [1, 0, 0], run: 4.25, width: 1 }, 'wood').level;
  const edited = (level, change) => followStairs(level, change(level));

  /** 2 m are clear over the middle of each step, and there is floor beside the stairs and past their top. */
  function expectWell(level) {
    const floorsAt = holders(level, named(level, 'floor'));
    const over = (x, z) => floorsAt(applyAffine(worldAffine(level, 'stairs-1'), [x, 2.9, z])).length;
    for (let step = Math.ceil((17 * 0.8) / 3); step <= 17; step++) expect(over(-2.25 + 0.25 * step, 0)).toBe(0);
    expect([over(2.15, 0), over(1, 0.55), over(1, -0.55), over(-2.2, 0)]).toEqual([1, 1, 1, 1]);
    const { openings = [], holes = [] } = findObject(level, 'floor-2');
    expect(openings.length + holes.length).toBe(1);
  }

  test('they join the same two floors from either, and cut a well with headroom', () => {
    const level = withStairs(house());
    expect(findObject(level, 'stairs-1')).toMatchObject({ position: [0.125, 0.2, 0], size: [4.25, 3, 1], steps: 17 });
    expectWell(level);
    expect(withStairs(house(), [-2, 3.2, 0])).toEqual(level);
  });

  test('the well follows when they move or turn, outlasts a reshaping, and closes when they go', () => {
    let level = withStairs(house());
    for (const change of [
      (each) => moveObjects(each, ['stairs-1'], [0.5, 0, 1]),
      (each) => rotateObjects(each, ['stairs-1'], [0, 0, 0], [0, 1, 0], 30),
      (each) => pushSide(each, 'room-1', 1, 2),
      (each) => moveObjects(each, ['room-1'], [5, 0, 5]),
      (each) => rotateObjects(each, ['stairs-1'], [5, 0, 5], [0, 1, 0], -30),
      (each) => moveObjects(each, ['floor-2'], [0.2, 0, 0]),
    ])
      expectWell((level = edited(level, change)));
    const { openings, holes } = findObject(
      edited(level, (each) => deleteObjects(each, ['stairs-1'])),
      'floor-2',
    );
    expect([openings, holes]).toEqual([undefined, undefined]);
  });

  test('stairs that were there first get their well with the storey', () => {
    const level = withStairs(room(BOX));
    expect(findObject(level, 'stairs-1').size[1]).toBe(3);
    expectWell(edited(level, (each) => addStorey(each, 'room-1').level));
  });

  test('they are refused in the open, and through a wall', () => {
    expect(() => withStairs(house(), [9, 0, 0])).toThrow('no floor above or below x 9, z 0');
    expect(() => withStairs(house(), [0, 0.2, 0])).toThrow(/run into the wall at x [34]/);
  });
});
