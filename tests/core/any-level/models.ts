import { BoxGeometry, ConeGeometry, CylinderGeometry, IcosahedronGeometry, PlaneGeometry, TorusGeometry } from 'three';

/** Each geometry is an object of the file. */
export function objOf(...geometries) {
  let first = 1;
  const lines = geometries.flatMap((geometry, index) => {
    const { array, count } = (geometry.index ? geometry.toNonIndexed() : geometry).attributes.position;
    const start = first;
    first += count;
    return [
      `o mesh${index}`,
      ...Array.from({ length: count }, (_, i) => `v ${array.slice(3 * i, 3 * i + 3).join(' ')}`),
      ...Array.from(
        { length: count / 3 },
        (_, i) => `f ${[0, 1, 2].map((corner) => start + 3 * i + corner).join(' ')}`,
      ),
    ];
  });
  return lines.join('\n');
}

const box = (x, y, z) => new BoxGeometry(x, y, z).translate(0, y / 2, 0);

/** Closed, open, overlapping, scattered, flat and inside-out shapes, a metre or two across. */
export const MODELS = {
  'cube.obj': objOf(box(1, 1, 1)),
  'ball.obj': objOf(new IcosahedronGeometry(0.7, 1)),
  'ring.obj': objOf(new TorusGeometry(0.7, 0.25, 5, 8)),
  'pipe.obj': objOf(new CylinderGeometry(0.4, 0.4, 1.5, 7, 1, true)),
  'hut.obj': objOf(box(2, 1, 1.5), new ConeGeometry(1.5, 0.8, 4).translate(0, 1.3, 0), box(0.2, 2, 0.2)),
  'apart.obj': objOf(box(0.5, 0.5, 0.5), box(0.4, 0.3, 0.4).translate(1, 0.8, 0)),
  'pane.obj': objOf(new PlaneGeometry(2, 1.5)),
  'floor.obj': objOf(new PlaneGeometry(3, 3, 2, 2).rotateX(-Math.PI / 2)),
  'needle.obj': objOf(box(0.002, 2, 0.002)),
  'inverted.obj': objOf(box(1, 1, 1).scale(-1, 1, 1)),
};
