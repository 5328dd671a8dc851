import { Random } from '../../../core/geometry/random.ts';
import { addScaled, distance, normalize, scale, subtract } from '../../../core/geometry/vector.ts';
import { groupBy } from '../../../core/group-by.ts';
import { xyz } from '../../../core/physics/coordinates.ts';
import { breakBox } from './breaker.ts';
import { boxOf, colliderPerPart } from './collider-per-part.ts';

const POP_RADIUS = 0.13;
const DENSITY = 2400;
/** As in Spall, rubble meets neither rubble nor a falling top, and shots pass through it. */
const GROUPS = { rubble: 0x0002_0001, top: 0x0004_0005, shot: 0x0001_0005 };

/**
 * Layered pillars as they are usually built: a collider for each part, ConvexObjectBreaker for each shot cell, and one
 * Rapier world. A layer with three cells left is crushed, and all above it drops as one body, on four ropes.
 */
export class PillarRecipe {
  readonly broken = { tile: 0, cell: 0 };
  peakRubble = 0;
  private readonly random = new Random(1);
  private readonly rubble = [];
  private readonly tops = [];
  private readonly partOf = new Map();
  private readonly pillars;
  private readonly rapier;
  private readonly settings;
  private readonly world;
  private seconds = 0;

  constructor(rapier, scene) {
    const { world, parts } = colliderPerPart(rapier, scene);
    this.rapier = rapier;
    this.settings = scene.settings.rubble;
    this.world = world;
    this.pillars = groupBy(parts, (part) => part.object);
    for (const part of parts) this.register(part, part.collider, 0x0001_ffff);
    world.getCollider(0).setCollisionGroups(0x0001_ffff);
  }

  shoot({ from, toward }): void {
    const direction = normalize(subtract(toward, from));
    const ray = new this.rapier.Ray(xyz(from), xyz(direction));
    const hit = this.world.castRay(ray, 100, true, undefined, GROUPS.shot);
    const part = hit && this.partOf.get(hit.collider.handle);
    if (!part) return;
    const point = addScaled(from, direction, hit.timeOfImpact);
    const back = scale(direction, -1);
    const left = this.pillars.get(part.object).filter((each) => each.collider);
    if (part.role === 'tile') {
      const near = left.filter((each) => each.role === 'tile' && distance(each.center, point) <= POP_RADIUS);
      for (const tile of new Set([part, ...near])) this.pop(tile, back);
      return;
    }
    const center = this.takeOut(part);
    for (const { geometry, position } of breakBox(part.size, center, point, back)) {
      const hull = this.rapier.ColliderDesc.convexHull(geometry.attributes.position.array);
      if (hull) this.spawn(hull, position.toArray(), back);
    }
    const height = part.center[1];
    const layer = left.filter((each) => each.collider && Math.abs(each.center[1] - height) < 0.1);
    if (layer.filter((each) => each.role === 'cell').length > 3) return;
    for (const each of layer) this.pop(each, back);
    this.drop(left.filter((each) => each.collider && each.center[1] > height && !each.collider.parent()));
  }

  /** Steps, and reads the poses that a game would draw. */
  step(): void {
    const { world, rubble } = this;
    this.seconds += world.timestep;
    while (rubble[0]?.expires < this.seconds) world.removeRigidBody(rubble.shift().body);
    world.step();
    for (const { body, position, rotation } of [...rubble, ...this.tops]) {
      if (body.isSleeping()) continue;
      body.translation(position);
      body.rotation(rotation);
    }
  }

  dispose(): void {
    this.world.free();
  }

  private register(part, collider, groups: number): void {
    collider.setCollisionGroups(groups);
    part.collider = collider;
    this.partOf.set(collider.handle, part);
  }

  /** Gives where the part was. */
  private unregister(part) {
    const { x, y, z } = part.collider.translation();
    this.partOf.delete(part.collider.handle);
    this.world.removeCollider(part.collider, true);
    part.collider = undefined;
    return [x, y, z];
  }

  private takeOut(part) {
    this.broken[part.role]++;
    return this.unregister(part);
  }

  private pop(part, way): void {
    this.spawn(boxOf(this.rapier, part.size), addScaled(this.takeOut(part), way, 0.03), way);
  }

  private spawn(shape, position, way): void {
    const { world, rubble, random } = this;
    if (rubble.length >= this.settings.max) world.removeRigidBody(rubble.shift().body);
    const description = this.rapier.RigidBodyDesc.dynamic()
      .setTranslation(...position)
      .setLinvel(...scale(addScaled(way, random.direction(), 0.55), 3))
      .setAngvel(xyz(scale(random.direction(), 7)))
      .setAngularDamping(1);
    const body = world.createRigidBody(description);
    try {
      world.createCollider(shape.setDensity(DENSITY).setFriction(0.7).setCollisionGroups(GROUPS.rubble), body);
    } catch {
      // The breaker leaves some pieces too flat for a hull.
      return world.removeRigidBody(body);
    }
    rubble.push({ body, expires: this.seconds + this.settings.seconds, position: {}, rotation: {} });
    this.peakRubble = Math.max(this.peakRubble, rubble.length);
  }

  private drop(parts): void {
    if (parts.length === 0) return;
    const { world, rapier } = this;
    const body = world.createRigidBody(rapier.RigidBodyDesc.dynamic());
    for (const part of parts) {
      const box = boxOf(rapier, part.size).setTranslation(...this.unregister(part));
      this.register(part, world.createCollider(box.setDensity(DENSITY), body), GROUPS.top);
    }
    const { x, z } = body.worldCom();
    const y = Math.min(...parts.map((part) => part.center[1] - part.size[1] / 2));
    const stump = world.createRigidBody(rapier.RigidBodyDesc.fixed());
    for (const [dx, dz] of [-0.2, 0.2].flatMap((dx) => [-0.2, 0.2].map((dz) => [dx, dz]))) {
      const rope = rapier.JointData.rope(0.2, xyz([x + dx, y - 0.19, z + dz]), xyz([x + dx, y, z + dz]));
      world.createImpulseJoint(rope, stump, body, true);
    }
    this.tops.push({ body, position: {}, rotation: {} });
  }
}
