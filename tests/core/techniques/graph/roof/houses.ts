export const WALL_HEIGHT = 2.6;

/** A roof on walls whose outer faces lie `eaves` in from its edge. The long walls are `front`, at +z, and `back`. */
export function house(roof = {}, { eaves = 0.3, ends = true, thickness = 0.22, wall = {} } = {}) {
  const [length, , span] = roof.size ?? [8, 2.5, 6];
  const [x, z] = [length / 2 - eaves, span / 2 - eaves];
  const block = (id, position, size) => ({ id, kind: 'block', material: 'brick', pieces: 24, position, size, ...wall });
  const long = (id, way) => block(id, [0, 0, way * (z - thickness / 2)], [2 * x, WALL_HEIGHT, thickness]);
  const end = (id, way) => block(id, [way * (x - thickness / 2), 0, 0], [thickness, WALL_HEIGHT, 2 * (z - thickness)]);
  return [
    { id: 'roof', kind: 'roof', position: [0, WALL_HEIGHT, 0], ...roof },
    long('front', 1),
    long('back', -1),
    ...(ends ? [end('left', -1), end('right', 1)] : []),
  ];
}
