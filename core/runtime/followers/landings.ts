import { distance, lerp, type Vec3 } from '../../geometry/vector.ts';
import type { Frame, Landing, Strain } from '../frame.ts';
import type { Change } from '../state/changes.ts';
import type { State } from '../state/state.ts';

/** Anything slower is set down, and makes no sound, in m/s. */
export const SLOWEST_LANDING = 1;
/** The most of each list in one frame, however long that is. */
export const MOST_LANDINGS = 32;
export const MOST_STRAINS = 4;
/** Landings are told no more often than this, in seconds, and so many at a time. */
const SPELL = 0.1;
const MOST_IN_A_SPELL = 8;
/** Hits of one material within this many metres are one landing. So are those within the second, if there are too many. */
const NEAR = 1.5;
const CROWDED_NEAR = 8;
/** Past this many places in a spell, a new one must be louder than the quietest. */
const MOST_PLACES = 48;
/** Physics takes up to this many seconds to stop a body, since it sees a contact ahead. */
const STOPPING = 0.035;

/** Hits that are heard as one. */
interface Place {
  readonly material: string;
  point: Vec3;
  mass: number;
  /** In joules. */
  energy: number;
}

type Stop = Omit<Extract<Change, { type: 'stopped' }>, 'type'> & { readonly tick: number };

/** Gathers what the ear needs: the thousands of hits of a collapse as a few landings, and where structures strain. */
export class Landings {
  private readonly state: State;
  /** By island, the blows that are still stopping it. */
  private readonly stops = new Map<number, Stop>();
  private places: Place[] = [];
  private told: Place[] = [];
  private nextSpell = 0;
  /** By object, its worst. */
  private readonly strains = new Map<number, Strain>();

  constructor(state: State) {
    this.state = state;
  }

  follow(change: Change): void {
    const { structure, tick } = this.state;
    if (change.type === 'landed') this.add(change.part, change.point, change.mass, change.speed);
    else if (change.type === 'stopped') {
      const known = this.stops.get(change.island);
      this.stops.set(change.island, {
        ...(known && known.speed >= change.speed ? known : change),
        impulse: change.impulse + (known?.impulse ?? 0),
        tick: known?.tick ?? tick,
      });
    } else if (change.type === 'strained') {
      const { part, share } = change;
      const object = structure.objectOf[part];
      if (share > (this.strains.get(object)?.share ?? 0))
        this.strains.set(object, { point: structure.centroidOf(part), material: structure.materialOf(part).id, share });
    } else if (change.type === 'everything') this.clear();
  }

  /** `part` gives the material. */
  add(part: number, point: Vec3, mass: number, speed: number): void {
    const { places } = this;
    const hit = { material: this.state.structure.materialOf(part).id, point, mass, energy: (mass * speed * speed) / 2 };
    if (!(hit.energy > 0) || joinNearest(places, hit, NEAR)) return;
    if (places.length < MOST_PLACES) return void places.push(hit);
    if (joinNearest(places, hit, CROWDED_NEAR)) return;
    const quietest = places.reduce((least, place) => (place.energy < least.energy ? place : least));
    if (quietest.energy < hit.energy) places[places.indexOf(quietest)] = hit;
  }

  /** After the last change of a tick. */
  gather(): void {
    if (this.stops.size > 0) this.endStops();
    const { tick, timeStep } = this.state;
    if (this.places.length === 0 || tick < this.nextSpell) return;
    this.nextSpell = tick + Math.round(SPELL / timeStep);
    this.told = loudest(this.told.concat(loudest(this.places, MOST_IN_A_SPELL)), MOST_LANDINGS);
    this.places = [];
  }

  clear(): void {
    this.stops.clear();
    this.strains.clear();
    [this.places, this.told, this.nextSpell] = [[], [], 0];
  }

  take(): Pick<Frame, 'landings' | 'strains'> {
    const landings = this.told.splice(0).map(({ point, material, mass, energy }): Landing => ({
      point,
      material,
      mass,
      speed: Math.sqrt((2 * energy) / mass),
    }));
    if (this.strains.size === 0) return { landings, strains: [] };
    const strains = [...this.strains.values()].sort((a, b) => b.share - a.share).slice(0, MOST_STRAINS);
    this.strains.clear();
    return { landings, strains };
  }

  /** What counts is the mass that was stopped: a slab that clips a post on its way down has not landed whole. */
  private endStops(): void {
    const { tick: now, timeStep } = this.state;
    for (const { island, part, point, mass, speed, impulse, tick } of this.stops.values()) {
      if ((now - tick) * timeStep < STOPPING) continue;
      this.stops.delete(island);
      this.add(part, point, Math.min(impulse / speed, mass), speed);
    }
  }
}

/** Keeps the mass and the energy. Says whether any place of its material lay within reach. */
function joinNearest(places: readonly Place[], hit: Place, reach: number): boolean {
  let nearest: Place | undefined;
  for (const place of places) {
    const apart = place.material === hit.material ? distance(place.point, hit.point) : Infinity;
    if (apart >= reach) continue;
    nearest = place;
    reach = apart;
  }
  if (!nearest) return false;
  nearest.mass += hit.mass;
  nearest.energy += hit.energy;
  nearest.point = lerp(nearest.point, hit.point, hit.energy / nearest.energy);
  return true;
}

/** The rest join them where they can. The loudest of each material comes before any second, or glass would never be heard. */
function loudest(places: Place[], most: number): Place[] {
  const byEnergy = (a: Place, b: Place): number => b.energy - a.energy;
  places.sort(byEnergy);
  if (places.length <= most) return places;
  const firsts = places.filter((place) => places.find(({ material }) => material === place.material) === place);
  const ranked = [...new Set([...firsts, ...places])];
  const kept = ranked.slice(0, most);
  for (const place of ranked.slice(most)) joinNearest(kept, place, CROWDED_NEAR);
  return kept.sort(byEnergy);
}
