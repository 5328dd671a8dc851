import { CylinderGeometry, Matrix4, MeshStandardMaterial } from 'three';
import { BAR_STEEL, barRuns } from '../../../looks/exposed-bars.ts';
import { memoize } from '../../../memoize.ts';
import type { Asset } from '../../../structure/asset.ts';
import { GROUND, type Bonds } from '../../../structure/bonds.ts';
import { BROKEN } from '../../../structure/holders.ts';
import { isAssetOf } from '../../../techniques/contract.ts';
import { Role, type LayeredData } from '../../../techniques/layered/data.ts';
import { layeredTechnique } from '../../../techniques/layered/technique.ts';
import { Instances } from '../../effects/instances.ts';
import { rodMatrix } from '../../effects/rod-matrix.ts';
import type { PartState } from '../../part-state.ts';

const matrix = new Matrix4();

const groundedParts = memoize(({ a, b }: Bonds) => new Set(a.filter((_, bond) => b[bond] === GROUND)));

function ribbedSteel(): MeshStandardMaterial {
  const material = new MeshStandardMaterial(BAR_STEEL);
  material.onBeforeCompile = (shader) => {
    shader.vertexShader = `varying float vRib;\n${shader.vertexShader}`.replace(
      '#include <begin_vertex>',
      '$&\nvRib = 4.0 * position.y * length(instanceMatrix[1].xyz) / length(instanceMatrix[0].xyz) + 2.0 * position.x;',
    );
    shader.fragmentShader = `varying float vRib;\n${shader.fragmentShader}`.replace(
      '#include <color_fragment>',
      'diffuseColor.rgb *= 1.0 + 0.55 * sin(vRib) * (1.0 - smoothstep(1.0, 3.0, fwidth(vRib)));',
    );
  };
  return material;
}

/** The exposed bars of every layered object, as short rods in one draw call. */
export class Rebar extends Instances {
  private readonly state: PartState;
  /** By object: a matrix for each rod. */
  private readonly rods = new Map<number, number[]>();

  constructor(state: PartState) {
    super(new CylinderGeometry(1, 1, 1, 7), ribbedSteel());
    this.state = state;
  }

  show(): void {
    const { scene, changed } = this.state;
    let bent = false;
    for (const object of changed) {
      const asset = scene.assets[scene.objects[object].asset];
      if (!isAssetOf(layeredTechnique, asset)) continue;
      this.rods.set(object, this.rodsOf(object, asset));
      bent = true;
    }
    if (bent) this.followHidden();
  }

  followHidden(): void {
    const lists = [...this.rods].filter(([object]) => !this.state.hidden.has(object)).map(([, rods]) => rods);
    this.resize(lists.reduce((sum, list) => sum + list.length / 16, 0));
    let at = 0;
    for (const list of lists) {
      this.instanceMatrix.set(list, at);
      at += list.length;
    }
  }

  empty(): void {
    this.rods.clear();
    this.resize(0);
  }

  private rodsOf(object: number, { data, parts }: Asset<LayeredData>): number[] {
    const { state } = this;
    const { firstPart } = state.scene.objects[object];
    const holderOf = (cell: number): number => state.holderOf(firstPart + cell);
    const anyCell = parts.roles.some((role, part) => role === Role.cell && holderOf(part) !== BROKEN);
    if (!anyCell) return [];
    const matrixOf = (cell: number | undefined): Matrix4 =>
      (cell === undefined ? undefined : state.matrixOf(firstPart + cell, matrix)) ??
      state.placements.matrix(object, matrix);
    const isRooted = (cell: number): boolean => groundedParts(state.scene.outerBonds).has(firstPart + cell);
    const rods: number[] = [];
    for (const { points } of barRuns(data, { holderOf, isRooted, matrixOf })) {
      for (let i = 1; i < points.length; i++)
        rodMatrix(points[i - 1], points[i], data.barRadius).toArray(rods, rods.length);
    }
    return rods;
  }
}
