import { CylinderGeometry } from 'three';
import { box, Kit, prism } from './kit.ts';

/** A saloon, along x. */
export function car(): Kit {
  const kit = new Kit();
  kit.add(
    'body',
    '#b4482f',
    prism(
      [
        [-1.95, 0.36],
        [1.95, 0.36],
        [1.95, 0.68],
        [1, 0.82],
        [-1.9, 0.82],
      ],
      1.5,
      0.08,
    ),
  );
  kit.add(
    'body',
    '#22303b',
    prism(
      [
        [-1.4, 0.86],
        [0.95, 0.86],
        [0.35, 1.32],
        [-0.95, 1.32],
      ],
      1.36,
      0.03,
    ),
  );
  kit.add(
    'body',
    '#b4482f',
    prism(
      [
        [-1, 1.33],
        [0.4, 1.33],
        [0.34, 1.36],
        [-0.94, 1.36],
      ],
      1.36,
      0.04,
    ),
  );
  for (const side of [-1, 1]) {
    kit.add('body', '#b4482f', box([0.1, 0.48, 0.04], [-0.3, 0.87, side * 0.71]));
    kit.add('body', '#9a9fa3', box([0.14, 0.14, 1.62], [side * 2.03, 0.32, 0]));
    kit.add('body', '#f3ecd0', box([0.06, 0.13, 0.3], [2.02, 0.54, side * 0.55]));
    for (const x of [-1.25, 1.25]) {
      const disc = (radius: number, width: number) =>
        new CylinderGeometry(radius, radius, width, 16).rotateX(Math.PI / 2).translate(x, 0.33, side * 0.75);
      kit.add('wheels', '#1c1c1e', disc(0.33, 0.22));
      kit.add('wheels', '#9a9fa3', disc(0.18, 0.25));
    }
  }
  return kit;
}
