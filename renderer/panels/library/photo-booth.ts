import {
  ACESFilmicToneMapping,
  Box3,
  DirectionalLight,
  HemisphereLight,
  OrthographicCamera,
  Scene,
  Vector3,
  WebGLRenderer,
} from 'three';
import { boundsCorners, BROKEN, DestructionView, stillFrame, type BakedScene } from '../../../core/authoring.ts';

const TOWARD_CAMERA = new Vector3(0.75, 0.55, 1).normalize();
/** Of the picture's side, the share that the subject may fill. */
const FILL = 0.88;
/** A second drawing context is kept only while there is work for it. */
const IDLE_MS = 20_000;

export interface Photo {
  /** A data URL of a square picture with a clear background. */
  readonly url: string;
  /** The share of its side that one upright metre covers. */
  readonly metre: number;
}

/** The game's own view under plain lights: with no sky and no shadows, it is cheap even with no GPU. */
class Booth {
  readonly renderer = new WebGLRenderer({ alpha: true, antialias: true, powerPreference: 'low-power' });
  private readonly studio = new Scene();
  private readonly view: DestructionView;

  constructor(first: BakedScene) {
    const key = new DirectionalLight(0xfff2e0, 3);
    key.position.set(-0.35, 0.8, 0.7);
    this.view = new DestructionView(first);
    this.studio.add(this.view, key, new HemisphereLight(0xdfe8f5, 0x6f665c, 1.7));
    this.renderer.toneMapping = ACESFilmicToneMapping;
    this.renderer.debug.checkShaderErrors = false;
  }

  async take(scene: BakedScene, pixels: number, broken: readonly number[]): Promise<Photo> {
    const { renderer, studio, view } = this;
    view.setScene(scene);
    if (broken.length > 0) {
      const [holders, wear] = [new Int32Array(broken.length).fill(BROKEN), new Float32Array(broken.length)];
      view.show({ ...stillFrame([]), parts: Uint32Array.from(broken), holders, wear });
    }
    await view.ready;
    const corners = boundsCorners(view.bounds).map((corner) => new Vector3(...corner));
    const box = new Box3().setFromPoints(corners);
    const reach = box.getSize(new Vector3()).length();
    const camera = new OrthographicCamera();
    camera.position.copy(box.getCenter(new Vector3())).addScaledVector(TOWARD_CAMERA, reach);
    camera.lookAt(box.getCenter(new Vector3()));
    camera.updateMatrixWorld();
    const { max } = new Box3().setFromPoints(corners.map((corner) => camera.worldToLocal(corner)));
    const half = Math.max(max.x, max.y) / FILL;
    Object.assign(camera, { left: -half, right: half, top: half, bottom: -half, near: 0, far: 2 * reach });
    camera.updateProjectionMatrix();
    renderer.setSize(pixels, pixels, false);
    renderer.render(studio, camera);
    // Unlike toDataURL, this does not hold the page up while the picture is drawn.
    const blob = await new Promise<Blob | null>((done) => renderer.domElement.toBlob(done, 'image/webp', 0.9));
    if (!blob || renderer.getContext().isContextLost()) throw new Error('The picture could not be drawn.');
    return { url: await dataUrlOf(blob), metre: Math.sqrt(1 - TOWARD_CAMERA.y ** 2) / (2 * half) };
  }

  dispose(): void {
    this.view.dispose();
    this.renderer.dispose();
    this.renderer.getContext().getExtension('WEBGL_lose_context')?.loseContext();
  }
}

function dataUrlOf(blob: Blob): Promise<string> {
  const reader = new FileReader();
  reader.readAsDataURL(blob);
  return new Promise((done) => reader.addEventListener('loadend', () => done(String(reader.result))));
}

let booth: Booth | undefined;
let queue: Promise<unknown> = Promise.resolve();
let idleTimer: ReturnType<typeof setTimeout> | undefined;

function close(): void {
  booth?.dispose();
  booth = undefined;
}

/** The scene must have an object. Pictures are taken one after another. */
export function photograph(scene: BakedScene, pixels: number, brokenParts: readonly number[] = []): Promise<Photo> {
  const photo = queue.then(() => {
    clearTimeout(idleTimer);
    return (booth ??= new Booth(scene)).take(scene, pixels, brokenParts);
  });
  queue = photo.then(() => (idleTimer = setTimeout(close, IDLE_MS)), close);
  return photo;
}
