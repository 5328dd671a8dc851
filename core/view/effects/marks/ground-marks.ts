import {
  CustomBlending,
  DstColorFactor,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  OneFactor,
  PlaneGeometry,
  ShaderMaterial,
  SrcColorFactor,
  Vector2,
  ZeroFactor,
  type Box2,
} from 'three';
import { MARK_BUDGET } from '../../../runtime/followers/marks.ts';
import type { Mark } from '../../../runtime/frame.ts';
import { PlacedMesh } from '../../copies.ts';
import type { PartState } from '../../part-state.ts';
import { Art } from './mark-art.ts';
import { FALLOUT_GLSL, FLASH_GLSL, MOST_FLASHES } from './mark-shader.ts';
import { turnOf } from './part-marks.ts';

/** In place of a layer of the art. */
const [DUST, FLASH] = [-1, -2];
const CAPACITY = MARK_BUDGET.marks + MOST_FLASHES + 1;

const [center, size] = [new Vector2(), new Vector2()];

function groundMaterial({ uniforms, marks }: PartState): ShaderMaterial {
  const varyings = 'varying vec3 vDrawn; varying vec2 vCorner; flat varying vec4 vStyle;';
  return new ShaderMaterial({
    uniforms: { ...marks.uniforms, groundHeight: uniforms.groundHeight },
    transparent: true,
    depthWrite: false,
    polygonOffset: true,
    polygonOffsetFactor: -1,
    polygonOffsetUnits: -2,
    // Twice the product of the two: it darkens or lightens any ground, and keeps its texture, light and shadows.
    blending: CustomBlending,
    blendSrc: DstColorFactor,
    blendDst: SrcColorFactor,
    blendSrcAlpha: ZeroFactor,
    blendDstAlpha: OneFactor,
    vertexShader: /* glsl */ `
      ${varyings}
      uniform float groundHeight;
      // Its middle and half sides; its layer, turn, height over the ground in radii, and power.
      attribute vec4 area, style;
      void main() {
        vDrawn = vec3(area.xy + area.zw * position.xz, groundHeight).xzy;
        vCorner = mat2(cos(style.y), sin(style.y), -sin(style.y), cos(style.y)) * position.xz;
        vStyle = style;
        gl_Position = projectionMatrix * modelViewMatrix * vec4(vDrawn, 1.0);
      }`,
    fragmentShader: /* glsl */ `
      ${varyings}
      ${FALLOUT_GLSL}
      uniform vec3 dustColor;
      void main() {
        float radius = min(length(vec3(vCorner, vStyle.z)), 1.0);
        float blur = log2(length(fwidth(vDrawn)) * 0.5 + 1e-6);
        vec2 art = texture(markArt, vec3(0.5 + 0.5 * radius * normalize(vCorner + 1e-6), vStyle.x)).rg;
        vec3 factor = vec3(art.r * (1.0 + 0.5 * art.g));
        if (vStyle.x == ${DUST}.0) factor = mix(vec3(1.0), 1.6 * dustColor + 3.2 * dustColor.g, dustAt(vDrawn, blur));
        if (vStyle.x == ${FLASH}.0) factor = 1.0 + ${FLASH_GLSL} * min(0.6 * vStyle.w * pow(1.0 - radius, 3.0), 3.5);
        bool isEncoded = linearToOutputTexel(vec4(0.2)).r > 0.3;
        gl_FragColor = vec4(0.5 * (isEncoded ? pow(factor, vec3(0.4545)) : factor), 1.0);
      }`,
  });
}

/** Holes, scorch, dust and the light of blasts on the ground plane, whoever draws that plane. One draw call. */
export class GroundMarks extends PlacedMesh {
  /** A mark has come or gone since it was last written. */
  isStale = false;
  private readonly state: PartState;
  private readonly marks = new Map<number, Mark>();
  private readonly areas = new InstancedBufferAttribute(new Float32Array(4 * CAPACITY), 4);
  private readonly styles = new InstancedBufferAttribute(new Float32Array(4 * CAPACITY), 4);

  constructor(state: PartState) {
    super(new InstancedBufferGeometry(), groundMaterial(state));
    const { index, attributes } = new PlaneGeometry(2, 2).rotateX(-Math.PI / 2);
    Object.assign(this.geometry, { index, instanceCount: 0 });
    this.geometry.attributes = { position: attributes.position, area: this.areas, style: this.styles };
    this.name = 'ground marks';
    // Before glass.
    this.renderOrder = -1;
    this.state = state;
  }

  keep(mark: Mark): void {
    if (Math.abs(mark.point[1]) >= mark.radius * (mark.kind === 'hole' ? 0.1 : 0.9)) return;
    this.marks.set(mark.id, mark);
    this.isStale = true;
  }

  erase(id: number): void {
    if (this.marks.delete(id)) this.isStale = true;
  }

  /** `dust` is where that has settled. */
  rewrite(dust: Box2): void {
    const { state, areas, styles } = this;
    this.isStale = false;
    if (!state.scene.settings.groundPlane) return;
    const { origin } = state.placements;
    const { flashCount, flashes, flashPowers } = state.marks.uniforms;
    let count = 0;
    for (const mark of this.marks.values()) {
      const { point, radius, kind } = mark;
      areas.setXYZW(count, point[0] - origin.x, point[2] - origin.z, radius, radius);
      styles.setXYZW(count++, kind === 'hole' ? Art.pit : Art.scorch, turnOf(mark), point[1] / radius, 0);
    }
    if (!dust.isEmpty()) {
      areas.setXYZW(count, ...dust.getCenter(center).toArray(), ...dust.getSize(size).divideScalar(2).toArray());
      styles.setXYZW(count++, DUST, 0, 0, 0);
    }
    flashes.value.slice(0, flashCount.value).forEach(({ x, y, z, w: reach }, index) => {
      areas.setXYZW(count, x, z, reach, reach);
      styles.setXYZW(count++, FLASH, 0, (y + origin.y) / reach, flashPowers.value[index]);
    });
    areas.needsUpdate = styles.needsUpdate = true;
    this.geometry.instanceCount = count;
    this.visible = count > 0;
  }

  empty(): void {
    this.marks.clear();
    this.geometry.instanceCount = 0;
    this.visible = false;
  }

  override dispose(): void {
    this.geometry.dispose();
    this.material.dispose();
  }
}
