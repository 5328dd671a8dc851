import { CylinderGeometry, MeshStandardMaterial } from 'three';
import { subtract, vectorAt, type Vec3 } from '../../geometry/vector.ts';
import { ROPE_ROW, type Frame } from '../../runtime/frame.ts';
import { jointEntities, ropeSpan } from '../../structure/joint-entities.ts';
import type { PartState } from '../part-state.ts';
import { hangingCurve } from './hanging-curve.ts';
import { Instances } from './instances.ts';
import { rodMatrix } from './rod-matrix.ts';

const RADIUS = 0.02;

export class Ropes extends Instances {
  private readonly state: PartState;
  private isPlaying = false;
  private hiddenIds: ReadonlySet<string> = new Set();

  constructor(state: PartState) {
    super(new CylinderGeometry(1, 1, 1, 8), new MeshStandardMaterial({ color: 0x5c4a32, roughness: 0.9 }));
    this.state = state;
  }

  show({ ropes }: Frame): void {
    if (!ropes) return;
    this.isPlaying = true;
    const rows = Array.from({ length: ropes.length / ROPE_ROW }, (_, row) => ropes.subarray(ROPE_ROW * row));
    this.draw(rows.map((row) => hangingCurve(vectorAt(row, 0), vectorAt(row, 1), row[6])));
  }

  /** Back to the ropes as the scene has them. */
  empty(): void {
    this.isPlaying = false;
    const spans = jointEntities(this.state.scene).flatMap((joint) =>
      joint.kind === 'rope' && !this.hiddenIds.has(joint.id) ? [ropeSpan(joint)] : [],
    );
    this.draw(spans.map(({ from, to, length }) => hangingCurve(from, to, length)));
  }

  /** A frame does not name its ropes, so this holds only for those of the scene. */
  setHidden(ids: readonly string[]): void {
    this.hiddenIds = new Set(ids);
    if (!this.isPlaying) this.empty();
  }

  private draw(curves: readonly Vec3[][]): void {
    const { scene, placements } = this.state;
    this.resize(curves.reduce((count, points) => count + points.length - 1, 0));
    let index = 0;
    for (const curve of curves) {
      const lowestEnd = Math.min(curve[0][1], curve.at(-1)![1]);
      const floor = scene.settings.groundPlane ? Math.min(RADIUS, lowestEnd) : -Infinity;
      const points = curve.map(([x, y, z]) => subtract([x, Math.max(y, floor), z], placements.origin.toArray()));
      for (let end = 1; end < points.length; end++)
        this.setMatrixAt(index++, rodMatrix(points[end - 1], points[end], RADIUS));
    }
  }
}
