import { Group } from 'three';
import { boundsAt, grow } from '../../geometry/bounds.ts';
import { FaceTag } from '../../geometry/convex.ts';
import { mixSeed } from '../../geometry/random.ts';
import { clamp } from '../../geometry/vector.ts';
import { fractureOf } from '../../looks/fractures.ts';
import { isClear, LOOKS, materialOf } from '../../looks/looks.ts';
import { isSack } from '../../looks/sacks.ts';
import { neighbourHulls } from '../../looks/surroundings.ts';
import { memoize } from '../../memoize.ts';
import type { Frame } from '../../runtime/frame.ts';
import { partTree } from '../../structure/asset-trees.ts';
import type { Asset } from '../../structure/asset.ts';
import { GROUND } from '../../structure/bonds.ts';
import { BROKEN, STANDING } from '../../structure/holders.ts';
import { isFramed, isVeneer } from '../../structure/parts.ts';
import type { Skin } from '../skin.ts';
import type { Studio } from '../studio.ts';
import { surfaceSkin } from '../surfaces/surface-skin.ts';
import { DRAWING_FACETS } from '../techniques/list.ts';
import { BreakBuffer } from './break-buffer.ts';
import { BreakMesh } from './break-mesh.ts';
import { breakPatch } from './break-patches.ts';
import { BrokenPart } from './broken-part.ts';
import { CutPieces } from './cut-pieces.ts';
import { holderAcross, hullsAcross, joinsOf, joinsRound } from './joins.ts';

/** The work of a sixtieth of a second, in triangles. What is left waits, and is drawn flat until then. */
const EFFORT = 190;
/** A collapse keeps the rest of the view busy, and its dust hides the breaks. So many parts, told of within about so long, stop the work. */
const BUSY = { parts: 250, seconds: 1 };
/** What it costs to look round a part, and to start on one, in the same unit. Each hull round it costs 1. */
const LOOK = 2;
const START = 20;
/** A longer frame does the work of up to this many, and one that starts afresh, as after a seek, of this many. */
const MOST_SIXTIETHS = 4;
const RESET_SIXTIETHS = 20;
const REHEARSED = 40;
/** Metres: the reach of a part that has no outer face, and so no band. */
const BESIDE = 0.01;
/** The share of the tiles at a break that it cracks. */
const CRACKED = 0.6;

interface Redrawn {
  readonly object: number;
  /** Which of its neighbours held together when it was drawn. */
  readonly pattern: number;
  readonly pages: readonly number[];
  readonly texel: readonly [outer: number, inner: number, cracked: number];
}

/** For each part, the metres within which a break shows on it. It is 0 for one that is never redrawn. */
const reachesOf = memoize((asset: Asset): Float32Array => {
  const { partModel, technique, parts, hulls } = asset;
  const reaches = new Float32Array(parts.count);
  if (partModel || DRAWING_FACETS.get(technique)?.draw) return reaches;
  return reaches.map((_, row) => {
    const material = materialOf(asset, row);
    const fracture = fractureOf(material);
    if (!fracture || isSack(asset, row) || isClear(material, false)) return 0;
    const [first, end] = [row, row + 1].map((part) => hulls.faceStarts[parts.hullStarts[part]]);
    return hulls.tags.subarray(first, end).includes(FaceTag.outer) ? fracture.band : BESIDE;
  });
});

const bandOf = memoize((asset: Asset): number => reachesOf(asset).reduce((a, b) => Math.max(a, b), 0));

/** Bare brickwork, whose teeth look broken even when flat. It is redrawn last, and turned flat again first. */
function isToothed(asset: Asset, row: number): boolean {
  const material = materialOf(asset, row);
  return material.pattern === 'brick' && !fractureOf(material)?.under && !isVeneer(asset.parts.traits[row]);
}

function partsNear(asset: Asset, row: number, reach: number): number[] {
  return partTree(asset).overlapping(grow(boundsAt(asset.parts.bounds, row), reach));
}

/** Redraws the parts at and near each break, in one draw call. Their assets go on drawing all the others. */
export class Breaks extends Group {
  readonly cutPieces: CutPieces;
  private readonly studio: Studio;
  private readonly skin: Skin;
  private readonly buffer: BreakBuffer;
  private readonly mesh = new BreakMesh();
  /** By scene part, the oldest first. */
  private readonly redrawn = new Map<number, Redrawn>();
  /** Those of them that are toothed. */
  private readonly toothed = new Set<number>();
  /** Parts that frames have told of, those of other objects that are welded to them, and parts near either. */
  private readonly told = new Set<number>();
  private readonly joined = new Set<number>();
  private readonly stale = new Set<number>();
  private readonly staleTeeth = new Set<number>();
  private seconds = 0;
  /** The parts that frames have lately told of. */
  private news = 0;
  /** Below 0 after a part that cost more than a frame had. */
  private effort = 0;

  constructor(studio: Studio) {
    super();
    this.name = 'breaks';
    this.studio = studio;
    this.skin = surfaceSkin(studio.surfaces, studio.state, [breakPatch(studio.breakTable)]);
    this.buffer = new BreakBuffer(this.skin);
    this.cutPieces = new CutPieces(this.buffer);
    this.add(this.buffer);
  }

  /** No part is waiting to be redrawn. */
  get isSettled(): boolean {
    return this.told.size + this.joined.size + this.stale.size + this.staleTeeth.size === 0;
  }

  show(frame: Frame): void {
    const { state } = this.studio;
    const mended: number[] = [];
    frame.parts.forEach((part, i) => {
      this.told.add(part);
      if (frame.holders[i] === BROKEN) this.erase(part);
      else if (frame.holders[i] === STANDING && frame.wear[i] === 0) mended.push(part);
    });
    if (mended.length > 0) this.smooth(mended);
    const sixtieths = frame.reset ? RESET_SIXTIETHS : clamp(60 * (frame.seconds - this.seconds), 1, MOST_SIXTIETHS);
    this.seconds = frame.seconds;
    this.news = frame.reset ? 0 : this.news * Math.exp(-sixtieths / (60 * BUSY.seconds)) + frame.parts.length;
    this.effort = Math.min(this.effort, 0) + EFFORT * sixtieths * Math.max(1 - this.news / BUSY.parts, 0);
    this.drain(this.told, (part) => {
      this.alertNeighbours(part);
      for (const { other } of joinsOf(state.scene.outerBonds, part)) if (other !== GROUND) this.joined.add(other);
    });
    this.drain(this.joined, (part) => this.alertNeighbours(part));
    for (const queue of [this.stale, this.staleTeeth]) this.drain(queue, (part) => this.redraw(part));
  }

  /** Asks for the textures under coats, and writes some parts to no purpose, so that this code is compiled before the first break. */
  prepare(): void {
    const { state, surfaces, breakTable } = this.studio;
    breakTable.reserve(state.scene.partCount);
    const assets = state.scene.assets.filter((asset) => bandOf(asset) > 0 && asset.parts.count > 0);
    for (const { materials } of assets)
      for (const under of materials.flatMap((material) => fractureOf(material)?.under ?? []))
        surfaces.layerOf(LOOKS[under]);
    joinsOf(state.scene.outerBonds, 0);
    for (let turn = 0; turn < REHEARSED && assets.length > 0; turn++) {
      const asset = assets[turn % assets.length];
      const row = mixSeed(turn) % asset.parts.count;
      const fracture = fractureOf(materialOf(asset, row));
      if (!fracture) continue;
      const near = partsNear(asset, row, reachesOf(asset)[row]).filter((other) => other !== row);
      const neighbours = neighbourHulls(asset, near, (other) => (other % 2 ? BROKEN : STANDING));
      this.mesh.begin(row, 0, 0);
      new BrokenPart(asset, row, fracture, surfaces, this.mesh).write(STANDING, neighbours, true);
    }
  }

  followHidden(): void {
    for (const [part, redrawn] of this.redrawn) this.mark(part, redrawn);
  }

  empty(): void {
    for (const part of this.redrawn.keys()) this.erase(part);
    this.told.clear();
    this.joined.clear();
    this.stale.clear();
    this.staleTeeth.clear();
    this.news = 0;
    this.effort = 0;
  }

  override dispose(): void {
    this.buffer.dispose();
    this.skin.dispose();
  }

  /** A repair shows at once, however long the queue is. */
  private smooth(mended: readonly number[]): void {
    const objects = new Set(mended.map((part) => this.studio.state.objectOf(part)));
    for (const [part, { object }] of this.redrawn) {
      if (!objects.has(object)) continue;
      this.erase(part);
      this.stale.add(part);
    }
  }

  private drain(queue: Set<number>, work: (part: number) => void): void {
    for (const part of queue) {
      if (this.effort <= 0) return;
      queue.delete(part);
      this.effort -= LOOK;
      work(part);
    }
  }

  private alertNeighbours(part: number): void {
    const { asset, firstPart } = this.studio.state.locate(part);
    if (bandOf(asset) === 0) return;
    for (const row of partsNear(asset, part - firstPart, bandOf(asset)))
      if (this.studio.state.holderOf(firstPart + row) !== BROKEN)
        (isToothed(asset, row) ? this.staleTeeth : this.stale).add(firstPart + row);
  }

  private redraw(part: number): void {
    const { state, surfaces } = this.studio;
    const { object, firstPart, asset, row } = state.locate(part);
    const holderOf = (other: number): number => state.holderOf(firstPart + other);
    const [holder, material] = [holderOf(row), materialOf(asset, row)];
    const [fracture, reach] = [fractureOf(material), reachesOf(asset)[row]];
    if (holder === BROKEN || !fracture || reach === 0) return;
    // A rafter has not broken because its tiles have gone.
    const isJoined = (other: number): boolean => !isFramed(asset.parts) || materialOf(asset, other) === material;
    const near = partsNear(asset, row, reach).filter((other) => other !== row && isJoined(other));
    const joins = joinsRound(
      state.scene.outerBonds,
      part,
      near.map((other) => firstPart + other),
    );
    const holders = [holder, ...near.map(holderOf), ...joins.map((join) => holderAcross(state, join))];
    const flakes = fracture.under !== undefined && state.wearOf(part) > 0;
    if (!flakes && holders.every((other) => other === holder)) return this.erase(part);
    const pattern = holders.reduce((sum, other) => mixSeed(sum, other === BROKEN ? 0 : 1 + holders.indexOf(other)), 0);
    if (this.redrawn.get(part)?.pattern === pattern) return;

    const { mesh, buffer } = this;
    mesh.begin(row, firstPart, object);
    const drawsOwnBars = DRAWING_FACETS.get(asset.technique)?.hasBars;
    const writer = new BrokenPart(asset, row, fracture, surfaces, mesh);
    const neighbours = [...neighbourHulls(asset, near, holderOf), ...joins.flatMap((join) => hullsAcross(state, join))];
    const isOpen = writer.write(holder, neighbours, !drawsOwnBars);
    this.effort -= START + neighbours.length + mesh.count / 3;
    this.erase(part);
    if (mesh.count === 0) return;
    if (!this.makeRoom(isToothed(asset, row))) return;
    if (isToothed(asset, row)) this.toothed.add(part);
    const cracked = isOpen && isVeneer(asset.parts.traits[row]) ? Math.max(CRACKED - mixSeed(part) / 2 ** 32, 0) : 0;
    const redrawn: Redrawn = { object, pattern, pages: buffer.insert(mesh), texel: [1, Number(isOpen), cracked] };
    this.redrawn.set(part, redrawn);
    this.mark(part, redrawn);
  }

  /** Turns the oldest parts flat again until the mesh fits. Brickwork goes first, and takes no other part's room. */
  private makeRoom(forTeeth: boolean): boolean {
    const { buffer, mesh } = this;
    for (const parts of forTeeth ? [this.toothed] : [this.toothed, this.redrawn.keys()]) {
      for (const oldest of parts) {
        if (buffer.hasRoomFor(mesh)) return true;
        this.erase(oldest);
      }
    }
    return buffer.hasRoomFor(mesh);
  }

  private mark(part: number, { object, texel: [outer, inner, cracked] }: Redrawn): void {
    const { state, breakTable } = this.studio;
    breakTable.reserve(state.scene.partCount);
    breakTable.write(part, state.hidden.has(object) ? 0 : outer, inner, cracked, 0);
  }

  private erase(part: number): void {
    const redrawn = this.redrawn.get(part);
    if (!redrawn) return;
    this.redrawn.delete(part);
    this.toothed.delete(part);
    this.buffer.erase(redrawn.pages);
    this.studio.breakTable.write(part, 0, 0, 0, 0);
  }
}
