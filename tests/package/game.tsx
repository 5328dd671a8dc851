// A game as its author would write it. It is type-checked against the installed package, and never run.
import RAPIER from '@dimforge/rapier3d-compat';
import DETERMINISTIC from '@dimforge/rapier3d-deterministic-compat';
import { Canvas } from '@react-three/fiber';
import { useRef } from 'react';
import {
  createWorld,
  DestructionView,
  InputError,
  loadScene,
  type Bounds,
  type Checkpoint,
  type SceneObject,
  type Vec3,
  type World,
} from 'spall';
import { createClient, DestructionServer, type Link } from 'spall/network';
import { Destruction } from 'spall/react';
import { Scene } from 'three';

declare const link: Link;
const baked = await loadScene(new ArrayBuffer(0), 'level.glb');
const [from, toward]: Vec3[] = [
  [0, 1, 5],
  [0, 1, 0],
];

await createWorld(baked, { rapier: 'simd' });
await createWorld(baked, { rapier: RAPIER, sharedWorld: new RAPIER.World({ x: 0, y: -9.81, z: 0 }) });
const world = await createWorld(baked, {
  rapier: DETERMINISTIC,
  sharedWorld: new DETERMINISTIC.World({ x: 0, y: -9.81, z: 0 }),
});
const view = new DestructionView(baked);
new Scene().add(view);

world.shoot({ from, toward, impulse: 5, damage: 100 });
world.blast({ center: toward, radius: 2 });
world.throw({ from, toward, mass: 10, speed: 20 });
world.repair('wall', 0.5);
world.schedule({ actions: [{ at: 1, type: 'signal', signal: 'go' }] });
world.setVisibility(() => true);
world.restoreDamage(world.saveDamage());
world.resume(world.checkpoint() satisfies Checkpoint);
world.raycast(from, toward)?.object satisfies string | undefined;
world.createWalker(from).move({ velocity: [1, 0, 0], jump: true }, 1 / 60);
baked.objects.filter(({ tags, properties }) => tags.includes('goal') && properties.score === 1) satisfies SceneObject[];
new InputError('why') satisfies Error;

const frame = world.advance(1 / 60);
view.show(frame);
for (const event of frame.events) {
  if (event.type === 'signal') event.signal satisfies string;
  else [event.object, event.bounds, event.standing] satisfies [string, Bounds, number];
}

new DestructionServer(world, { allows: ({ type }) => type === 'shot' }).accept(link).receive(new Uint8Array());
view.show((await createClient(baked)).advance(1 / 60));

export function Level() {
  const running = useRef<World>(null);
  return (
    <Canvas onClick={() => running.current?.signal('go')}>
      <Destruction scene={baked} ref={running} speed={0.5} onFrame={({ events }, { tick }) => [events.length, tick]} />
    </Canvas>
  );
}

// @ts-expect-error A shot needs somewhere to go.
world.shoot({ from });
// @ts-expect-error Not a build of Rapier.
await createWorld(baked, { rapier: {} });
// @ts-expect-error Only the editor has this.
view.setExplode(1);
