import { DoubleSide, Quaternion, Ray, Vector3 } from 'three';
import type { MeshBVH } from 'three-mesh-bvh';
import type { BoxTree } from '../../../geometry/box-tree.ts';
import type { Pose } from '../../../geometry/pose.ts';
import type { Asset } from '../../../structure/asset.ts';
import { objectTree, partTree, sceneryTree } from '../../../structure/asset-trees.ts';
import { STANDING } from '../../../structure/holders.ts';
import type { PartState } from '../../part-state.ts';
import { GameGround } from './game-ground.ts';
import type { Heaps } from './heaps.ts';
import { UNSET } from './lump-rows.ts';

/** What a lump lies on, where that is no part. */
export const ON_GROUND = -1;
export const ON_HEAP = -2;

const turn = new Quaternion();
const [worldStart, start, move] = [new Vector3(), new Vector3(), new Vector3()];
const down = new Vector3();
const ray = new Ray();
/** A `BoxTree` is never deeper. */
const [objectStack, partStack] = [new Int32Array(128), new Int32Array(128)];

/** The next item whose box meets the box round a segment, or -1. The stack's first entry is its height. */
function nextItem({ boxes, links }: BoxTree, stack: Int32Array, from: Vector3, by: Vector3): number {
  // prettier-ignore
  const lowX = from.x + Math.min(by.x, 0), lowY = from.y + Math.min(by.y, 0), lowZ = from.z + Math.min(by.z, 0),
    highX = from.x + Math.max(by.x, 0), highY = from.y + Math.max(by.y, 0), highZ = from.z + Math.max(by.z, 0);
  while (stack[0] > 0) {
    const node = stack[stack[0]--];
    const at = 6 * node;
    if (boxes[at] > highX || boxes[at + 1] > highY || boxes[at + 2] > highZ) continue;
    if (boxes[at + 3] < lowX || boxes[at + 4] < lowY || boxes[at + 5] < lowZ) continue;
    if (links[node] < 0) return ~links[node];
    stack[++stack[0]] = links[node];
    stack[++stack[0]] = node + 1;
  }
  return -1;
}

function begin(tree: BoxTree, stack: Int32Array): BoxTree {
  stack[0] = Math.min(tree.links.length, 1);
  stack[1] = 0;
  return tree;
}

/** Takes the segment from `worldStart` into a pose's own space, as `start` and `move`. */
function seenFrom({ position, rotation }: Pose, by: Vector3): void {
  turn.set(-rotation[0], -rotation[1], -rotation[2], rotation[3]);
  start.set(worldStart.x - position[0], worldStart.y - position[1], worldStart.z - position[2]).applyQuaternion(turn);
  move.copy(by).applyQuaternion(turn);
}

/** What stops a lump: the ground, terrain, a game's ground, standing parts and heaps. Thousands ask, so a cast allocates nothing. */
export class Obstacles {
  /** Of the last cast: the share of the way at which it was stopped, or 1; the normal there; and the part, or what else. */
  share = UNSET;
  readonly normal = new Vector3();
  floor = ON_GROUND;
  readonly game = new GameGround();
  private readonly state: PartState;
  private readonly heaps: Heaps;

  constructor(state: PartState, heaps: Heaps) {
    this.state = state;
    this.heaps = heaps;
  }

  /** In drawing space. A solid that it starts in does not stop it. */
  cast(from: Vector3, by: Vector3): boolean {
    const { scene, placements, uniforms } = this.state;
    this.share = 1;
    const ground = uniforms.groundHeight.value;
    if (from.y + by.y < ground) this.stopLevel(by.y < 0 ? Math.max((ground - from.y) / by.y, 0) : 0, ON_GROUND);

    worldStart.copy(from).add(placements.origin);
    const objects = begin(objectTree(scene), objectStack);
    for (let object; (object = nextItem(objects, objectStack, worldStart, by)) >= 0;) this.castAtObject(object, by);
    this.castAtGame(by);

    const { share } = this;
    const endY = from.y + share * by.y;
    const under = this.heaps.heightAt(from.x + share * by.x, endY, from.z + share * by.z) - endY;
    if (under > 0) {
      const over = Math.max(from.y - Math.max(this.heaps.heightAt(from.x, from.y, from.z), endY), 0);
      this.stopLevel((share * over) / (over + under), ON_HEAP);
    }
    return this.share < 1;
  }

  /** How far a lump of this half height must rise to be clear of a game's ground, which it would else fall through. */
  burial(center: Vector3, half: number): number {
    if (this.game.pieces.length === 0) return 0;
    this.share = 1;
    worldStart.copy(center).add(this.state.placements.origin).y += half;
    this.castAtGame(down.set(0, -2 * half, 0));
    return 2 * half * (1 - this.share);
  }

  private castAtGame(by: Vector3): void {
    const tree = begin(this.game.tree, objectStack);
    for (let piece; (piece = nextItem(tree, objectStack, worldStart, by)) >= 0;) {
      const { pose, triangles } = this.game.pieces[piece];
      seenFrom(pose, by);
      if (this.castAtTriangles(triangles)) this.normal.applyQuaternion(turn.conjugate());
    }
  }

  private castAtTriangles(triangles: MeshBVH): boolean {
    ray.origin.copy(start);
    ray.direction.copy(move).normalize();
    const hit = triangles.raycastFirst(ray, DoubleSide, 0, this.share * move.length());
    if (!hit) return false;
    this.stopLevel(hit.distance / move.length(), ON_GROUND);
    this.normal.copy(hit.face!.normal).multiplyScalar(hit.face!.normal.dot(move) > 0 ? -1 : 1);
    return true;
  }

  private stopLevel(share: number, floor: number): void {
    this.share = share;
    this.floor = floor;
    this.normal.set(0, 1, 0);
  }

  private castAtObject(object: number, by: Vector3): void {
    const { objects, assets } = this.state.scene;
    const { pose, firstPart, asset: index } = objects[object];
    const asset = assets[index];
    // Most lumps fly through the place of what has fallen.
    if (asset.parts.count > 0 && this.state.lostParts(object) === asset.parts.count) return;
    const before = this.share;
    seenFrom(pose, by);
    // Scenery that has parts may be full of holes.
    if (asset.scenery && asset.parts.count === 0) this.castAtTriangles(sceneryTree(asset.scenery));
    const parts = begin(partTree(asset), partStack);
    for (let row; (row = nextItem(parts, partStack, start, move)) >= 0;) {
      if (this.state.holderOf(firstPart + row) !== STANDING) continue;
      for (let hull = asset.parts.hullStarts[row]; hull < asset.parts.hullStarts[row + 1]; hull++)
        if (this.castAtHull(asset, hull)) this.floor = firstPart + row;
    }
    if (this.share < before) this.normal.applyQuaternion(turn.conjugate());
  }

  private castAtHull({ hulls: { planes, faceStarts } }: Asset, hull: number): boolean {
    // prettier-ignore
    let enter = -1, leave = this.share, face = -1;
    for (let at = 4 * faceStarts[hull]; at < 4 * faceStarts[hull + 1]; at += 4) {
      const over = planes[at] * start.x + planes[at + 1] * start.y + planes[at + 2] * start.z - planes[at + 3];
      const closing = -(planes[at] * move.x + planes[at + 1] * move.y + planes[at + 2] * move.z);
      if (over > 0) {
        if (over >= closing) return false;
        if (over > enter * closing) {
          enter = over / closing;
          face = at;
        }
      } else if (closing < 0) leave = Math.min(leave, over / closing);
    }
    if (face < 0 || enter >= leave) return false;
    this.share = enter;
    this.normal.set(planes[face], planes[face + 1], planes[face + 2]);
    return true;
  }
}
