import {
  BufferAttribute,
  BufferGeometry,
  Color,
  DoubleSide,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  Points,
  PointsMaterial,
  SRGBColorSpace,
} from 'three';
import { vectorAt } from '../../../geometry/vector.ts';
import type { Asset } from '../../../structure/asset.ts';
import type { DeformableData } from '../../../techniques/deformable/data.ts';
import { edgesOf } from '../../../techniques/deformable/edges.ts';
import { blend, dentDepths, skinPoints } from '../../../techniques/deformable/skinning.ts';
import { heatColor } from '../../overlays/heat-ramp.ts';

/** For a legend. They differ in lightness as well as hue. */
export const SKELETON_COLORS = { skeleton: '#5fe3ff', pin: '#ffd23f', binding: '#ffffff', unbound: '#ff3ea5' } as const;
/** The dent depth at the hot end of the heat ramp, in metres. */
export const DEPTH_SCALE = 0.1;

/** More lines than this hide the mesh that they explain. */
const MOST_BINDINGS = 3000;

export type SkeletonLayer = 'skeleton' | 'bindings' | 'depth';
export type Mark = Mesh | Points | LineSegments;

const OVER = { transparent: true, depthWrite: false, toneMapped: false };
const THROUGH = { ...OVER, depthTest: false };

/** Builds what the overlay draws for one object, in asset space. */
export class SkeletonMarks {
  private readonly materials = {
    edges: new LineBasicMaterial({ ...THROUGH, color: SKELETON_COLORS.skeleton, opacity: 0.35 }),
    pins: new PointsMaterial({ ...THROUGH, color: SKELETON_COLORS.pin, size: 7, sizeAttenuation: false }),
    ties: new LineBasicMaterial({ ...THROUGH, color: SKELETON_COLORS.binding, opacity: 0.6 }),
    unbound: new PointsMaterial({ ...THROUGH, color: SKELETON_COLORS.unbound, size: 4, sizeAttenuation: false }),
    depth: new MeshBasicMaterial({
      ...OVER,
      vertexColors: true,
      side: DoubleSide,
      polygonOffset: true,
      polygonOffsetFactor: -1,
      polygonOffsetUnits: -4,
    }),
  };

  build(layer: SkeletonLayer, asset: Asset<DeformableData>, offsets: Float32Array): Mark[] {
    const marks = this[layer](asset, offsets);
    for (const mark of marks)
      Object.assign(mark, { renderOrder: layer === 'depth' ? 9 : 10, raycast: () => undefined });
    return marks;
  }

  dispose(): void {
    for (const material of Object.values(this.materials)) material.dispose();
  }

  skeleton({ data: { skeleton, pinned } }: Asset<DeformableData>, offsets: Float32Array): Mark[] {
    const points = skeleton.positions.map((value, i) => value + offsets[i]);
    const pins = points.filter((_, i) => pinned[Math.floor(i / 3)]);
    return [
      new LineSegments(geometryOf(points, edgesOf(skeleton).ends), this.materials.edges),
      new Points(geometryOf(pins), this.materials.pins),
    ];
  }

  bindings({ data: { skeleton, skins }, partModel }: Asset<DeformableData>, offsets: Float32Array): Mark[] {
    const points = skeleton.positions.map((value, i) => value + offsets[i]);
    const stride = Math.ceil(skins.reduce((sum, skin) => sum + skin.triangles.length, 0) / MOST_BINDINGS);
    const ties: number[] = [];
    const unbound: number[] = [];
    partModel?.meshes.forEach(({ positions }, index) => {
      const skinned = skinPoints(positions, skins[index], skeleton, offsets);
      const projections = blend(skins[index], skeleton, points, new Float32Array(positions.length));
      skins[index].triangles.forEach((triangle, vertex) => {
        if (triangle < 0) unbound.push(...vectorAt(skinned, vertex));
        else if (vertex % stride === 0) ties.push(...vectorAt(skinned, vertex), ...vectorAt(projections, vertex));
      });
    });
    return [
      new LineSegments(geometryOf(new Float32Array(ties)), this.materials.ties),
      new Points(geometryOf(new Float32Array(unbound)), this.materials.unbound),
    ];
  }

  depth({ data: { skeleton, skins }, partModel }: Asset<DeformableData>, offsets: Float32Array): Mark[] {
    const color = new Color();
    return (partModel?.meshes ?? []).map(({ positions, indices }, index) => {
      const colors = new Float32Array((4 * positions.length) / 3);
      dentDepths(skins[index], skeleton, offsets).forEach((depth, vertex) => {
        const [r, g, b] = heatColor(depth / DEPTH_SCALE);
        color.setRGB(r / 255, g / 255, b / 255, SRGBColorSpace).toArray(colors, 4 * vertex);
        colors[4 * vertex + 3] = 0.85;
      });
      const geometry = geometryOf(skinPoints(positions, skins[index], skeleton, offsets), indices);
      return new Mesh(geometry.setAttribute('color', new BufferAttribute(colors, 4)), this.materials.depth);
    });
  }
}

function geometryOf(points: Float32Array, indices?: Uint32Array): BufferGeometry {
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(points, 3));
  return indices ? geometry.setIndex(new BufferAttribute(indices, 1)) : geometry;
}
