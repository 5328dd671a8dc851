import { DataTexture, Mesh, MeshLambertMaterial, PlaneGeometry, SRGBColorSpace, type Vector3 } from 'three';
import type { Look } from '../../looks/looks.ts';
import { SIDE } from '../../looks/noise.ts';
import { paint } from '../../looks/painting.ts';
import { keepPatch } from '../kept-patch.ts';
import { tiling } from '../surfaces/tiling.ts';

/** Packed earth and grit: darker and warmer than concrete, so that rubble shows on it. */
const EARTH: Look = { texture: 'earth', size: 3, color: 0x868075 };

/** The texture is read at 1, 1/8 and 1/64 of its scale, so all three repeat over this many metres. */
const PERIOD = 64 * EARTH.size;

/** The plane y = 0, kept under the camera. It fills most of the picture, so its shading is the cheapest there is. */
export class Ground extends Mesh<PlaneGeometry, MeshLambertMaterial> {
  private readonly uniforms = { reach: { value: 1 }, shift: { value: [0, 0] } };

  constructor() {
    const map = tiling(new DataTexture(new Uint8Array(paint(EARTH).colors.buffer), SIDE, SIDE));
    map.colorSpace = SRGBColorSpace;
    // Pushed back, so that floors and grids lying on it win.
    const material = new MeshLambertMaterial({
      map,
      polygonOffset: true,
      polygonOffsetFactor: 1,
      polygonOffsetUnits: 2,
    });
    const geometry = new PlaneGeometry(2, 2, 24, 24).rotateX(-Math.PI / 2);
    // Small triangles near the camera, where one huge one would lose its depth and texture to rounding.
    geometry.attributes.position.array.forEach((value, i, values) => (values[i] = value ** 3));
    super(geometry, material);
    material.onBeforeCompile = (shader) => {
      Object.assign(shader.uniforms, this.uniforms);
      shader.vertexShader = `uniform float reach; uniform vec2 shift;\n${shader.vertexShader}`.replace(
        '#include <uv_vertex>',
        `vMapUv = (position.xz * reach + shift) / ${EARTH.size.toFixed(1)};`,
      );
      shader.fragmentShader = shader.fragmentShader
        .replace(
          '#include <map_fragment>',
          /* glsl */ `
          float patches = textureLod(map, vMapUv.yx / 8.0, 1.0).a + textureLod(map, vMapUv / 64.0, 1.0).a - 1.0;
          diffuseColor.rgb *= texture2D(map, vMapUv).rgb * (1.0 + patches * vec3(0.34, 0.3, 0.27));`,
        )
        .replace('#include <lights_fragment_maps>', 'irradiance += vec3(1.15, 1.35, 1.7);')
        .replace('#include <envmap_fragment>', '');
    };
    keepPatch(material);
    this.receiveShadow = true;
    this.frustumCulled = false;
    this.renderOrder = 2;
  }

  follow(eye: Vector3, reach: number): void {
    this.position.set(eye.x, 0, eye.z);
    this.scale.set(reach, 1, reach);
    this.uniforms.reach.value = reach;
    this.uniforms.shift.value = [eye.x % PERIOD, eye.z % PERIOD];
    this.updateMatrixWorld();
  }

  override dispose(): void {
    for (const each of [this.geometry, this.material, this.material.map]) each?.dispose();
  }
}
