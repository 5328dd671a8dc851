import { Triangle, Vector3 } from 'three';
import { unite, type Bounds } from '../../geometry/bounds.ts';
import { FaceTag, faceNormal, facePolygon, type Convex } from '../../geometry/convex.ts';
import { add, addScaled, cross, dot, normalize, scale, subtract, vectorAt, type Vec3 } from '../../geometry/vector.ts';
import { facetOf, type Fracture } from '../../looks/fractures.ts';
import { LOOKS, materialOf } from '../../looks/looks.ts';
import { barExits } from '../../looks/reinforcement.ts';
import { RoughHull, type Knot, type Roughness } from '../../looks/rough-hull.ts';
import { SURFACE_STRIDE, SurfaceWriter } from '../../looks/surface-writer.ts';
import { PartSurroundings, TOUCH, type Neighbour } from '../../looks/surroundings.ts';
import type { Asset } from '../../structure/asset.ts';
import { ductilityOf } from '../../structure/materials.ts';
import { boundsOfParts, hullsOfPart } from '../../structure/parts.ts';
import type { SurfaceTextures } from '../surfaces/surface-textures.ts';
import { bandScars, NO_SCAR, type BreakMesh, type Scar } from './break-mesh.ts';
import { writeBar, writeSplinter } from './bristles.ts';

/** Gaps are measured to this many bands, so that they blend truly up to the band's edge. */
const MEASURED = 6;
/** Metres that a closed joint's faces are drawn short of the outer surface, where they would show as hairlines. */
const RECESS = 0.001;

const triangle = new Triangle();
const [place, weights] = [new Vector3(), new Vector3()];

/** Writes one part as its breaks have left it. */
export class BrokenPart {
  private readonly asset: Asset;
  private readonly row: number;
  private readonly mesh: BreakMesh;
  private readonly writer: SurfaceWriter;
  private readonly roughness: Roughness;
  private readonly scarAt: (gap: number) => Scar;

  constructor(asset: Asset, row: number, fracture: Fracture, surfaces: SurfaceTextures, mesh: BreakMesh) {
    this.asset = asset;
    this.row = row;
    this.mesh = mesh;
    this.writer = new SurfaceWriter(asset, surfaces);
    this.roughness = {
      fracture,
      facet: facetOf(asset),
      grain: this.writer.grainOf(row),
      bounds: boundsOfParts(asset.parts),
    };
    const [outer, inner] = [false, true].map((side) => this.writer.finishOf(row, side));
    const coated = fracture.under ? LOOKS[fracture.under] : undefined;
    const layer = coated && !inner.isImage ? surfaces.layerOf(coated) : inner.layer;
    const ratio = ((coated ? -1 : 1) * outer.size) / (coated && !inner.isImage ? coated : inner).size;
    const scarOf = bandScars(layer, ratio, inner.tint);
    this.scarAt = (gap) => scarOf(gap / fracture.band);
  }

  /** Returns whether it wrote the inner faces too, which a part that is only near a break does not need. */
  write(holder: number, neighbours: readonly Neighbour[], hasBars: boolean): boolean {
    const { asset, row, roughness } = this;
    const hulls = hullsOfPart(asset, row).map((whole) => {
      const around = new PartSurroundings(whole, holder, neighbours, MEASURED * roughness.fracture.band);
      const { hull, bounds } = tearOff(whole, around, roughness.bounds);
      return { hull, around, faces: new RoughHull(hull, around, { ...roughness, bounds }).faces };
    });
    const isOpen = hulls.some(({ hull, faces }) =>
      faces.some((knots, face) => hull.tags[face] !== FaceTag.outer && knots.some((knot) => knot.loose)),
    );
    for (const { hull, around, faces } of hulls) {
      faces.forEach((knots, face) => {
        if (hull.tags[face] === FaceTag.outer) this.outerFace(hull, face, knots, around);
        else if (isOpen) this.innerFace(hull, face, knots);
      });
      if (isOpen && hasBars && ductilityOf(materialOf(asset, row)) === 'hangs') this.bars(hull, around);
    }
    return isOpen;
  }

  private outerFace(hull: Convex, face: number, knots: readonly Knot[], around: PartSurroundings): void {
    const normal = faceNormal(hull, face);
    if (this.asset.curve) return this.curvedFace(knots, normal, around);
    if (this.writer.isTile(this.row)) return this.tileFace(facePolygon(hull, face), knots, normal);
    const { finish, u, v, start } = this.writer.chartOf(this.row, false, facePolygon(hull, face), normal);
    for (const { point, gap } of knots) {
      const [across, up] = [dot(point, u) / finish.size, (dot(point, v) - start) / finish.size];
      this.mesh.vertex(finish, point, normal, across, up, 1, this.scarAt(gap));
    }
  }

  /** The writer maps a tile by its corners, so the whole face is written, and each knot is found between three of them. */
  private tileFace(corners: readonly Vec3[], knots: readonly Knot[], flat: Vec3): void {
    const { writer, row } = this;
    const first = writer.vertices.length;
    writer.polygon(row, false, corners, flat);
    const values = writer.vertices.slice(first);
    const finish = writer.finishOf(row, false);
    const normal = vectorAt(values, 1);
    const shade = finish.tint.g > 0 ? values[9] / finish.tint.g : 1;
    triangle.a.fromArray(corners[0]);
    triangle.b.fromArray(corners[1]);
    triangle.c.fromArray(corners[2]);
    for (const { point, gap } of knots) {
      triangle.getBarycoord(place.fromArray(point), weights);
      const [u, v] = [6, 7].map((at) =>
        weights.dot(place.set(values[at], values[SURFACE_STRIDE + at], values[2 * SURFACE_STRIDE + at])),
      );
      this.mesh.vertex(finish, point, normal, u, v, shade, this.scarAt(gap));
    }
  }

  /** The writer has a map and normals of its own for these, and may cut a triangle up. */
  private curvedFace(knots: readonly Knot[], normal: Vec3, around: PartSurroundings): void {
    const { writer, row } = this;
    const { vertices, indices } = writer;
    const first = indices.length;
    for (let at = 0; at < knots.length; at += 3)
      writer.polygon(row, false, [knots[at].point, knots[at + 1].point, knots[at + 2].point], normal);
    for (const index of indices.slice(first)) {
      const values = vertices.slice(SURFACE_STRIDE * index, SURFACE_STRIDE * (index + 1));
      const point = vectorAt(values, 0);
      const scar = this.scarAt(around.gapAt(point));
      this.mesh.vertex(writer.finishOf(row, false), point, vectorAt(values, 1), values[6], values[7], 1, scar);
    }
  }

  private innerFace(hull: Convex, face: number, knots: readonly Knot[]): void {
    const { writer, mesh } = this;
    const { fracture, facet, grain } = this.roughness;
    const flat = faceNormal(hull, face);
    const { finish, u, v } = writer.chartOf(this.row, true, facePolygon(hull, face), flat);
    for (let at = 0; at < knots.length; at += 3) {
      const [a, b, c] = [knots[at], knots[at + 1], knots[at + 2]];
      const isRough = a.loose || b.loose || c.loose;
      const tilted = isRough ? cross(subtract(b.point, a.point), subtract(c.point, a.point)) : flat;
      const normal = isRough ? normalize(addScaled(tilted, flat, 1e-9)) : flat;
      for (let corner = at; corner < at + 3; corner++) {
        const { point, rest } = knots[corner];
        // Hollows are darker than ridges.
        const shade = writer.depthShade(rest) * (1 + (0.35 * (dot(point, flat) - dot(rest, flat))) / facet);
        const shown = isRough ? point : recessed(hull, point);
        const [across, up] = [dot(point, u) / finish.size, dot(point, v) / finish.size];
        mesh.vertex(finish, shown, normal, across, up, Math.max(shade, 0.45), NO_SCAR);
      }
    }
    if (!fracture.fibrous) return;
    const along = addScaled(scale(grain, dot(flat, grain) < 0 ? -1 : 1), flat, 0.15);
    for (const { loose, point } of new Set(knots)) if (loose) writeSplinter(mesh, finish, point, along, facet);
  }

  private bars(hull: Convex, around: PartSurroundings): void {
    const { facet } = this.roughness;
    for (const exit of barExits(this.asset.parts, hull)) {
      if (around.gapAt(exit.point) > TOUCH || around.isPinned(exit.point)) continue;
      writeBar(this.mesh, this.writer.finishOf(this.row, true), exit, 0.6 * facet, around.partAcross(exit.point));
    }
  }
}

/** An outer face that has been torn whole from another object is a break too, and may leave the asset's box. */
function tearOff(hull: Convex, around: PartSurroundings, box: Bounds): { hull: Convex; bounds: Bounds } {
  let bounds = box;
  const tags = hull.tags.map((tag, face) => {
    if (tag !== FaceTag.outer || !facePolygon(hull, face).every((corner) => around.isTorn(corner))) return tag;
    const normal = faceNormal(hull, face);
    bounds = unite(bounds, { min: add(box.min, normal), max: add(box.max, normal) });
    return FaceTag.inner;
  });
  return { hull: { ...hull, tags }, bounds };
}

function recessed(hull: Convex, point: Vec3): Vec3 {
  const { tags, planes } = hull;
  let moved = point;
  for (let face = 0; face < tags.length; face++) {
    if (tags[face] !== FaceTag.outer) continue;
    const normal = faceNormal(hull, face);
    if (planes[4 * face + 3] - dot(normal, point) <= TOUCH) moved = addScaled(moved, normal, -RECESS);
  }
  return moved;
}
