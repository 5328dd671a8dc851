import { Group, Matrix4, Vector3 } from 'three';
import { boundsAt, boundsCenter, boundsOfPoints, boundsSize } from '../../geometry/bounds.ts';
import { clamp, length, type Vec3 } from '../../geometry/vector.ts';
import { isClear, materialOf } from '../../looks/looks.ts';
import { skinPiece } from '../../looks/piece-skin.ts';
import { writeRoughPiece } from '../../looks/rough-piece.ts';
import { SurfaceWriter } from '../../looks/surface-writer.ts';
import { POSE_ROW, type Frame, type RubblePiece } from '../../runtime/frame.ts';
import type { CutPieces } from '../breaks/cut-pieces.ts';
import { readPose } from '../placements.ts';
import type { Studio } from '../studio.ts';
import { SURFACE_LAYOUT } from '../surfaces/surface-geometry.ts';
import { ModelRubble } from './model-rubble.ts';
import { RubbleBuffer } from './rubble-buffer.ts';
import { FADE_SECONDS } from './ruins/lump-rows.ts';

interface Piece {
  readonly part: number;
  readonly object: number;
  readonly slot: number;
  readonly expires: number;
  /** In asset space. */
  readonly center: Vec3;
  readonly radius: number;
  readonly motion: Matrix4;
  scale: number;
  moved: boolean;
}

/** Told where a piece starts to vanish, in drawing space. */
export type Vanishing = (part: number, point: Vector3, radius: number) => void;

/** Vertices: room for some 500 pieces, so that the default budget never makes a buffer grow. */
const FIRST_CAPACITY = 32_768;

/** Of the pieces that one frame adds, how many get rough faces. */
const ROUGH_PIECES = 8;

const matrix = new Matrix4();
const point = new Vector3();

/** A cut piece has triangles in a buffer; a whole part is drawn by its own asset, and only lent a slot. */
export class Rubble extends Group {
  private readonly studio: Studio;
  private readonly onVanishing: Vanishing;
  private readonly solid: CutPieces;
  private readonly glass: RubbleBuffer;
  private readonly skins: ModelRubble;
  private readonly pieces = new Map<number, Piece>();
  private roughLeft = 0;

  constructor(studio: Studio, solid: CutPieces, onVanishing: Vanishing) {
    super();
    this.studio = studio;
    this.onVanishing = onVanishing;
    this.solid = solid;
    this.glass = new RubbleBuffer(studio.glass, SURFACE_LAYOUT, FIRST_CAPACITY);
    this.skins = new ModelRubble(studio);
    this.add(this.glass, this.skins);
  }

  show(frame: Frame): void {
    for (const id of frame.removedRubble) this.erase(id);
    this.roughLeft = ROUGH_PIECES;
    for (const piece of frame.addedRubble) this.insert(piece);
    for (let at = 0; at < frame.rubblePoses.length; at += POSE_ROW) {
      const piece = this.pieces.get(frame.rubblePoses[at]);
      if (!piece) continue;
      readPose(frame.rubblePoses, at, piece.motion);
      piece.moved = true;
    }
    for (const piece of this.pieces.values()) this.place(piece, frame.seconds);
  }

  empty(): void {
    for (const id of this.pieces.keys()) this.erase(id);
    this.skins.dispose();
  }

  override dispose(): void {
    this.glass.dispose();
    this.skins.dispose();
  }

  private insert({ id, part, shape, expires }: RubblePiece): void {
    this.erase(id);
    const { state, surfaces } = this.studio;
    const { object, asset, row } = state.locate(part);
    const slot = state.placements.take();
    const bounds = shape ? boundsOfPoints(shape.vertices) : boundsAt(asset.parts.bounds, row);
    const extent = { center: boundsCenter(bounds), radius: length(boundsSize(bounds)) / 2 };
    this.pieces.set(id, { part, object, slot, expires, ...extent, motion: new Matrix4(), scale: 1, moved: true });
    if (!shape) return state.carry(part, slot);
    const material = materialOf(asset, row);
    const skinned = skinPiece(asset, row, shape);
    if (!skinned && this.roughLeft > 0 && !isClear(material, false)) {
      const writer = new SurfaceWriter(asset, surfaces);
      if (writeRoughPiece(writer, row, shape)) {
        this.roughLeft--;
        return this.solid.insert(slot, writer);
      }
    }
    if (skinned) this.skins.insert(slot, asset.partModel!, skinned.meshes);
    const wears = (inner: boolean): boolean => inner || !skinned;
    for (const buffer of [this.solid, this.glass]) {
      const writer = new SurfaceWriter(asset, surfaces);
      writer.piece(
        row,
        skinned?.shape ?? shape,
        (inner) => wears(inner) && isClear(material, inner) === (buffer === this.glass),
      );
      if (writer.indices.length > 0) buffer.insert(slot, writer);
    }
  }

  private erase(id: number): void {
    const piece = this.pieces.get(id);
    if (!piece) return;
    const { state } = this.studio;
    this.pieces.delete(id);
    this.solid.erase(piece.slot);
    this.glass.erase(piece.slot);
    this.skins.erase(piece.slot);
    state.drop(piece.part, piece.slot);
    state.placements.release(piece.slot);
  }

  private place(piece: Piece, seconds: number): void {
    const left = clamp((piece.expires - seconds) / FADE_SECONDS, 0, 1);
    const scale = left * (2 - left);
    if (!piece.moved && scale === piece.scale) return;
    const { placements } = this.studio.state;
    const { center, slot } = piece;
    matrix.makeScale(scale, scale, scale).setPosition(point.fromArray(center).multiplyScalar(1 - scale));
    placements.place(slot, piece.object, piece.motion, matrix);
    if (piece.scale === 1 && scale < 1) {
      this.onVanishing(piece.part, point.fromArray(center).applyMatrix4(placements.matrix(slot, matrix)), piece.radius);
    }
    piece.scale = scale;
    piece.moved = false;
  }
}
