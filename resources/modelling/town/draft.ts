import {
  addFitting,
  addRoom,
  addStairs,
  addStorey,
  addWithMembers,
  climbAt,
  emptyLevel,
  findObject,
  putRoof,
  rectangle,
  roomOf,
  runOf,
  setFields,
  USUAL_ROOM,
  type Changes,
  type Fitting,
  type Level,
  type LevelObject,
  type RoofStyle,
  type RoomStyle,
  type Vec3,
} from '../../../core/authoring.ts';
import type { LibraryItem } from '../../../renderer/panels/library/items.ts';
import { MATERIALS } from './materials.ts';

/** A room's walls, in the order of its outline. */
export const [FRONT, RIGHT, BACK, LEFT] = [0, 1, 2, 3];

/** A level in the making. Each method is the edit behind one of the editor's tools. */
export class Draft {
  level: Level = emptyLevel();
  #room = '';

  add(...objects: LevelObject[]): void {
    this.level = { ...this.level, objects: [...this.level.objects, ...objects] };
  }

  place({ title, kind, fields, members }: LibraryItem, own: Changes = {}): string {
    const { level, ids } = addWithMembers(this.level, { id: title, kind, ...fields, ...own }, members);
    this.level = level;
    return ids[0];
  }

  /** Changes the objects whose ids match. */
  set(pattern: RegExp, fields: Changes): void {
    const ids = this.level.objects.map(({ id }) => id).filter((id) => pattern.test(id));
    this.level = setFields(this.level, ids, fields);
  }

  drawRoom(width: number, depth: number, storeys: number, style: Partial<RoomStyle>): void {
    const outline = rectangle([-width / 2, 0, -depth / 2], [width / 2, 0, depth / 2]);
    const { level, ids } = addRoom(this.level, outline, { ...USUAL_ROOM, ...style });
    [this.level, this.#room] = [level, ids[0]];
    for (let storey = 1; storey < storeys; storey++) this.level = addStorey(this.level, this.#room).level;
  }

  /** Gives the height of the ridge. */
  putRoof(style: RoofStyle, pitch: number, covering: string): number {
    this.level = putRoof(this.level, this.#room, style, pitch).level;
    this.set(/^roof/, { covering });
    const { position, size } = findObject(this.level, 'roof-1') as Record<string, Vec3>;
    return position[1] + size[1];
  }

  drawStairs(foot: Vec3, heading: Vec3): void {
    const climb = climbAt(this.level, foot);
    this.level = addStairs(this.level, climb, { foot, heading, run: runOf(climb, 0), width: 0.9 }, 'wood').level;
  }

  fit(fitting: Fitting, storey: number, side: number, places: readonly number[], y?: number): void {
    const wall = roomOf(this.level, this.#room)!.storeys[storey].walls[side]!.object.id;
    for (const x of places) this.level = addFitting(this.level, wall, fitting, { x, y }).level;
  }

  /** With those of the town's materials that it uses. */
  finish(): Level {
    const used = new Set(this.level.objects.flatMap(({ material, covering }) => [material, covering]));
    const materials = Object.entries(MATERIALS).filter(([id]) => used.has(id));
    return materials.length ? { ...this.level, materials: Object.fromEntries(materials) } : this.level;
  }
}
