import { DynamicDrawUsage, InstancedBufferAttribute, InstancedMesh, type BufferGeometry, type Material } from 'three';
import { keepPatch } from '../kept-patch.ts';
import { guardOverrides } from '../override-pass.ts';

/** An instanced mesh whose number of copies changes from frame to frame. */
export class Instances extends InstancedMesh<BufferGeometry, Material> {
  constructor(geometry: BufferGeometry, material: Material) {
    super(geometry, material, 256);
    this.castShadow = this.receiveShadow = true;
    this.frustumCulled = false;
    this.resize(0);
    keepPatch(material);
    if (material.transparent) guardOverrides(this);
  }

  /** Then set every matrix. */
  resize(count: number): void {
    if (count > this.instanceMatrix.count) {
      super.dispose();
      this.instanceMatrix = new InstancedBufferAttribute(new Float32Array(32 * count), 16).setUsage(DynamicDrawUsage);
    }
    this.count = count;
    this.visible = count > 0;
    if (count === 0) return;
    this.instanceMatrix.clearUpdateRanges();
    this.instanceMatrix.addUpdateRange(0, 16 * count);
    this.instanceMatrix.needsUpdate = true;
  }

  override raycast(): void {}

  override dispose(): void {
    super.dispose();
    this.geometry.dispose();
    this.material.dispose();
  }
}
