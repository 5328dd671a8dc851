import { boundsAt } from '../geometry/bounds.ts';
import { applyPose, IDENTITY_POSE } from '../geometry/pose.ts';
import { addScaled, distance, normalize, scale, subtract, vectorAt, ZERO, type Vec3 } from '../geometry/vector.ts';
import { groupBy } from '../group-by.ts';
import { poseOfBody, vectorOf, VELOCITY } from '../physics/body.ts';
import type { Impact } from '../runtime/state/changes.ts';
import { isHeapRow, volumeIn } from '../runtime/state/heaps.ts';
import { barOf, isBarRow } from '../runtime/state/joints.ts';
import { markBlast, markShot } from '../runtime/state/marking.ts';
import type { Queries } from '../runtime/state/queries.ts';
import { isIslandRow, ISLAND_ROW, isParted } from '../runtime/state/record.ts';
import type { State } from '../runtime/state/state.ts';
import { BROKEN, STANDING } from '../structure/holders.ts';
import { NO_PART } from '../structure/pick.ts';
import { BLAST_SPEED, SHOT_SPEED, type Blow } from '../techniques/behaviour.ts';
import { collapseBlow } from '../techniques/collapse-blow.ts';
import { BLOW_CAUSES, IMPACT_ROW, malformedMessage, OBJECT_EVENTS, type Update } from './messages.ts';

/** The speed of pieces whose cause came with no details, in m/s. */
const CRUMBLING_SPEED = 1.5;
/** What a shot hit lies within this many metres of where the server says. */
const AIM = 0.05;

/** Takes the place of the rules: it does to a client's state what the server's updates say. */
export function mirrorUpdate(state: State, queries: Queries, update: Update): void {
  const { structure } = state;
  const { breaks, moves, heaps } = unpack(state, queries, update);
  const impacts = unpackImpacts(update.x);
  const changed = new Set([...breaks.map(({ part }) => part), ...moves.keys()]);
  const losers = new Set([...changed].map((part) => structure.holders[part]));
  const rows = whereShown(state, update.i, moves);
  const cracked = new Set(
    [...changed]
      .flatMap((part) => [...structure.bondsOf(part)])
      .concat(update.c)
      .filter((bond) => structure.cut[bond] && !isParted(structure, bond)),
  );

  for (const [object, entry] of update.r) state.setEntry(object, entry ?? undefined);
  if (update.s) state.spent = new Set(update.s);
  if (update.j) state.bars = update.j.map((bar) => (typeof bar === 'number' ? state.bars[bar] : barOf(bar)));
  for (const row of heaps) {
    // It may have been emptied, and filled again on another floor at the same height.
    const known = state.heaps.cellOf(row);
    if (known.floor !== row[3]) state.heap(known, []);
    state.heap(state.heaps.cellOf(row), row.slice(4));
  }
  // The server sends the cells where they land.
  state.heaps.deposits = [];
  for (const impact of impacts) {
    const { point, direction, energy } = impact;
    const part = (direction && queries.raycast(addScaled(point, direction, -AIM), direction, 2 * AIM)?.part) ?? NO_PART;
    show(state, part === NO_PART ? impact : { ...impact, material: structure.materialOf(part).id });
    if (direction) markShot(queries, point, part, energy);
  }
  for (const { part, cause } of breaks) {
    if (!structure.isBroken(part)) state.break(part, blowFor(queries, part, cause, impacts), 'unsupported');
  }
  // The server says what falls.
  state.shaken.clear();
  state.cracked.clear();
  for (const [part, holder] of moves) state.move(part, holder);
  for (const [part, damage] of update.d) state.wear(part, damage);
  for (const bond of update.c) if (!cracked.delete(bond)) cracked.add(bond);
  for (const bond of [...changed].flatMap((part) => [...structure.bondsOf(part)]).concat(update.c)) {
    if (isParted(structure, bond) || cracked.has(bond)) state.cut(bond);
    else state.mendBond(bond);
  }
  regroupIslands(state, rows, moves, losers);
  for (const { point, radius } of impacts) if (radius) markBlast(queries, point, radius);

  for (const event of update.e) {
    if (typeof event === 'string') state.note({ type: 'signal', signal: event });
    else {
      const [name, object] = [OBJECT_EVENTS[event[0]], event[1]];
      const standing = structure.standingCounts[object];
      if (name === 'repair' || name === 'remove' || name === 'demolish')
        state.note({ type: 'acted', action: name, object, standing });
      else state.note({ type: 'fell', object, bounds: boundsAt(event[2], 0), cause: name, standing });
    }
  }
}

/** Throws, before anything is changed, for an update that names what does not exist. */
function unpack(state: State, queries: Queries, update: Update) {
  const { partCount, bondCount, scene } = queries.structure;
  const require = (sound: boolean): void => {
    if (!sound) throw malformedMessage();
  };
  let part = 0;
  const breaks = update.b.flatMap(([cause, ...steps]) =>
    steps.map((step) => {
      part += step;
      require(part >= 0 && part < partCount && cause in BLOW_CAUSES);
      return { part, cause: BLOW_CAUSES[cause] };
    }),
  );
  require(
    update.i.every(
      (row) =>
        row.length === ISLAND_ROW && isIslandRow(row) && Number.isInteger(row[0]) && row[0] >= 0 && row[0] < partCount,
    ),
  );
  const moves = new Map<number, number>();
  for (const [holder, ...runs] of update.h) {
    require(holder === STANDING || holder === BROKEN || update.i.some(([id]) => id === holder));
    for (let at = 0, end = 0; at < runs.length; at += 2) {
      const start = end + runs[at];
      end = start + runs[at + 1];
      require(runs[at] >= 0 && end > start && end <= partCount && moves.size <= partCount);
      for (let each = start; each < end; each++) {
        require(!moves.has(each));
        moves.set(each, holder);
      }
    }
  }
  const objects = [
    ...update.r.map(([object]) => object),
    ...update.e.flatMap((event) => (typeof event === 'string' ? [] : [event[1]])),
  ];
  require(objects.every((object) => object < scene.objects.length) && update.c.every((bond) => bond < bondCount));
  require(
    update.j?.every((bar) => (typeof bar === 'number' ? bar < state.bars.length : isBarRow(partCount, bar))) ?? true,
  );
  const heaps = update.p.map((row) => {
    const { strata } = state.heaps.cellOf(row);
    return row.map((value, at) => (at > 4 && at % 2 === 1 && value === 0 ? volumeIn(strata, row[at - 1]) : value));
  });
  require(update.d.every(([each]) => each < partCount) && heaps.every((row) => isHeapRow(scene, row)));
  for (const [object, entry] of update.r) if (entry) queries.checkEntry(object, entry);
  return { breaks, moves, heaps };
}

/** A new island starts where its parts are shown now, and makes its way from there to where the server has it. */
function whereShown(state: State, rows: readonly number[][], moves: ReadonlyMap<number, number>): number[][] {
  const formerHolders = new Map(Array.from(moves, ([part, holder]) => [holder, state.structure.holders[part]]));
  return rows.map((row) => {
    const holder = formerHolders.get(row[0]) ?? row[0];
    const body = state.islands[holder]?.body;
    const pose = holder === STANDING ? IDENTITY_POSE : body && poseOfBody(body);
    return pose ? row.toSpliced(4, VELOCITY, ...applyPose(pose, vectorOf(row, 1)), ...pose.rotation) : row;
  });
}

function regroupIslands(
  state: State,
  rows: readonly number[][],
  moves: ReadonlyMap<number, number>,
  losers: ReadonlySet<number>,
): void {
  const { structure, islands } = state;
  const gained = groupBy(moves.keys(), (part) => moves.get(part));
  for (const [id, ...row] of rows) {
    const known = islands[id];
    const pivot = vectorAt(row, 0);
    if (known && !gained.has(id) && distance(known.body.pivot, pivot) === 0) continue;
    // The id has been used again, perhaps for some of the same parts.
    const parts = [...new Set([...(known?.parts ?? []), ...(gained.get(id) ?? [])])].filter(
      (part) => structure.holders[part] === id,
    );
    if (known) state.end(known);
    if (parts.length > 0) state.formAt([id, ...row], parts);
  }
  for (const id of losers) if (islands[id]) state.shed(islands[id]);
}

function unpackImpacts(rows: Float32Array = new Float32Array(0)): Impact[] {
  return Array.from({ length: rows.length / IMPACT_ROW }, (_, index): Impact => {
    const [code, x, y, z, dx, dy, dz, radius, energy] = rows.subarray(IMPACT_ROW * index);
    const point: Vec3 = [x, y, z];
    if (BLOW_CAUSES[code] === 'shot') return { cause: 'shot', point, energy, direction: normalize([dx, dy, dz]) };
    return BLOW_CAUSES[code] === 'blast'
      ? { cause: 'blast', point, energy, radius }
      : { cause: 'impact', point, energy };
  });
}

function show(state: State, impact: Impact): void {
  const { point, direction = ZERO, radius = impact.cause === 'shot' ? 0.12 : 1 } = impact;
  state.note({ type: 'impact', impact });
  state.note({
    type: 'puff',
    puff: {
      part: NO_PART,
      point,
      velocity: scale(direction, -2),
      chips: impact.cause === 'blast' ? 30 : 4,
      radius,
    },
  });
}

/** A break costs a byte or two because it carries no details: they come from the nearest impact of its cause. */
function blowFor(queries: Queries, part: number, cause: Blow['cause'], impacts: readonly Impact[]): Blow {
  const plain: Blow = { ...collapseBlow(queries, part, CRUMBLING_SPEED), cause };
  const apart = (impact: Impact): number => distance(impact.point, plain.point);
  const [nearest] = impacts.filter((impact) => impact.cause === cause).sort((a, b) => apart(a) - apart(b));
  if (nearest?.direction) return { ...plain, point: nearest.point, direction: nearest.direction, speed: SHOT_SPEED };
  if (!nearest?.radius) return plain;
  const { point: center, radius } = nearest;
  const speed = BLAST_SPEED * Math.max(1 - (0.75 * apart(nearest)) / radius, 0.25);
  return { ...plain, direction: normalize(subtract(plain.point, center)), speed, blast: { center, radius } };
}
