import assert from 'node:assert/strict';
import { exportScene, STANDING, unsupportedParts } from '../../../core/authoring.ts';
import { createWorld, loadScene } from '../../../core/index.ts';
import { Spill, SPILL_ROW } from '../../../core/runtime/frame.ts';
import { isParted } from '../../../core/runtime/state/record.ts';

/** The path to the first number that is not finite. Only a piece's lifetime may be endless. */
function unfinite(value) {
  if (typeof value === 'number') return Number.isFinite(value) ? undefined : `=${value}`;
  if (typeof value !== 'object' || value === null) return undefined;
  if (ArrayBuffer.isView(value)) return (value as Float64Array).every(Number.isFinite) ? undefined : '[]';
  for (const [key, member] of Object.entries(value)) {
    const checked = key === 'spills' ? member.filter((_, at) => at % SPILL_ROW !== Spill.life) : member;
    const path = key === 'expires' ? undefined : unfinite(checked);
    if (path) return `.${key}${path}`;
  }
  return undefined;
}

function assertSound(world) {
  const { structure, scene, stats } = world;
  const frame = world.advance(0);
  assert.equal(unfinite(frame), undefined, `frame${unfinite(frame)} at tick ${world.tick}`);
  assert.ok(stats.peakRubble <= scene.settings.rubble.max, 'rubble is over its budget');
  const floating = unsupportedParts(structure).filter((part) => structure.holders[part] === STANDING);
  assert.equal(floating.length, 0, `parts stand on nothing at tick ${world.tick}`);
  for (let bond = 0; bond < structure.bondCount; bond++)
    assert.ok(structure.cut[bond] || !isParted(structure, bond), 'a bond joins two bodies');
  return frame.events;
}

export function runTo(world, tick) {
  const events = [];
  while (world.tick < tick) {
    world.step();
    if (world.tick % 6 === 0 || world.tick === tick) events.push(...assertSound(world));
  }
  return events;
}

const reportsOf = (world) => world.scene.objects.map(({ id }) => world.report(id));

/** Throws unless the scene plays soundly, and the same from its export, from a checkpoint and from a damage record. */
export async function assertPromisesKept(scene, script) {
  const end = Math.round(script.seconds * scene.settings.tickRate);
  // Straight after an action, when the most is under way.
  const latest = Math.max(0, ...script.actions.map(({ at }) => at).filter((at) => at < 0.8 * script.seconds));
  const middle = Math.round(latest * scene.settings.tickRate) + 1;
  const world = await createWorld(scene);
  const other = await createWorld(await loadScene(await exportScene(scene), 'scene.glb'));
  for (const each of [world, other]) each.schedule(script);

  const early = runTo(world, middle);
  const [checkpoint, record, hash, reports] = [world.checkpoint(), world.saveDamage(), world.hash(), reportsOf(world)];
  const late = runTo(world, end);
  assert.equal(unfinite(reportsOf(world)), undefined, `report${unfinite(reportsOf(world))}`);

  assert.deepEqual(runTo(other, end), [...early, ...late], 'the export has other events');
  assert.equal(other.hash(), world.hash(), 'the export has another hash');

  other.resume(checkpoint);
  assert.deepEqual(runTo(other, end), late, 'a resumed run has other events');
  assert.equal(other.hash(), world.hash(), 'a resumed run has another hash');

  other.restoreDamage(record);
  assert.equal(other.hash(), hash, 'a restored record has another hash');
  assert.deepEqual(reportsOf(other), reports, 'a restored record has other reports');
  runTo(other, end + 30);
  other.restoreDamage(world.saveDamage());
  for (const each of [world, other]) each.dispose();
}
