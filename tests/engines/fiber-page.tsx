import { Canvas } from '@react-three/fiber';
import { Component, createRef, StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { loadScene } from '../../core/index.ts';
import { Destruction } from '../../core/react.tsx';
import { World } from '../../core/runtime/world.ts';

const page: any = {
  world: createRef(),
  events: [],
  disposed: 0,
  level: await loadScene(await (await fetch('level.glb')).arrayBuffer()),
};
const { dispose } = World.prototype;
World.prototype.dispose = function () {
  page.disposed++;
  dispose.call(this);
};

class Boundary extends Component<any, any> {
  override state = { error: undefined };
  static getDerivedStateFromError = (error) => ({ error });
  override render = () => (this.state.error ? <p role="alert">{String(this.state.error)}</p> : this.props.children);
}

const root = createRoot(document.querySelector('main')!);
page.render = (props, key = 0) =>
  root.render(
    <StrictMode>
      <Boundary>
        <Canvas
          camera={{ position: [0, 1.5, 3], rotation: [0, 0, 0] }}
          gl={{ preserveDrawingBuffer: true }}
          onCreated={(state) => (page.three = state)}
        >
          <ambientLight intensity={3} />
          {props && (
            <Destruction
              key={key}
              scene={page.level}
              ref={page.world}
              onFrame={({ events }) => page.events.push(...events)}
              {...props}
            />
          )}
        </Canvas>
      </Boundary>
    </StrictMode>,
  );

/** Of the pixel in the middle: 255 where something is drawn. */
page.opacity = () => {
  const gl = page.three.gl.getContext();
  const pixel = new Uint8Array(4);
  gl.readPixels(gl.drawingBufferWidth / 2, gl.drawingBufferHeight / 2, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
  return pixel[3];
};

Object.assign(globalThis, { page });
