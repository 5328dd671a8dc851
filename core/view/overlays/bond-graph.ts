import {
  BufferAttribute,
  BufferGeometry,
  Color,
  Group,
  LineSegments,
  ShaderMaterial,
  type InstancedBufferGeometry,
} from 'three';
import { unapplyPose } from '../../geometry/pose.ts';
import { vectorAt, type Vec3 } from '../../geometry/vector.ts';
import type { Asset } from '../../structure/asset.ts';
import { BondKind, GROUND, type Bonds } from '../../structure/bonds.ts';
import type { BakedScene } from '../../structure/scene.ts';
import { instanced, listCopies } from '../copies.ts';
import type { DestructionView } from '../destruction-view.ts';
import { spreadOf } from '../model-geometry.ts';
import { PLACEMENT_HEAD_GLSL, placementGlsl } from '../part-shader.ts';
import type { PartState } from '../part-state.ts';

/** For a legend. They differ in lightness as well as hue. */
export const BOND_COLORS = {
  weld: '#4fc3ff',
  bearing: '#e69f00',
  cladding: '#7c8aa0',
  outer: '#ffffff',
  ground: '#f5e63d',
} as const;

const KIND_COLORS = {
  [BondKind.weld]: BOND_COLORS.weld,
  [BondKind.bearing]: BOND_COLORS.bearing,
  [BondKind.cladding]: BOND_COLORS.cladding,
};

/** Lines from each part's centre to the centre of each of its bonds. */
class Spokes {
  private readonly columns = { position: [], color: [], spread: [], part: [], partner: [] } as Record<string, number[]>;

  /** `part` counts within the asset; `partner` is the difference to the part across the bond, or 0 for the ground. */
  add(asset: Asset, part: number, partner: number, center: Vec3, color: Color): void {
    const { columns } = this;
    const spread = spreadOf(asset.parts, part);
    for (const point of [vectorAt(asset.parts.centroids, part), center]) {
      columns.position.push(...point);
      columns.color.push(color.r, color.g, color.b);
      columns.spread.push(...spread);
      columns.part.push(part + 1);
      columns.partner.push(partner);
    }
  }

  geometry(): BufferGeometry {
    const geometry = new BufferGeometry();
    for (const [name, values] of Object.entries(this.columns)) {
      geometry.setAttribute(name, new BufferAttribute(new Float32Array(values), name.startsWith('part') ? 1 : 3));
    }
    return geometry;
  }
}

function eachEnd(
  bonds: Bonds,
  within: boolean,
  visit: (part: number, partner: number, center: Vec3, color: Color) => void,
): void {
  const color = new Color();
  for (let bond = 0; bond < bonds.count; bond++) {
    const [a, b, kind] = [bonds.a[bond], bonds.b[bond], bonds.kinds[bond] as BondKind];
    const center = vectorAt(bonds.centroids, bond);
    color.set(
      b === GROUND ? BOND_COLORS.ground : within || kind !== BondKind.weld ? KIND_COLORS[kind] : BOND_COLORS.outer,
    );
    visit(a, b === GROUND ? 0 : b - a, center, color);
    if (b !== GROUND) visit(b, a - b, center, color);
  }
}

function assetSpokes(asset: Asset): InstancedBufferGeometry {
  const spokes = new Spokes();
  eachEnd(asset.bonds, true, (...end) => spokes.add(asset, ...end));
  return instanced(spokes.geometry());
}

function outerSpokes(state: PartState): BufferGeometry {
  const { outerBonds, objects, assets } = state.scene;
  const spokes = new Spokes();
  const copies: number[] = [];
  eachEnd(outerBonds, false, (part, partner, center, color) => {
    const object = state.objectOf(part);
    const { asset, firstPart, pose } = objects[object];
    if (state.hidden.has(object)) return;
    spokes.add(assets[asset], part - firstPart, partner, unapplyPose(pose, center), color);
    copies.push(firstPart, object, firstPart, object);
  });
  return spokes.geometry().setAttribute('copy', new BufferAttribute(new Float32Array(copies), 2));
}

function spokeMaterial(state: PartState): ShaderMaterial {
  const whileBonded = /* glsl */ `
    shown = !state.broken && (partner == 0.0 ? state.standing : partState(scenePart + int(partner)).holder == state.holder);`;
  return new ShaderMaterial({
    uniforms: state.uniforms,
    vertexColors: true,
    transparent: true,
    depthTest: false,
    depthWrite: false,
    vertexShader: /* glsl */ `
      ${PLACEMENT_HEAD_GLSL}
      attribute float partner;
      varying vec3 vInk;
      void main() {
        ${placementGlsl(whileBonded)}
        vInk = color;
        gl_Position = shown ? projectionMatrix * modelViewMatrix * vec4(transformed, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
      }`,
    fragmentShader: /* glsl */ `
      varying vec3 vInk;
      void main() {
        gl_FragColor = vec4(vInk, 0.85);
        #include <colorspace_fragment>
      }`,
  });
}

/**
 * The support graph, seen through the level. Add it beside its view, whose scene, frames and hidden objects it
 * follows by itself. A bond goes when one of its parts breaks or the two come to different holders.
 */
export class BondGraph extends Group {
  private readonly state: PartState;
  private readonly material: ShaderMaterial;
  private readonly outerBonds: LineSegments;
  /** By asset key. */
  private readonly assets = new Map<string, LineSegments<InstancedBufferGeometry>>();
  private drawn?: { readonly scene: BakedScene; readonly hidden: ReadonlySet<number> };

  constructor(view: DestructionView) {
    super();
    this.state = view.state;
    this.material = spokeMaterial(view.state);
    this.outerBonds = this.addLines(new BufferGeometry());
  }

  /** three.js calls this before each frame, which is the time to catch up with the view. */
  override updateMatrixWorld(force?: boolean): void {
    const { scene, hidden } = this.state;
    if (this.visible && (this.drawn?.scene !== scene || this.drawn.hidden !== hidden)) this.rebuild();
    super.updateMatrixWorld(force);
  }

  override dispose(): void {
    for (const lines of [this.outerBonds, ...this.assets.values()]) lines.geometry.dispose();
    this.material.dispose();
    this.removeFromParent();
  }

  private addLines<Geometry extends BufferGeometry>(geometry: Geometry): LineSegments<Geometry> {
    const lines = new LineSegments(geometry, this.material);
    Object.assign(lines, { frustumCulled: false, renderOrder: 10, raycast: () => undefined });
    this.add(lines);
    return lines;
  }

  private rebuild(): void {
    const { scene, hidden, placements, users } = this.state;
    this.drawn = { scene, hidden };
    this.position.copy(placements.origin);
    this.outerBonds.geometry.dispose();
    this.outerBonds.geometry = outerSpokes(this.state);
    for (const [key, lines] of this.assets) {
      if (users.has(key)) continue;
      lines.removeFromParent().geometry.dispose();
      this.assets.delete(key);
    }
    for (const [key, { asset, objects }] of users) {
      if (asset.bonds.count === 0) continue;
      const lines = this.assets.get(key) ?? this.addLines(assetSpokes(asset));
      this.assets.set(key, lines);
      listCopies(
        lines.geometry,
        scene,
        objects.filter((object) => !hidden.has(object)),
      );
    }
  }
}
