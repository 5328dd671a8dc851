import {
  CircleGeometry,
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  LOD,
  Matrix4,
  type Camera,
  type Color,
} from 'three';
import type { Vec3 } from '../../geometry/vector.ts';
import { ramp } from '../../looks/noise.ts';
import { PlacedMesh } from '../copies.ts';
import { cloudMaterial } from './cloud-shader.ts';

/** Few, because each may cover much of the screen. */
const BILLOW_CAPACITY = 256;
const LAYOUT = { ball: 4, tint: 4, cover: 4, spin: 4, ground: 1 };
const [TINT, COVER, SPIN, GROUND, STRIDE] = [4, 8, 12, 16, 17];
/** In m/s. */
const BREEZE = [0.14, -0.06];

/** In drawing space. */
export interface Billow {
  readonly born: number;
  readonly life: number;
  readonly from: Vec3;
  /** All but 1/e of the way there takes `surge` seconds. */
  readonly to: Vec3;
  readonly surge: number;
  /** In m/s. */
  readonly rise: number;
  readonly radius: number;
  readonly floor: number;
  readonly color: Color;
  readonly turn: number;
  /** Seconds for which it burns. */
  readonly fire: number;
}

const toEye = new Matrix4();

/** Draws billows as one cloud, far ones first, each shaded by those round it. It works only when it is drawn. */
export class Cloud extends LOD {
  private readonly mesh = new PlacedMesh(new InstancedBufferGeometry(), cloudMaterial());
  private readonly buffer = new InstancedInterleavedBuffer(new Float32Array(STRIDE * BILLOW_CAPACITY), STRIDE);
  /** As the buffer, but not yet sorted. */
  private readonly rows = new Float32Array(STRIDE * BILLOW_CAPACITY);
  private billows: Billow[] = [];
  private seconds = 0;
  private firstDeath = Infinity;

  constructor() {
    super();
    const { geometry } = this.mesh;
    const { index, attributes } = new CircleGeometry(1, 8);
    Object.assign(geometry, { index, attributes: { position: attributes.position }, instanceCount: 0 });
    this.buffer.setUsage(DynamicDrawUsage);
    Object.entries(LAYOUT).forEach(([name, size], i) => {
      geometry.setAttribute(name, new InterleavedBufferAttribute(this.buffer, size, 4 * i));
    });
    this.mesh.name = 'billows';
    // After glass.
    this.mesh.renderOrder = 1;
    this.add(this.mesh);
  }

  setTime(seconds: number): void {
    this.seconds = seconds;
    if (!this.mesh.visible) return;
    if (seconds >= this.firstDeath) {
      this.billows = this.billows.filter(({ born, life }) => seconds < born + life);
      this.firstDeath = Math.min(...this.billows.map(({ born, life }) => born + life));
    }
    this.mesh.visible = this.billows.length > 0;
    this.mesh.geometry.instanceCount = this.billows.length;
  }

  /** Then set the time. When there is no room, it takes the place of the oldest. */
  raise(billow: Billow): void {
    if (this.billows.push(billow) > BILLOW_CAPACITY) this.billows.shift();
    this.firstDeath = Math.min(this.firstDeath, billow.born + billow.life);
    this.mesh.visible = true;
  }

  /** three.js shows the camera to a level of detail before it uploads the buffers of its children. */
  override update(camera: Camera): void {
    const { billows, rows, buffer } = this;
    if (billows.length === 0) return;
    billows.forEach((billow, row) => this.place(billow, STRIDE * row));
    for (let row = 0; row < billows.length; row++) this.shade(STRIDE * row);
    const m = toEye.multiplyMatrices(camera.matrixWorldInverse, this.matrixWorld).elements;
    const depthOf = (at: number): number => m[2] * rows[at] + m[6] * rows[at + 1] + m[10] * rows[at + 2];
    const order = billows.map((_, row) => STRIDE * row).sort((a, b) => depthOf(a) - depthOf(b));
    order.forEach((at, row) => buffer.set(rows.subarray(at, at + STRIDE), STRIDE * row));
    buffer.needsUpdate = true;
  }

  override raycast(): void {}

  empty(): void {
    this.billows = [];
    this.mesh.geometry.instanceCount = 0;
    this.mesh.visible = false;
  }

  override dispose(): void {
    this.mesh.geometry.dispose();
    this.mesh.material.dispose();
  }

  private place({ born, life, from, to, surge, rise, radius, floor, color, turn, fire }: Billow, at: number): void {
    const { rows } = this;
    const age = Math.max(this.seconds - born, 0);
    const [share, gone] = [age / life, 1 - Math.exp(-age / surge)];
    const [x, z] = [gone * (to[0] - from[0]), gone * (to[2] - from[2])];
    const burst = 1 - Math.exp((-2.5 * age) / surge);
    rows[at] = from[0] + x + BREEZE[0] * age;
    rows[at + 1] = from[1] + burst * (to[1] - from[1]) + rise * age;
    rows[at + 2] = from[2] + z + BREEZE[1] * age;
    rows[at + 3] = radius * (0.3 + 0.45 * burst + 0.25 * gone + 0.45 * share);
    color.toArray(rows, at + TINT);
    const shown = fire > 0 ? Number(this.seconds >= born) : ramp(0, 0.35, age);
    rows[at + TINT + 3] = 0.95 * shown * (1 - ramp(0, 1, share)) ** 1.4;
    // It rolls over the ground, with some slip.
    rows[at + SPIN] = (0.6 * x) / radius;
    rows[at + SPIN + 1] = (0.6 * z) / radius;
    rows[at + SPIN + 2] = turn * (1 + 0.15 * share);
    rows[at + SPIN + 3] = age < fire ? (1 - age / fire) ** 2 : 0;
    rows[at + GROUND] = floor;
  }

  /** The way out of the cloud leads away from the neighbours, and the more of them there are, the deeper it lies. */
  private shade(at: number): void {
    const { rows } = this;
    // prettier-ignore
    let x = 0, y = 0, z = 0, crowd = 0;
    for (let other = 0, end = STRIDE * this.billows.length; other < end; other += STRIDE) {
      // prettier-ignore
      const dx = rows[at] - rows[other], dy = rows[at + 1] - rows[other + 1], dz = rows[at + 2] - rows[other + 2];
      const reach = rows[at + 3] + rows[other + 3];
      const near = 1 - (dx * dx + dy * dy + dz * dz) / (reach * reach);
      if (near <= 0 || other === at) continue;
      const weight = near * rows[other + TINT + 3];
      x += (weight * dx) / reach;
      y += (weight * dy) / reach;
      z += (weight * dz) / reach;
      crowd += weight;
    }
    const length = Math.sqrt(x * x + y * y + z * z) + 0.1 * crowd + 1e-6;
    rows[at + COVER] = x / length;
    rows[at + COVER + 1] = y / length;
    rows[at + COVER + 2] = z / length;
    rows[at + COVER + 3] = 1 - Math.exp(-0.4 * crowd);
  }
}
