import { N8AOPass } from 'n8ao';
import {
  BufferGeometry,
  CustomBlending,
  Float32BufferAttribute,
  Mesh,
  MeshDepthMaterial,
  OneFactor,
  Scene,
  ShaderMaterial,
  SrcColorFactor,
  WebGLRenderTarget,
  ZeroFactor,
  type Camera,
  type Material,
  type Object3D,
  type WebGLRenderer,
} from 'three';

/** The reach is in metres: enough for the corners of a room, and for the gaps in a pile of rubble. */
const SETTINGS = { aoRadius: 1.2, intensity: 3, autoRenderBeauty: false, gammaCorrection: false };
/** After all that is solid, and before the list of what is transparent. */
const RENDER_ORDER = 1000;

/**
 * Ambient occlusion by N8AO, as a mesh that darkens the solid part of the picture. Glass, dust and overlays are drawn
 * over it, so they keep their colours, and the scene's own shaders are the same at every quality.
 */
export class Occlusion extends Mesh {
  readonly #shade: WebGLRenderTarget;
  readonly #depth = new MeshDepthMaterial({ colorWrite: false });
  /** The library would search the real scene in each frame, and needs only its fog. */
  readonly #fogged = new Scene();
  /** By the type of camera, which the library compiles into its shaders. */
  readonly #passes = new Map<string, N8AOPass>();

  constructor() {
    const shade = new WebGLRenderTarget(1, 1, { depthBuffer: false });
    const corners = new Float32BufferAttribute([-1, -1, 0, 3, -1, 0, -1, 3, 0], 3);
    const material = new ShaderMaterial({
      uniforms: { shade: { value: shade.texture } },
      vertexShader: /* glsl */ `
        varying vec2 vUv;
        void main() { vUv = 0.5 * position.xy + 0.5; gl_Position = vec4(position, 1.0); }`,
      fragmentShader: /* glsl */ `
        uniform sampler2D shade;
        varying vec2 vUv;
        void main() { gl_FragColor = texture2D(shade, vUv); }`,
      depthTest: false,
      depthWrite: false,
      blending: CustomBlending,
      blendSrc: ZeroFactor,
      blendDst: SrcColorFactor,
      blendSrcAlpha: ZeroFactor,
      blendDstAlpha: OneFactor,
    });
    super(new BufferGeometry().setAttribute('position', corners), material);
    this.#shade = shade;
    this.frustumCulled = false;
    this.renderOrder = RENDER_ORDER;
  }

  /** Works out the shade for one frame. It leaves another render target set. */
  update(renderer: WebGLRenderer, scene: Scene, camera: Camera, width: number, height: number, isFine: boolean): void {
    const pass = this.#passFor(camera);
    pass.camera = camera;
    pass.setSize(width, height);
    Object.assign(pass.configuration, { halfRes: !isFine, aoSamples: isFine ? 32 : 16 });
    this.#shade.setSize(width, height);
    this.#fogged.fog = scene.fog;
    renderer.setRenderTarget(pass.beautyRenderTarget);
    this.#drawDepths(renderer, scene, camera);
    pass.render(renderer, this.#shade);
  }

  /** Gives back the memory of its pictures, until the next `update`. */
  shrink(): void {
    for (const each of [this.#shade, ...this.#passes.values()]) each.setSize(2, 2);
  }

  /** The renderer's figures are the level's, so this mesh takes itself off them. */
  override onAfterRender({ info }: WebGLRenderer): void {
    info.render.calls--;
    info.render.triangles--;
  }

  #passFor(camera: Camera): N8AOPass {
    let pass = this.#passes.get(camera.type);
    if (pass) return pass;
    this.#passes.set(camera.type, (pass = new N8AOPass(this.#fogged, camera, 2, 2)));
    Object.assign(pass.configuration, SETTINGS);
    pass.setDisplayMode('AO');
    return pass;
  }

  #drawDepths(renderer: WebGLRenderer, scene: Scene, camera: Camera): void {
    const clear: Object3D[] = [];
    scene.traverseVisible((child) => (child as { material?: Material }).material?.transparent && clear.push(child));
    for (const child of clear) child.visible = false;
    scene.overrideMaterial = this.#depth;
    renderer.shadowMap.autoUpdate = false;
    renderer.render(scene, camera);
    renderer.shadowMap.autoUpdate = true;
    scene.overrideMaterial = null;
    for (const child of clear) child.visible = true;
  }
}
