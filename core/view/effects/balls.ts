import { Matrix4, MeshStandardMaterial, SphereGeometry } from 'three';
import type { Frame } from '../../runtime/frame.ts';
import type { Placements } from '../placements.ts';
import { Instances } from './instances.ts';

const matrix = new Matrix4();

export class Balls extends Instances {
  private readonly placements: Placements;

  constructor(placements: Placements) {
    super(
      new SphereGeometry(1, 24, 16),
      new MeshStandardMaterial({ color: 0x55585e, metalness: 0.9, roughness: 0.35 }),
    );
    this.placements = placements;
  }

  show({ balls }: Frame): void {
    const { x, y, z } = this.placements.origin;
    this.resize(balls.length / 4);
    for (let at = 0; at < balls.length; at += 4) {
      matrix.makeScale(balls[at + 3], balls[at + 3], balls[at + 3]);
      this.setMatrixAt(at / 4, matrix.setPosition(balls[at] - x, balls[at + 1] - y, balls[at + 2] - z));
    }
  }

  empty(): void {
    this.resize(0);
  }
}
