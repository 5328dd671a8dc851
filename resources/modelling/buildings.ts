import { CylinderGeometry } from 'three';
import { box, eachSide, Kit, prism } from './kit.ts';

const STONE = '#a9a294';
const MORTAR = '#6f6a61';
const PLASTER = '#e9dfc8';
const TIMBER = '#4a3222';
const GLASS = '#26333f';

/** A storey of coursed stone. */
function stonework(kit: Kit, x: number, z: number, base: number, height: number): void {
  kit.add('stone', MORTAR, box([x, height, z], [0, base, 0]));
  const courses = Math.round(height / 0.42);
  const rise = height / courses;
  eachSide(x, z, (width, put, side) => {
    for (let course = 0; course < courses; course++) {
      const count = Math.round(width / 0.8) + ((course + side) % 2);
      const run = (width + 0.06) / count;
      for (let stone = 0; stone < count; stone++) {
        const at = [(stone + 0.5 - count / 2) * run, base + course * rise + 0.015, 0] as const;
        kit.add('stone', STONE, put(box([run - 0.03, rise - 0.03, 0.09], at)), 0.22);
      }
    }
  });
}

/** A storey of plaster in a timber frame, with a window in every other bay. */
function framing(kit: Kit, x: number, z: number, base: number, height: number, shutters: string): void {
  kit.add('walls', PLASTER, box([x, height, z], [0, base, 0]));
  eachSide(x, z, (width, put) => {
    const bays = 1 + 2 * Math.max(Math.round((width / 1.2 - 1) / 2), 1);
    const bay = width / bays;
    for (const y of [base, base + height - 0.16])
      kit.add('walls', TIMBER, put(box([width + 0.1, 0.16, 0.12], [0, y, 0])));
    for (let post = 0; post <= bays; post++)
      kit.add('walls', TIMBER, put(box([0.14, height - 0.02, 0.11], [post * bay - width / 2, base + 0.01, 0])));
    for (let index = 0; index < bays; index++) {
      const middle = (index + 0.5) * bay - width / 2;
      if (index % 2) {
        kit.add('walls', GLASS, put(box([0.44 * bay, 0.42 * height, 0.06], [middle, base + 0.35 * height, 0])));
        for (const sign of [-1, 1])
          kit.add(
            'walls',
            shutters,
            put(box([0.2 * bay, 0.44 * height, 0.14], [middle + sign * 0.32 * bay, base + 0.34 * height, 0])),
          );
      } else {
        const lean = Math.atan2(bay, height) * (index < bays / 2 ? -1 : 1);
        const length = Math.hypot(bay, height) - 0.3;
        kit.add(
          'walls',
          TIMBER,
          put(
            box([0.1, length, 0.08], [0, -length / 2, 0])
              .rotateZ(lean)
              .translate(middle, base + height / 2, 0),
          ),
        );
      }
    }
  });
}

/** Tiled, with its ridge along z. */
function gable(kit: Kit, x: number, z: number, base: number, rise: number, color: string): void {
  kit.add(
    'walls',
    PLASTER,
    prism(
      [
        [-x / 2, base],
        [x / 2, base],
        [0, base + rise],
      ],
      z,
    ),
  );
  const pitch = Math.atan2(rise, x / 2);
  const slope = Math.hypot(rise, x / 2) + 0.45;
  const [rows, columns] = [Math.round(slope / 0.5), Math.round(z / 0.7)];
  for (const turn of [0, Math.PI]) {
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        const run = (z + 0.6) / columns;
        const tile = box([slope / rows + 0.1, 0.09, run])
          .rotateZ(0.12)
          .translate(((row + 0.5) * slope) / rows, 0, (column + 0.5 - columns / 2) * run);
        kit.add(
          'roof',
          color,
          tile
            .rotateZ(-pitch)
            .translate(0, base + rise, 0)
            .rotateY(turn),
          0.16,
        );
      }
    }
  }
  kit.add('roof', TIMBER, box([0.24, 0.2, z + 0.7], [0, base + rise - 0.02, 0]));
}

function door(kit: Kit, z: number): void {
  const arch = (half: number, top: number) =>
    [
      [-half, 0],
      [half, 0],
      [half, top - 0.35],
      [half / 2, top],
      [-half / 2, top],
      [-half, top - 0.35],
    ] as const;
  kit.add('stone', '#c4bdad', prism(arch(0.68, 2.05), 0.2).translate(0, 0, z / 2));
  kit.add('walls', TIMBER, prism(arch(0.5, 1.88), 0.26).translate(0, 0.005, z / 2));
}

export function tower(): Kit {
  const kit = new Kit();
  stonework(kit, 2.8, 2.8, 0, 3.4);
  door(kit, 2.8);
  eachSide(2.8, 2.8, (_, put) => {
    kit.add('stone', GLASS, put(box([0.2, 0.6, 0.13], [0, 2.3, 0])));
    for (const x of [-1.1, 0, 1.1]) kit.add('walls', TIMBER, put(box([0.2, 0.3, 0.8], [x, 3.1, 0])));
  });
  framing(kit, 3.6, 3.6, 3.4, 1.8, '#2f6f6a');
  for (let ring = 0; ring < 6; ring++) {
    const radius = (step: number): number => 3.05 * (1 - step / 6) ** 1.25;
    const frustum = new CylinderGeometry(radius(ring + 1), radius(ring) + 0.08, 0.42, 4).toNonIndexed();
    frustum.computeVertexNormals();
    kit.add('roof', '#a8432c', frustum.rotateY(Math.PI / 4).translate(0, 5.41 + 0.41 * ring, 0), 0.12);
  }
  kit.add('roof', TIMBER, box([0.07, 1.2, 0.07], [0, 7.4, 0]));
  kit.add(
    'roof',
    '#e2a93b',
    prism(
      [
        [0, 8.1],
        [0.9, 8.33],
        [0, 8.55],
      ],
      0.04,
    ),
  );
  return kit;
}

export function cottage(): Kit {
  const kit = new Kit();
  stonework(kit, 4, 5.2, 0, 2.2);
  door(kit, 5.2);
  framing(kit, 4.4, 5.6, 2.2, 1.7, '#8c3a2b');
  gable(kit, 4.4, 5.6, 3.9, 2, '#a8432c');
  kit.add('stone', STONE, box([0.7, 2.4, 0.7], [1.2, 4.1, -1.2]));
  kit.add('stone', MORTAR, box([0.86, 0.16, 0.86], [1.2, 6.5, -1.2]));
  return kit;
}

export function barn(): Kit {
  const kit = new Kit();
  stonework(kit, 5.6, 8, 0, 0.84);
  framing(kit, 5.5, 7.9, 0.84, 2.4, '#3f5f38');
  kit.add('walls', '#6b4a2e', box([2.2, 2.7, 0.3], [0, 0.005, 3.95]));
  gable(kit, 5.5, 7.9, 3.24, 2.5, '#55606b');
  return kit;
}
