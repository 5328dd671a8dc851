import { Canvas, useFrame, useThree } from '@react-three/fiber';
import { useEffect, useLayoutEffect, useRef, useState, type ReactNode, type RefObject } from 'react';
import type { DestructionView } from '../../core/index.ts';
import { useFile } from '../files/file-state.ts';
import { exposeToTests } from '../host/probe.ts';
import { drawPanes } from '../play/pinned-variant.ts';
import { useBake } from '../state/bake.ts';
import { notify } from '../state/notices.ts';
import { onEditorChange } from '../state/store.ts';
import { useTool } from '../state/tool.ts';
import { findTool } from '../tools/list.ts';
import { rig } from './camera-rig.ts';
import { frameOnOpening } from './framing.ts';
import { Ghost } from './ghost.tsx';
import { useViewport, type ViewportHandle } from './handle.ts';
import { LevelPicture } from './level-picture.ts';
import { listenForNavigation } from './navigation.ts';
import { Legends } from './overlays/legends.tsx';
import { keepSurveying, useSurvey } from './overlays/survey.ts';
import { listenForPointing } from './pointing.ts';
import { ViewCube } from './view-cube.tsx';
import { ViewportBar } from './viewport-bar.tsx';
import './viewport.css';

/** A graphics driver that fails at every start must not be restarted without pause. */
const RESTART_MS = 500;
/** An elevation may face away from the sun, and must still be legible. */
const DRAWING_LIGHT = 2.2;
/** A zoomed-out page needs fewer pixels than Fiber's least ratio of 1 would give it. */
const PIXEL_RATIOS: [number, number] = [0.25, 2];

interface PictureProps {
  readonly picture: LevelPicture;
  readonly paper: RefObject<HTMLCanvasElement | null>;
  onLost(): void;
}

let hasReadFirstLevel = false;

/** The first frame holds the page up while its shaders compile, and the bake reads its files through the page. */
function mayDraw(): boolean {
  return (hasReadFirstLevel ||= !!useFile.getState().hasStarted && useBake.getState().progress !== 0);
}

/** Joins the picture, the camera and the pointer to one WebGL context. */
function Picture({ picture, paper, onLost }: PictureProps): ReactNode {
  const getRoot = useThree((state) => state.get);
  const size = useThree((state) => state.size);
  useLayoutEffect(() => rig.resize(size.width, size.height), [size]);
  useEffect(frameOnce, []);
  // With a priority, it draws in place of React Three Fiber.
  useFrame(({ gl, scene, camera }) => mayDraw() && drawPanes(gl, scene, camera), 1);

  useEffect(() => {
    const { gl: renderer, scene, invalidate: request, set } = getRoot();
    const canvas = renderer.domElement;
    const invalidate = (): void => request();
    const handleOf = (view: DestructionView): ViewportHandle => ({
      ...{ view, rig, renderer, canvas, scene, invalidate, stage: picture.stage },
      get camera() {
        return rig.camera;
      },
      toScreen(point) {
        const [{ x, y }, { left, top }] = [rig.project(point), canvas.getBoundingClientRect()];
        return { x: x + left + rig.left, y: y + top };
      },
      showFrame(frame) {
        view.show(frame);
        invalidate();
      },
    });
    const followEditor = (): void => {
      if (picture.catchUp() || (!hasReadFirstLevel && mayDraw())) invalidate();
      if (!picture.view || useViewport.getState().viewport?.renderer === renderer) return;
      picture.view.addEventListener('change', invalidate);
      useViewport.setState({ viewport: handleOf(picture.view) });
    };
    const followCamera = (): void => {
      if (getRoot().camera !== rig.camera) set({ camera: rig.camera });
      picture.follow(rig);
      scene.environmentIntensity = skyLight * (rig.camera.type === 'PerspectiveCamera' ? 1 : DRAWING_LIGHT);
      invalidate();
    };

    const life = new AbortController();
    picture.stage.prepareRenderer(renderer, scene);
    const skyLight = scene.environmentIntensity;
    listenForNavigation(canvas, life.signal);
    listenForPointing(canvas, paper.current!, life.signal);
    canvas.addEventListener('webglcontextlost', onLost, { signal: life.signal });
    const stops = [onEditorChange(followEditor), rig.subscribe(followCamera)];
    followEditor();
    followCamera();
    return () => {
      life.abort();
      for (const stop of stops) stop();
    };
  }, [getRoot, picture, paper, onLost]);

  return <primitive object={picture} />;
}

let isFraming = false;

/** Needs the viewport's size, and must not start over with a new context. */
function frameOnce(): void {
  if (!isFraming) frameOnOpening();
  isFraming = true;
}

export function Viewport(): ReactNode {
  const [picture] = useState(() => new LevelPicture());
  const [context, setContext] = useState(0);
  const [restart] = useState(() => () => {
    notify('warning', 'The graphics context was lost, and the viewport was restarted. The level is intact.');
    setTimeout(() => setContext((count) => count + 1), RESTART_MS);
  });
  const paper = useRef<HTMLCanvasElement>(null);
  const isAiming = useTool(({ tool }) => findTool(tool).section !== 'transform');
  useEffect(() => {
    exposeToTests({ useViewport, useSurvey, findTool });
    return keepSurveying();
  }, []);
  return (
    <div className={isAiming ? 'viewport aiming' : 'viewport'} role="application" aria-label="Viewport" tabIndex={0}>
      <Canvas
        key={context}
        dpr={PIXEL_RATIOS}
        frameloop="demand"
        shadows="percentage"
        camera={rig.camera}
        resize={{ debounce: 0 }}
      >
        <Picture picture={picture} paper={paper} onLost={restart} />
        <Ghost />
      </Canvas>
      <canvas ref={paper} className="viewport-sketch" aria-hidden />
      <ViewportBar />
      <ViewCube />
      <Legends />
    </div>
  );
}
