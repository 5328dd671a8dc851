import {
  DoubleSide,
  FrontSide,
  Material,
  MeshDepthMaterial,
  RawShaderMaterial,
  type Mesh,
  type MeshStandardMaterial,
  type WebGLProgramParametersWithUniforms,
  type WebGLRenderer,
} from 'three';
import { memoize } from '../memoize.ts';

export function requireWebGL(renderer: Pick<WebGLRenderer, 'render'>): void {
  if (!('isWebGPURenderer' in renderer)) return;
  throw new Error(
    "Spall cannot draw with three.js's WebGPURenderer: it places parts with GLSL, which that renderer does not run. Use WebGLRenderer.",
  );
}

/**
 * For a mesh that its own shader places. `scene.overrideMaterial` would draw it in the wrong place, so such a pass
 * leaves it out, or draws it with the material that `standIn` gives.
 */
export function guardOverrides(mesh: Mesh, standIn?: (override: Material) => Material | undefined): void {
  let count = Infinity;
  mesh.onBeforeRender = (renderer, scene, _camera, { drawRange }, material) => {
    requireWebGL(renderer);
    if (material !== scene.overrideMaterial) return;
    // three.js has chosen the material by now, but it draws nothing of a negative range.
    count = drawRange.count;
    drawRange.count = -1;
  };
  mesh.onAfterRender = (renderer, scene, camera, geometry, material) => {
    if (material !== scene.overrideMaterial) return;
    geometry.drawRange.count = count;
    const twin = standIn?.(material);
    if (twin) renderer.renderBufferDirect(camera, scene, geometry, twin, mesh, null!);
  };
}

const warnOfRaw = memoize(({ name }: Material) =>
  console.warn(`Spall leaves its parts out of a pass with the RawShaderMaterial "${name}". Use a ShaderMaterial.`),
);

/** For one skin, a twin of each override material that it has met: that material as it is now, with the skin's placing. */
export class OverrideTwins {
  private readonly twins = new Map<Material, Material>();
  private readonly own: MeshStandardMaterial;
  private readonly place: (shader: WebGLProgramParametersWithUniforms) => void;

  constructor(own: MeshStandardMaterial, place: (shader: WebGLProgramParametersWithUniforms) => void) {
    this.own = own;
    this.place = place;
  }

  of(override: Material): Material | undefined {
    if (override instanceof RawShaderMaterial) return void warnOfRaw(override);
    if (!this.twins.has(override)) {
      this.twins.set(override, this.make(override));
      override.addEventListener('dispose', this.forget);
    }
    return this.twins.get(override);
  }

  dispose(): void {
    for (const target of this.twins.keys()) this.forget({ target });
  }

  private readonly forget = ({ target }: { target: Material }): void => {
    target.removeEventListener('dispose', this.forget);
    this.twins.get(target)!.dispatchEvent({ type: 'dispose' });
    this.twins.delete(target);
  };

  /** It inherits from the game's material, so it follows every change to that with no copying. */
  private make(override: Material): Material {
    const { own, place } = this;
    const twin = Object.create(override, {
      id: { value: new Material().id },
      _listeners: { value: {} },
      version: { get: () => override.version + own.version },
      side: { get: () => (own.side === DoubleSide && override.side === FrontSide ? DoubleSide : override.side) },
      customProgramCacheKey: {
        value: () => `override${own.customProgramCacheKey()}${override.customProgramCacheKey()}`,
      },
      onBeforeCompile: {
        value(shader: WebGLProgramParametersWithUniforms, renderer: WebGLRenderer) {
          override.onBeforeCompile(shader, renderer);
          // A ShaderMaterial lends its very uniforms, which every skin would then write its tables into.
          if ('uniforms' in override) shader.uniforms = Object.create(shader.uniforms);
          place(shader);
        },
      },
    });
    const borrowed: (keyof MeshStandardMaterial)[] = [];
    if (own.polygonOffset) borrowed.push('polygonOffset', 'polygonOffsetFactor', 'polygonOffsetUnits');
    if (own.flatShading && 'flatShading' in override) borrowed.push('flatShading');
    if (own.alphaTest > 0 && override instanceof MeshDepthMaterial) borrowed.push('map', 'alphaTest');
    for (const name of borrowed) Object.defineProperty(twin, name, { get: () => own[name] });
    return twin;
  }
}
