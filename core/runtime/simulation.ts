import { boundsAround, overlaps, poseBounds, type Bounds } from '../geometry/bounds.ts';
import { boxConvex, type Convex } from '../geometry/convex.ts';
import type { Pose } from '../geometry/pose.ts';
import { ZERO, type Vec3 } from '../geometry/vector.ts';
import { POSITION, vectorOf } from '../physics/body.ts';
import type { Rapier, RapierWorld } from '../physics/rapier.ts';
import { BondKind } from '../structure/bonds.ts';
import { BROKEN } from '../structure/holders.ts';
import { Trait } from '../structure/parts.ts';
import type { BakedScene } from '../structure/scene.ts';
import { StressSystem } from '../structure/stress/stress-system.ts';
import { Structure } from '../structure/structure.ts';
import type { Behaviour, BehaviourHost, Blow, CollapseCause, Tether } from '../techniques/behaviour.ts';
import { collapseBlow } from '../techniques/collapse-blow.ts';
import { findTechnique, roleName } from '../techniques/list.ts';
import { Bodies } from './bodies.ts';
import { Collapse } from './collapse.ts';
import type { Island } from './islands.ts';
import { Outbox } from './outbox.ts';
import { Queries } from './queries.ts';
import { RubbleWorld } from './rubble-world.ts';

/** The speed at which a part that has nothing left to hang on comes away, in m/s. */
const SHEDDING_SPEED = 0.8;
/** The dust where a collapse starts: how many clouds at most, and their radius in metres. */
const COLLAPSE_CLOUDS = 6;
const COLLAPSE_DUST = 0.8;

/** The state of a running scene, and the ways in which parts break. Actions and the tick are built on it. */
export class Simulation implements BehaviourHost {
  readonly structure: Structure;
  readonly timeStep: number;
  readonly rapier: Rapier;
  readonly outbox = new Outbox();
  readonly bodies: Bodies;
  readonly loose: RubbleWorld;
  readonly queries: Queries;
  readonly collapse: Collapse;
  readonly stress: StressSystem;
  /** One for each technique in the scene, and the same again for each object. */
  readonly behaviours: readonly Behaviour[];
  private readonly objectBehaviours: readonly Behaviour[];
  tick = 0;

  constructor(scene: BakedScene, rapier: Rapier, sharedWorld?: RapierWorld) {
    const structure = new Structure(scene);
    this.structure = structure;
    this.rapier = rapier;
    this.timeStep = 1 / scene.settings.tickRate;
    this.bodies = new Bodies(rapier, structure, this.timeStep, sharedWorld);
    this.loose = new RubbleWorld(rapier, structure, this.timeStep, this.outbox);
    this.queries = new Queries(structure, this.bodies.islands, (object) => this.behaviourOf(object));
    const names = [...new Set(scene.assets.map((asset) => asset.technique))];
    this.behaviours = names.map((name) => findTechnique(name)!.behave(this));
    this.objectBehaviours = scene.objects.map(
      ({ asset }) => this.behaviours[names.indexOf(scene.assets[asset].technique)],
    );
    this.collapse = new Collapse(structure, this.bodies.islands, {
      crumble: (part) => this.shatter(part, collapseBlow(this, part, SHEDDING_SPEED)),
      fell: (parts, cause) => this.reportFall(parts, cause),
      changing: (island) => this.untie(island),
    });
    this.collapse.settle();
    this.stress = new StressSystem(structure);
  }

  behaviourOf(object: number): Behaviour {
    return this.objectBehaviours[object];
  }

  dataOf(object: number): unknown {
    return this.structure.assetOfObject(object).data;
  }

  readonly tethersOf = (object: number): readonly Tether[] => this.behaviourOf(object).tethers?.(object) ?? [];

  /** Lets the part's technique answer a blow. */
  strike(part: number, blow: Blow): void {
    if (this.structure.isBroken(part)) return;
    const behaviour = this.behaviourOf(this.structure.objectOf[part]);
    if (behaviour.struck) behaviour.struck(part, blow);
    else this.damage(part, blow);
  }

  damage(part: number, blow: Blow): void {
    const { structure } = this;
    const strength = structure.strengthOf(part);
    if (structure.isBroken(part) || blow.damage <= 0 || strength === Infinity) return;
    const total = structure.damage[part] + blow.damage;
    if (total >= strength * (1 - 1e-9)) this.shatter(part, blow);
    else structure.setDamage(part, total);
  }

  shatter(part: number, blow: Blow, cause: CollapseCause = 'unsupported'): void {
    const { structure } = this;
    if (structure.isBroken(part) || structure.isUnbreakable(part)) return;
    for (const hanger of this.breakOff(part, blow, cause))
      this.shatter(hanger, collapseBlow(this, hanger, SHEDDING_SPEED));
    this.behaviourOf(structure.objectOf[part]).broken?.(part, blow);
  }

  /** The break itself, with its rubble and its event, and nothing that follows from it. Gives what `takeOut` does. */
  breakOff(part: number, blow: Blow, cause: CollapseCause): number[] {
    const { structure } = this;
    const object = structure.objectOf[part];
    const carrier = this.bodies.islandOf(part)?.body;
    const bounds = poseBounds(this.poseOf(part), structure.boxOf(part));
    const hangers = this.takeOut(part, cause);
    const pieces = this.loose.debris.scatter(part, blow, this.behaviourOf(object), carrier, this.tick);
    const details = {
      role: roleName(structure.assetOf(part), structure.rowOf(part)),
      pieces,
      part,
      material: structure.materialOf(part).id,
      cause: blow.cause,
    };
    this.outbox.events.push({ type: 'break', ...this.changeOf(object, bounds), ...details });
    return hangers;
  }

  /** Marks the part broken and cuts its bonds. Gives the cladding that now hangs on nothing. */
  takeOut(part: number, cause: CollapseCause): number[] {
    const { structure, collapse } = this;
    const { cut, bondKinds, bondA } = structure;
    collapse.loosen(part, cause);
    structure.setHolder(part, BROKEN);
    structure.setDamage(part, 0);
    this.bodies.ropes.untie(structure.objectOf[part]);
    const hangers: number[] = [];
    for (const bond of structure.bondsOf(part)) {
      if (cut[bond]) continue;
      collapse.cut(bond, cause);
      const tile = bondA[bond];
      if (bondKinds[bond] === BondKind.cladding && tile !== part && structure.bondsOf(tile).every((each) => cut[each]))
        hangers.push(tile);
    }
    return hangers;
  }

  /** Takes the object's scenery out of both physics worlds, or puts it back, as its technique says. */
  updateScenery(object: number): void {
    const present = !this.behaviourOf(object).razed?.(object);
    for (const { standing } of [this.bodies, this.loose]) standing.setScenery(object, present);
  }

  /** What every event about an object says. */
  changeOf(object: number, bounds: Bounds): { tick: number; object: string; bounds: Bounds; standing: number } {
    const { structure } = this;
    const standing = structure.standingCounts[object] / structure.assetOfObject(object).parts.count;
    return { tick: this.tick, object: structure.scene.objects[object].id, bounds, standing };
  }

  poseOf(part: number): Pose {
    return this.queries.poseOfPart(part);
  }

  reshape(part: number, hulls: readonly Float32Array[] | undefined): void {
    this.bodies.reshape(part, hulls);
  }

  obstacles(bounds: Bounds, except: number): Convex[] {
    const { objectOf } = this.structure;
    const parts = this.queries.partsNear(bounds).filter((part) => objectOf[part] !== objectOf[except]);
    // The cube of a ball's volume stands in for it.
    const balls = this.bodies.balls.all.map(({ body, radius }) =>
      boundsAround(vectorOf(body.state, POSITION), 0.8 * radius),
    );
    return [
      ...parts.flatMap((part) => this.queries.hullsOf(part)),
      ...balls.filter((ball) => overlaps(ball, bounds)).map((ball) => boxConvex(ball)),
    ];
  }

  groundDistance(origin: Vec3, direction: Vec3, reach: number): number {
    return this.queries.raycast(origin, direction, reach, false)?.distance ?? Infinity;
  }

  puff(part: number, point: Vec3, velocity: Vec3, chips: number): void {
    this.outbox.puff({ part, point, velocity, chips, radius: 0.08 });
  }

  dispose(): void {
    this.bodies.physics.dispose();
    this.loose.dispose();
  }

  private untie(island: Island): void {
    for (const object of island.covers.keys()) this.bodies.ropes.untie(object);
  }

  private reportFall(parts: readonly number[], cause: CollapseCause): void {
    const { structure } = this;
    const fallen = parts.filter((part) => !(structure.traits[part] & Trait.prop));
    for (const [object, members] of structure.groupByObject(fallen)) {
      const bounds = poseBounds(structure.scene.objects[object].pose, structure.boxOfParts(members));
      this.outbox.events.push({ type: 'collapse', ...this.changeOf(object, bounds), cause });
      this.bodies.ropes.untie(object);
    }
    const torn = fallen.filter((part) =>
      structure.bondsOf(part).some((bond) => structure.cut[bond] && structure.bondKinds[bond] === BondKind.weld),
    );
    for (const part of torn.filter((_, index) => index % Math.ceil(torn.length / COLLAPSE_CLOUDS) === 0)) {
      this.outbox.puff({ part, point: structure.centroidOf(part), velocity: ZERO, chips: 3, radius: COLLAPSE_DUST });
    }
  }
}
