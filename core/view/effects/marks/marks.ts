import { Box2, Group } from 'three';
import type { Frame } from '../../../runtime/frame.ts';
import type { PartState } from '../../part-state.ts';
import { Fallout } from './fallout.ts';
import { Flashes } from './flashes.ts';
import { GroundMarks } from './ground-marks.ts';
import { PartMarks } from './part-marks.ts';

const dustBefore = new Box2();

/** What damage leaves on surfaces: holes, scorch, settled dust, and for a moment the light of a blast. */
export class Marks extends Group {
  private readonly state: PartState;
  private readonly parts: PartMarks;
  private readonly ground: GroundMarks;
  private readonly fallout: Fallout;
  private readonly flashes: Flashes;

  constructor(state: PartState) {
    super();
    this.state = state;
    this.parts = new PartMarks(state);
    this.ground = new GroundMarks(state);
    this.fallout = new Fallout(state);
    this.flashes = new Flashes(state);
    this.add(this.ground);
  }

  show(frame: Frame): void {
    const { parts, ground, fallout } = this;
    const { marks, erasedMarks } = frame;
    dustBefore.copy(fallout.extent);
    for (const id of erasedMarks) for (const each of [parts, ground, fallout]) each.erase(id);
    if (marks.length > 0) this.state.marks.paint();
    for (const mark of marks) {
      if (mark.kind === 'dust') fallout.add(mark);
      else {
        parts.add(mark);
        ground.keep(mark);
      }
    }
    fallout.show(frame);
    const flashed = this.flashes.show(frame);
    if (flashed || ground.isStale || !dustBefore.equals(fallout.extent)) ground.rewrite(fallout.extent);
  }

  empty(): void {
    for (const each of [this.parts, this.ground, this.fallout, this.flashes]) each.empty();
  }

  override dispose(): void {
    this.ground.dispose();
  }
}
