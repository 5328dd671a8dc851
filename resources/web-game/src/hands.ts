import {
  BoxGeometry,
  CapsuleGeometry,
  ConeGeometry,
  CylinderGeometry,
  Group,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  MeshStandardMaterial,
  TorusGeometry,
  type BufferGeometry,
  type Material,
} from 'three';

const STEEL = new MeshStandardMaterial({ color: 0x33363b, metalness: 0.7, roughness: 0.42 });
const SAND = new MeshStandardMaterial({ color: 0x8a7655, roughness: 0.7 });
const OLIVE = new MeshStandardMaterial({ color: 0x4a5836, roughness: 0.55 });
const ORANGE = new MeshStandardMaterial({ color: 0xe07a22, roughness: 0.5 });
const FLAME = new MeshBasicMaterial({ color: 0xffd98a, transparent: true, opacity: 0.85, toneMapped: false });

/** What is held is drawn this small and this near, so that it stays inside the walker and never enters a wall. */
const SHRINK = 0.25;
/** The share of a kick that fades in a second, as a rate. */
const RECOVERY = 14;

function piece(geometry: BufferGeometry, material: Material, x: number, y: number, z: number): Mesh {
  return new Mesh(geometry.translate(x, y, z), material);
}

const box = (x: number, y: number, z: number, tilt = 0): BufferGeometry => new BoxGeometry(x, y, z).rotateX(tilt);
const tube = (radius: number, length: number): BufferGeometry =>
  new CylinderGeometry(radius, radius, length, 16).rotateX(Math.PI / 2);

function rifle(flash: Mesh): Group {
  const rail = Array.from({ length: 16 }, (_, tooth) =>
    piece(box(0.024, 0.008, 0.011), STEEL, 0, 0.036, 0.1 - 0.022 * tooth),
  );
  return new Group().add(
    piece(box(0.046, 0.066, 0.3), STEEL, 0, 0, 0.02),
    piece(tube(0.03, 0.22), SAND, 0, 0.002, -0.22),
    piece(tube(0.009, 0.2), STEEL, 0, 0.005, -0.42),
    piece(tube(0.014, 0.05), STEEL, 0, 0.005, -0.52),
    piece(box(0.005, 0.045, 0.014), STEEL, 0, 0.035, -0.37),
    piece(new TorusGeometry(0.011, 0.003, 8, 16), STEEL, 0, 0.052, 0.12),
    piece(box(0.028, 0.16, 0.065, 0.2), STEEL, 0, -0.1, -0.06),
    piece(box(0.034, 0.11, 0.045, -0.35), SAND, 0, -0.08, 0.12),
    piece(box(0.04, 0.07, 0.2), SAND, 0, -0.008, 0.27),
    ...rail,
    flash,
  );
}

function grenade(): Group {
  return new Group()
    .add(
      piece(new CapsuleGeometry(0.04, 0.03, 8, 16), OLIVE, 0, -0.02, 0.05),
      piece(new CylinderGeometry(0.014, 0.014, 0.03), STEEL, 0, 0.045, 0.05),
      piece(box(0.016, 0.1, 0.004, -0.5), STEEL, 0, 0.015, 0.088),
      piece(new TorusGeometry(0.016, 0.002, 8, 16), STEEL, -0.028, 0.04, 0.05),
    )
    .translateY(-0.06);
}

function hammer(): Group {
  return new Group().add(
    piece(new CylinderGeometry(0.012, 0.014, 0.34), ORANGE, 0, -0.12, 0),
    piece(box(0.042, 0.042, 0.12), STEEL, 0, 0.06, 0),
  );
}

/** The weapon in view, one model for each of `WEAPONS`. A child of the camera. */
export class Hands extends Group {
  readonly #flash = piece(new ConeGeometry(0.035, 0.16, 7).rotateX(-Math.PI / 2), FLAME, 0, 0.005, -0.62);
  #kick = 0;

  constructor() {
    super();
    this.add(rifle(this.#flash), grenade(), hammer());
    this.scale.setScalar(SHRINK);
  }

  hold(weapon: number, hasFired: boolean, seconds: number): void {
    this.#kick = hasFired ? 1 : MathUtils.damp(this.#kick, 0, RECOVERY, seconds);
    this.#flash.visible = this.#kick > 0.7;
    this.children.forEach((model, index) => (model.visible = index === weapon));
    this.position.set(0.19, -0.17, -0.46 + 0.03 * this.#kick).multiplyScalar(SHRINK);
    this.rotation.set(0.03 + 0.04 * this.#kick, 0.05, 0);
  }
}
