import { Group, Mesh, MeshStandardMaterial, SphereGeometry, Vector3, type Ray } from 'three';
import type { Session } from './session.ts';

const BLAST_RADIUS = 1.5;
/** In m/s: along the aim, and upward so that a near target is hit where the crosshair is. */
const THROW_SPEED = 24;
const LIFT = 1.5;
const GRAVITY = 9.81;
/** One that has hit nothing by then is dropped. */
const LONGEST_FLIGHT = 8;

/** Grenades in flight. Each goes off where its path first meets the level. */
export class Grenades extends Group {
  readonly #model = new Mesh(new SphereGeometry(0.05, 12, 8), new MeshStandardMaterial({ color: 0x39452c }));
  readonly #flights = new Set<{ mesh: Mesh; velocity: Vector3; seconds: number }>();

  throw({ origin, direction }: Ray): void {
    const mesh = this.#model.clone();
    mesh.position.copy(origin);
    const velocity = new Vector3(0, LIFT, 0).addScaledVector(direction, THROW_SPEED);
    this.#flights.add({ mesh, velocity, seconds: 0 });
    this.add(mesh);
  }

  async fly(world: Session['world'], seconds: number): Promise<void> {
    const flown = [...this.#flights].map(async (flight) => {
      const { mesh, velocity } = flight;
      const from = mesh.position.toArray();
      velocity.y -= GRAVITY * seconds;
      const toward = mesh.position.addScaledVector(velocity, seconds).toArray();
      const hit = await world.raycast(from, toward, { maxDistance: velocity.length() * seconds });
      if (hit) void world.act({ type: 'blast', center: hit.point, radius: BLAST_RADIUS });
      if (hit || (flight.seconds += seconds) > LONGEST_FLIGHT) {
        this.#flights.delete(flight);
        this.remove(mesh);
      }
    });
    await Promise.all(flown);
  }

  override clear(): this {
    this.#flights.clear();
    return super.clear();
  }
}
