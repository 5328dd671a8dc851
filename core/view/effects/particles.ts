import {
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  type BufferGeometry,
  type Color,
  type Material,
} from 'three';
import type { Vec3 } from '../../geometry/vector.ts';
import { PlacedMesh } from '../copies.ts';

const STRIDE = 12;

/** Declares a particle's attributes and the clock. */
export const PARTICLE_GLSL = /* glsl */ `
  // Position and birth; velocity and lifetime; colour and size.
  attribute vec4 launch, flight, body;
  uniform float seconds, groundHeight;
  vec3 dice() { return fract(sin(float(gl_InstanceID) + vec3(0.0, 1.7, 4.1) + fract(launch.w)) * vec3(437.58, 225.78, 196.42)); }
`;

export interface Particle {
  /** In drawing space. */
  readonly point: Vec3;
  readonly velocity: Vec3;
  readonly color: Color;
  /** A radius, in metres. */
  readonly size: number;
  readonly life: number;
}

/** A ring of particles, each written once at birth: its shader works out the rest from simulated time. */
export class Particles extends PlacedMesh {
  private readonly buffer: InstancedInterleavedBuffer;
  private emitted = 0;
  private lastDeath = -Infinity;
  private now = 0;

  constructor(shape: BufferGeometry, material: Material, capacity: number) {
    super(new InstancedBufferGeometry(), material);
    this.buffer = new InstancedInterleavedBuffer(new Float32Array(STRIDE * capacity), STRIDE);
    this.buffer.setUsage(DynamicDrawUsage);
    Object.assign(this.geometry, { index: shape.index, attributes: shape.attributes, instanceCount: 0 });
    ['launch', 'flight', 'body'].forEach((name, i) => {
      this.geometry.setAttribute(name, new InterleavedBufferAttribute(this.buffer, 4, 4 * i));
    });
  }

  /** Call before emitting. Once the last particle has died, nothing is drawn. */
  setTime(seconds: number): void {
    this.now = seconds;
    if (this.visible && seconds > this.lastDeath) this.empty();
  }

  emit({ point, velocity, color, size, life }: Particle): void {
    const { buffer } = this;
    const at = STRIDE * (this.emitted++ % buffer.count);
    buffer.set([...point, this.now, ...velocity, life, color.r, color.g, color.b, size], at);
    const last = buffer.updateRanges.at(-1);
    if (last && last.start + last.count === at) last.count += STRIDE;
    else buffer.addUpdateRange(at, STRIDE);
    buffer.needsUpdate = true;
    this.lastDeath = Math.max(this.lastDeath, this.now + life);
    this.geometry.instanceCount = Math.min(this.emitted, buffer.count);
    this.visible = true;
  }

  empty(): void {
    this.emitted = this.geometry.instanceCount = 0;
    this.lastDeath = -Infinity;
    this.visible = false;
  }

  override dispose(): void {
    this.geometry.dispose();
    this.material.dispose();
  }
}
