import type { Impact, Puff, WorldEvent } from './frame.ts';

/** Effects past this many in one frame would not be seen or heard. */
const MOST_EFFECTS = 256;

/** What has happened since the last frame was taken. */
export class Outbox {
  events: WorldEvent[] = [];
  puffs: Puff[] = [];
  impacts: Impact[] = [];

  puff(puff: Puff): void {
    if (this.puffs.length < MOST_EFFECTS) this.puffs.push(puff);
  }

  impact(impact: Impact): void {
    if (this.impacts.length < MOST_EFFECTS) this.impacts.push(impact);
  }

  take(): Pick<Outbox, 'events' | 'puffs' | 'impacts'> {
    const { events, puffs, impacts } = this;
    [this.events, this.puffs, this.impacts] = [[], [], []];
    return { events, puffs, impacts };
  }
}
