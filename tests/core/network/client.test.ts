import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { loadScene } from '../../../core/index.ts';
import { createClient } from '../../../core/network.ts';
import { madeUpUpdates, standIns } from '../../../core/network/rehearsal.ts';

async function clientOf(scene, warmUp) {
  const client = await createClient(scene, { warmUp });
  onTestFinished(() => client.dispose());
  return client;
}

test.each(['layered', 'graph', 'alpha-clip', 'deformable'])(
  "a client's warm-up breaks a stand-in, and leaves the level intact: %s",
  async (technique) => {
    const scene = await loadScene(readFileSync(new URL(`../../fixtures/saves-1/${technique}.glb`, import.meta.url)));
    const standIn = new Map(standIns(scene)).get(technique);
    const rehearsing = await clientOf(standIn, false);
    for (const update of madeUpUpdates(standIn)) rehearsing.receive(update);
    expect(rehearsing.advance(0.1).events).toContainEqual(expect.objectContaining({ type: 'break', cause: 'shot' }));

    const [warm, cold] = [await clientOf(scene, true), await clientOf(scene, false)];
    expect(warm.hash()).toBe(cold.hash());
    expect(warm.advance(0.1)).toMatchObject({ addedRubble: [], events: [] });
  },
);
