import { CylinderGeometry, IcosahedronGeometry } from 'three';
import { Kit } from './kit.ts';

type Bough = readonly [x: number, y: number, z: number, radius: number, color: string];

function tree(boughs: readonly Bough[], stretch: number): Kit {
  const kit = new Kit();
  kit.add('trunk', '#4d3b2a', new CylinderGeometry(0.18, 0.32, 3.4, 7).translate(0, 1.7, 0));
  for (const [x, y, z, radius, color] of boughs)
    kit.add('leaves', color, new IcosahedronGeometry(radius, 1).scale(1, stretch, 1).translate(x, y, z));
  return kit;
}

export function oak(): Kit {
  const boughs: Bough[] = [
    [0, 5.4, 0, 2.1, '#55752f'],
    [1.6, 4, 0.5, 1.6, '#4a6a2b'],
    [-1.4, 4.2, 0.9, 1.5, '#5f7d34'],
    [-0.3, 4, -1.6, 1.6, '#45632a'],
  ];
  return tree(boughs, 0.85);
}

export function poplar(): Kit {
  const boughs: Bough[] = [
    [0, 4.6, 0, 1.3, '#3f5e2e'],
    [0.1, 7.2, 0, 0.95, '#496a33'],
  ];
  return tree(boughs, 2.4);
}
