import { boundsAt, poseBounds, type Bounds } from '../../geometry/bounds.ts';
import { composePoses } from '../../geometry/pose.ts';
import { poseOfBody } from '../../physics/body.ts';
import { roleName } from '../../techniques/list.ts';
import type { Frame, WorldEvent } from '../frame.ts';
import type { Change, Impact, Puff } from '../state/changes.ts';
import type { State } from '../state/state.ts';

/** Effects past this many in one frame would not be seen or heard. */
const MOST_EFFECTS = 256;

/** Tells what has happened since the last frame was taken: events for a game, and effects for the eye and ear. */
export class Events {
  private readonly state: State;
  private events: WorldEvent[] = [];
  private puffs: Puff[] = [];
  private impacts: Impact[] = [];

  constructor(state: State) {
    this.state = state;
  }

  /** `pieces` is how many a part that broke was cut into. */
  follow(change: Change, pieces: number): void {
    const { structure, scene, tick } = this.state;
    switch (change.type) {
      case 'broke': {
        const { part, carrier, blow } = change;
        const { id, pose, asset: index, firstPart } = scene.objects[structure.objectOf[part]];
        const asset = scene.assets[index];
        // Thousands may come in one tick, so this is one literal.
        return this.tell({
          type: 'break',
          tick,
          object: id,
          bounds: poseBounds(
            carrier ? composePoses(poseOfBody(carrier), pose) : pose,
            boundsAt(asset.parts.bounds, part - firstPart),
          ),
          standing: change.standing / asset.parts.count,
          role: roleName(asset, part - firstPart),
          pieces,
          part,
          material: asset.materials[asset.parts.materials[part - firstPart]].id,
          cause: blow.cause,
        });
      }
      case 'fell':
        return this.tell({
          type: 'collapse',
          ...this.about(change.object, change.bounds, change.standing),
          cause: change.cause,
        });
      case 'acted':
        return this.tell({
          type: change.action,
          ...this.about(change.object, scene.objects[change.object].bounds, change.standing),
        });
      case 'signal':
        return this.tell({ type: 'signal', tick, signal: change.signal });
      case 'puff':
        return this.puff(change.puff);
      case 'impact':
        if (this.impacts.length < MOST_EFFECTS) this.impacts.push(change.impact);
    }
  }

  private tell(event: WorldEvent): void {
    this.events.push(event);
  }

  puff(puff: Puff): void {
    if (this.puffs.length < MOST_EFFECTS) this.puffs.push(puff);
  }

  /** What every event about an object says. */
  private about(
    object: number,
    bounds: Bounds,
    standing: number,
  ): { tick: number; object: string; bounds: Bounds; standing: number } {
    const { structure, scene, tick } = this.state;
    return {
      tick,
      object: scene.objects[object].id,
      bounds,
      standing: standing / structure.assetOfObject(object).parts.count,
    };
  }

  take(): Pick<Frame, 'events' | 'puffs' | 'impacts'> {
    const { events, puffs, impacts } = this;
    [this.events, this.puffs, this.impacts] = [[], [], []];
    return { events, puffs, impacts };
  }
}
