import type { GameGround, GameRoster } from '../../../physics/game-roster.ts';
import type { RubblePhysics } from '../../../physics/rubble-physics.ts';
import type { Frame } from '../../frame.ts';

/** Copies a game's fixed colliders to where rubble lives: its physics world, and by frames the view. */
export class GroundCopies {
  private readonly roster: GameRoster;
  private readonly physics: RubblePhysics;
  private readonly colliders = new Map<GameGround, number>();
  private version = 0;
  /** The ids of those that the view has, and the version of the roster that they are from. */
  private shown = new Set<number>();
  private shownVersion = 0;

  constructor(roster: GameRoster, physics: RubblePhysics) {
    this.roster = roster;
    this.physics = physics;
    this.update();
  }

  update(): void {
    const { roster, colliders, physics } = this;
    if (this.version === roster.version) return;
    this.version = roster.version;
    const grounds = new Set(roster.grounds.values());
    for (const [ground, collider] of colliders) {
      if (grounds.has(ground)) continue;
      physics.removeCollider(collider);
      colliders.delete(ground);
    }
    for (const ground of grounds) if (!colliders.has(ground)) colliders.set(ground, physics.addCopy(ground));
  }

  resend(): void {
    this.shown.clear();
    this.shownVersion = 0;
  }

  take(): Frame['gameGround'] {
    const { roster, shown } = this;
    if (this.shownVersion === roster.version) return undefined;
    const grounds = [...roster.grounds.values()];
    this.shownVersion = roster.version;
    this.shown = new Set(grounds.map(({ id }) => id));
    return {
      removed: [...shown].filter((id) => !this.shown.has(id)),
      added: grounds.flatMap(({ id, mesh, pose, bounds }) => (shown.has(id) ? [] : { id, mesh, pose, bounds })),
    };
  }
}
