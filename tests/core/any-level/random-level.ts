import { Random } from '../../../core/geometry/random.ts';
import { MODELS } from './models.ts';

const MATERIALS = ['concrete', 'reinforced-concrete', 'brick', 'wood', 'glass', 'steel', 'own'];
const PATTERNS = ['voronoi', 'brick', 'radial', 'splinter', 'slice'];
const SOLIDS = ['pillar', 'wall', 'sandbags', 'block', 'block', 'block', 'barrel', 'sheet', 'model', 'model', 'model'];

/** `wildness` is the chance that a number comes from anywhere in its field's range, and not from its usual one. */
export function dice(seed, wildness) {
  const random = new Random(seed);
  const chance = (share) => random.next() < share;
  const pick = (list) => list[Math.floor(random.next() * list.length)];
  const whole = (low, high) => random.integer(low, high);
  const between = (low, high) => +random.between(low, high).toPrecision(3);
  const wild = (low, high) =>
    chance(0.3) ? pick([low, high]) : +(10 ** random.between(Math.log10(low || 1e-6), Math.log10(high))).toPrecision(3);
  return {
    chance,
    pick,
    whole,
    between,
    number: (low, high, least, most) => (chance(wildness) ? wild(least, most) : between(low, high)),
    /** Each field is there by this chance. */
    some: (share, fields) => Object.fromEntries(Object.entries(fields).filter(() => chance(share))),
    many: (low, high, make) => Array.from({ length: whole(low, high) }, (_, index) => make(index)),
  };
}

function ownFields(kind, roll) {
  const { pick, whole, between, number, some, many, chance } = roll;
  const length = (low, high) => number(low, high, 0.001, 10_000);
  const size = (low = 0.3, high = 2) => [length(low, high), length(low, high), length(low, high)];
  const spot = () => ({ x: between(-1, 1), y: between(0, 1), z: between(-1, 1), radius: length(0.1, 1) });
  const openings = () =>
    many(1, 3, () => ({ x: between(-1, 1), y: pick([0, 0.2, 0.5]), width: length(0.1, 1), height: length(0.1, 1) }));
  // Tiles and cells grow with the object, so that a large one stays quick to bake.
  const tiled = (box) => ({
    size: box,
    ...Object.fromEntries(
      ['tileSize', 'cellSize', 'layerHeight'].map((name) => [name, Math.max(Math.max(...box) / whole(1, 6), 0.001)]),
    ),
    tileThickness: chance(0.2) ? 0 : Math.min(Math.min(...box) * between(0.01, 0.3), 1),
    ...some(0.25, {
      failure: 'stress',
      material: pick(MATERIALS),
      mode: 'shatter',
      irregular: true,
      popRadius: number(0, 1, 0, 100),
      minPieces: whole(1, 30),
      maxPieces: whole(1, 30),
      shatterPieces: whole(1, 60),
      barRadius: length(0.005, 0.02),
    }),
  });
  const cracked = () => ({
    pieces: pick([1, 2, 5, 12, 30]),
    ...some(0.4, { material: pick(MATERIALS), pattern: pick(PATTERNS), focus: many(1, 2, spot) }),
  });
  const metal = () =>
    some(0.25, {
      fixed: true,
      mass: number(5, 200, 0.001, 1e7),
      stiffness: number(1, 30, 0, 1e9),
      hardness: number(1, 30, 0, 1e9),
      maxStretch: number(0, 0.3, 0, 1e9),
      explosionScale: number(0, 3, 0, 1e9),
      skeletonMass: number(1, 20, 0.001, 1e7),
      maxImpulse: number(10, 500, 0, 1e9),
      thickness: number(0, 0.05, 0, 100),
      skinDistance: length(0.05, 0.5),
      spacing: length(0.1, 0.5),
      pins: many(1, 2, spot),
    });
  const chunked = () => ({
    atlasSize: pick([32, 64]),
    pieces: pick([0, 1, 3, 12]),
    ...some(0.3, { material: pick(MATERIALS), demolition: 'static' }),
  });
  const fields = {
    pillar: () => ({ ...tiled(size()), ...some(0.3, { failShare: between(0, 0.99), bars: whole(0, 8) }) }),
    wall: () => ({ ...tiled(size()), ...some(0.3, { openings: openings() }) }),
    sandbags: (box = size()) => ({
      size: box,
      bagSize: box.map((side) => Math.max(side / whole(1, 3), 0.001)),
      ...some(0.5, { spillSeconds: number(0.05, 1, 0.05, 600) }),
    }),
    block: () => ({ size: size(), ...cracked(), ...some(0.2, { openings: openings() }) }),
    barrel: () => ({ size: size(0.3, 1), ...metal() }),
    sheet: () => ({
      size: [length(0.5, 2), length(0.5, 2), length(0.01, 0.4)],
      ...metal(),
      ...some(0.5, { style: pick(['corrugated', 'door', 'locker', 'rail']), held: pick(['ends', 'edges']) }),
    }),
    model: (technique = pick(['static', 'graph', 'alpha-clip', 'alpha-clip', 'deformable'])) => ({
      source: pick(Object.keys(MODELS)),
      technique,
      ...some(0.2, { height: length(0.5, 3), pivot: 'file', up: 'z' }),
      ...{ graph: cracked, 'alpha-clip': chunked, deformable: metal }[technique]?.(),
    }),
    blob: () =>
      chance(0.3)
        ? { shape: 'hull', points: many(4, 8, () => [between(-1, 1), between(0, 1), between(-1, 1)]) }
        : { shape: pick(['box', 'sphere']), size: size(), ...some(0.3, { demolition: pick(['burnable', 'static']) }) },
    anchor: () => ({ size: size(0.2, 1) }),
    charge: () => ({
      radius: length(0.2, 2),
      delay: between(0, 1),
      ...some(0.3, { signal: 'go', damage: number(1e3, 1e7, 0, 1e18) }),
    }),
    trigger: () => ({ size: size(), signal: 'go' }),
  };
  return fields[kind]?.() ?? {};
}

/** Most objects stand on the ground or on the one before, and the others hover or overlap. */
function randomObjects(roll, count, kinds) {
  const { chance, pick, between, number, some, many, whole } = roll;
  const objects = [];
  const add = (kind, fields) => {
    objects.push({ id: `${kind}${objects.length}`, kind, ...ownFields(kind, roll), ...fields });
    return objects.at(-1);
  };
  const anywhere = () => [between(-1.5, 1.5), pick([0, 0, between(-0.3, 3)]), between(-1.5, 1.5)];
  const factor = () => pick([1, 1, -1]) * number(0.5, 1.5, 0.001, 1000);
  const turned = () =>
    some(0.2, {
      rotation: [0, 1, 2].map(() => pick([0, 90, 180, between(-180, 180)])),
      scale: [factor(), factor(), factor()],
      toughness: number(0.1, 3, 1e-6, 1e6),
      variant: whole(1, 9),
    });
  const groups = many(0, 1, () => add('group', turned()));
  let last;
  for (let index = 0; index < count; index++) {
    const top = last?.position.with(1, last.position[1] + (last.size?.[1] ?? last.height ?? 1));
    last = add(pick(kinds), {
      position: top && chance(0.6) ? top : anywhere(),
      ...turned(),
      ...some(0.05, { unbreakable: true }),
      ...(chance(0.3) && groups[0] && { parent: groups[0].id }),
    });
    if (last.kind === 'instance') last.source = 'prefab.spall';
    if (last.technique === 'alpha-clip')
      many(last.pieces ? 0 : 1, 2, () => add('blob', { parent: last.id, position: anywhere().map((at) => at / 3) }));
  }
  many(0, 2, () => add(pick(['anchor', 'charge', 'charge', 'trigger', 'marker']), { position: anywhere() }));
  many(0, 2, () => {
    const [a, b] = [pick(objects).id, pick(objects).id];
    if (a !== b) add('weld', { a, b, strength: chance(0.2) ? 0 : number(0.01, 3, 0, 1e6) });
  });
  return objects;
}

/** A level, and the files that it may name. */
export function randomLevel(roll) {
  const { chance, pick, whole, number, some } = roll;
  const stress = () => number(1e5, 1e7, 1e-3, 1e15);
  const own = some(0.5, {
    density: number(300, 8000, 0.01, 1e6),
    compression: stress(),
    tension: stress(),
    shear: stress(),
    toughness: number(1e3, 1e6, 1e-3, 1e15),
    elasticity: number(1e8, 1e11, 1e-3, 1e15),
  });
  const materials = { own };
  const objects = randomObjects(roll, whole(1, 6), [...SOLIDS, 'instance']);
  const far = chance(0.2) && [pick([1e3, -1e5, 5e7]), 0, pick([0, 12_345.6, -1e7])];
  const level = {
    spall: 1,
    seed: whole(1, 1000),
    tickRate: pick([60, 120]),
    rubble: { max: pick([0, 5, 40, 150]), ...some(0.3, { piles: true, seconds: 0.2, blastSeconds: 0.1 }) },
    ...some(0.08, { autoWeld: false, autoAnchor: false, groundPlane: false }),
    materials,
    objects: far
      ? [{ id: 'far', kind: 'group', position: far }, ...objects.map((object) => ({ parent: 'far', ...object }))]
      : objects,
  };
  return {
    level,
    files: { ...MODELS, 'prefab.spall': { spall: 1, materials, objects: randomObjects(roll, 2, SOLIDS) } },
  };
}

/** Aimed at what the scene holds. */
export function randomScript(roll, { objects, entities }, seconds) {
  const { pick, between, number, some, many } = roll;
  const target = () => {
    const { min, max } = pick(objects).bounds;
    return min.map((low, axis) => low + (max[axis] - low) * pick([0, 0.5, between(0, 1), between(0, 1)]));
  };
  const aim = (toward = target()) => ({
    from: toward.map((at) => at + pick([0, between(-4, 4), between(0, 4)])),
    toward,
  });
  const object = () => pick([...objects, ...objects, ...entities]).id;
  const damage = () => number(1e3, 1e6, 0, 1e18);
  const shot = () => ({ type: 'shot', ...aim(), ...some(0.4, { impulse: number(1, 500, 0, 1e9), damage: damage() }) });
  const makers = [
    shot,
    shot,
    shot,
    () => ({
      type: 'blast',
      center: target(),
      radius: number(0.1, 1.5, 0.001, 1e4),
      ...some(0.3, { damage: damage() }),
    }),
    () => ({ type: 'throw', ...aim(), mass: number(5, 2000, 0.01, 1e7), speed: number(3, 60, 0, 1000) }),
    () => ({ type: 'remove', object: object() }),
    () => ({ type: 'repair', object: object(), amount: pick([1, 0, between(0, 1), between(0, 1)]) }),
    () =>
      pick([
        { type: 'demolish', object: object() },
        { type: 'signal', signal: 'go' },
      ]),
  ];
  return {
    seconds,
    actions: many(2, 14, () => ({
      at: pick([0, 0.5, 1, 1].map((most) => between(0, most * seconds))),
      ...pick(makers)(),
    })),
  };
}
