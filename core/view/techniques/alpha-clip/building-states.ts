import type { Frame } from '../../../runtime/frame.ts';
import { isRazed } from '../../../techniques/alpha-clip/damage-entry.ts';
import type { ShaderPatch } from '../../part-shader.ts';
import type { PartState } from '../../part-state.ts';
import { TexelTable } from '../../texel-table.ts';

/** When a building fell that a view finds already in ruins, as after loading a saved game. */
const LONG_AGO = -1e6;

const PATCH: ShaderPatch = {
  vertexHead: 'uniform ivec2 buildingTable; flat varying float vDamaged;',
  vertex: /* glsl */ `
    vec4 buildingState = tableRow(buildingTable, object);
    vDamaged = buildingState.x;
    bool razed = buildingState.y > 0.0;
    float razedAt = min(buildingState.z, seconds);`,
  fragmentHead: 'flat varying float vDamaged;',
};

/** For each copy of a building: whether it is damaged, and whether and when it was demolished. */
export class BuildingStates {
  private readonly table: TexelTable;
  /** In simulated seconds, by object. */
  private readonly razed = new Map<number, number>();
  private objects: ReadonlySet<number> = new Set();
  private readonly state: PartState;

  readonly patch: ShaderPatch;

  constructor(state: PartState) {
    this.state = state;
    this.table = new TexelTable(state.sheet);
    this.patch = { ...PATCH, uniforms: { buildingTable: this.table.uniform } };
  }

  isRazed(object: number): boolean {
    return this.razed.has(object);
  }

  setObjects(objects: readonly number[]): void {
    this.objects = new Set(objects);
    this.razed.clear();
    this.table.reserve(objects.reduce((last, object) => Math.max(last, object), 0) + 1);
    for (const object of objects) this.write(object);
  }

  /** True where the frame demolishes a building, or brings one back. */
  show(frame: Frame): boolean {
    const { scene, changed } = this.state;
    const before = frame.reset ? [...this.razed.keys()] : undefined;
    if (before) this.razed.clear();
    let differs = Boolean(before?.length);
    for (const { object, entry } of frame.records) {
      if (!this.objects.has(object) || isRazed(entry) === this.razed.has(object)) continue;
      const { id } = scene.objects[object];
      const order = frame.events.find((event) => event.type === 'demolish' && event.object === id);
      if (!isRazed(entry)) this.razed.delete(object);
      else this.razed.set(object, order ? order.tick / scene.settings.tickRate : LONG_AGO);
      this.write(object);
      differs = true;
    }
    for (const object of before ?? []) this.write(object);
    for (const object of changed) if (this.objects.has(object)) this.write(object);
    return differs;
  }

  dispose(): void {
    this.table.empty();
  }

  private write(object: number): void {
    const since = this.razed.get(object);
    this.table.write(object, Number(this.state.isDamaged(object)), Number(since !== undefined), since ?? 0, 0);
  }
}
