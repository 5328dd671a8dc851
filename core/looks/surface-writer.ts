import { Color } from 'three';
import { boundsAt, boundsCorners, boundsSize, type Bounds } from '../geometry/bounds.ts';
import { FaceTag, faceNormal, facePolygon, type Convex } from '../geometry/convex.ts';
import { mixSeed, Random } from '../geometry/random.ts';
import { addScaled, cross, dot, normalize, scale, UP, vectorAt, type Vec3 } from '../geometry/vector.ts';
import type { ModelMesh } from '../models/model.ts';
import type { Asset } from '../structure/asset.ts';
import type { Material } from '../structure/materials.ts';
import { boundsOfParts, isFramed, isVeneer } from '../structure/parts.ts';
import { curvedFace, type CurvedCorner } from './curved-faces.ts';
import { lookOf, materialOf, tintOf, type Look } from './looks.ts';
import { grainOfMember, startOfRows } from './members.ts';

/** Floats in a vertex: position, normal, uv, colour, and then the finish's layer and gloss. */
export const SURFACE_STRIDE = 13;

const GLASS_OPACITY = { outer: 0.34, inner: 0.8 };
const AXES: readonly Vec3[] = [[1, 0, 0], UP, [0, 0, 1]];

/** Finishes whose tint stays off their grout or mortar. */
const Gloss = { glaze: -1, clay: -2 } as const;

/** How one side of a material is drawn. */
export interface Finish {
  readonly layer: number;
  /** Metalness; for glass, opacity; or one of `Gloss`. */
  readonly gloss: number;
  /** A factor on the texture. */
  readonly tint: Color;
  /** Of the texture, in metres. */
  readonly size: number;
  /** The way its texture's v runs. */
  readonly grain: Vec3;
  /** It is the author's image, which no face may mirror. */
  readonly isImage?: boolean;
}

interface Chart {
  readonly finish: Finish;
  readonly u: Vec3;
  readonly v: Vec3;
  readonly start: number;
}

/** Texture axes in a face. Faces in one plane get the same ones, so that no crack shows between them. */
function faceAxes(normal: Vec3, grain: Vec3, isImage = false): [Vec3, Vec3] {
  const along = Math.abs(dot(normal, grain)) < 0.95 ? grain : AXES[grain === AXES[2] ? 1 : 2];
  const u = normalize(cross(along, normal));
  // Opposite faces agree too, so that a wall's joints go right through it.
  return [!isImage && u[0] + u[1] + u[2] < -0.01 ? scale(u, -1) : u, cross(normal, u)];
}

/** Numbers the textures of the looks in use. */
type Layers = { layerOf(look: Look): number };

/** Writes an asset's faces in their looks, mapped in asset space, as plain arrays. */
export class SurfaceWriter {
  readonly vertices: number[] = [];
  readonly indices: number[] = [];
  /** The part of each vertex. */
  readonly owners: number[] = [];
  readonly asset: Asset;
  private readonly finishes: Finish[] = [];
  private readonly layers?: Layers;
  private readonly bounds: Bounds;

  constructor(asset: Asset, layers?: Layers) {
    this.asset = asset;
    this.layers = layers;
    this.bounds = boundsOfParts(asset.parts);
  }

  finishOf(part: number, inner: boolean): Finish {
    const index = this.asset.parts.materials[part];
    return (this.finishes[2 * index + Number(inner)] ??= this.finish(this.asset.materials[index], inner));
  }

  /** Returns the vertex's index. `u` and `v` are in textures. */
  vertex(part: number, finish: Finish, point: Vec3, normal: Vec3, u: number, v: number, shade = 1): number {
    const { tint, layer, gloss } = finish;
    this.vertices.push(point[0], point[1], point[2], normal[0], normal[1], normal[2], u, v);
    this.vertices.push(tint.r * shade, tint.g * shade, tint.b * shade, layer, gloss);
    return this.owners.push(part) - 1;
  }

  /** How a flat face is mapped: a point lies `dot(point, u)` metres across its texture and `dot(point, v) - start` up it. */
  chartOf(part: number, inner: boolean, points: readonly Vec3[], normal: Vec3): Chart {
    const { parts } = this.asset;
    const finish = this.finishOf(part, inner);
    const look = lookOf(materialOf(this.asset, part), inner);
    const isMember = isFramed(parts);
    const [u, v] = faceAxes(normal, isMember ? grainOfMember(parts, part, look, normal) : finish.grain, finish.isImage);
    return { finish, u, v, start: isMember && !look.grained ? startOfRows(points, v) : 0 };
  }

  /** One tile of its outer texture covers the part. */
  isTile(part: number): boolean {
    return isVeneer(this.asset.parts.traits[part]) && Boolean(lookOf(materialOf(this.asset, part), false).glazed);
  }

  /** The way that a part's fibres run, where it has any. */
  grainOf(part: number): Vec3 {
    const { parts } = this.asset;
    const look = lookOf(materialOf(this.asset, part), true);
    return isFramed(parts) ? grainOfMember(parts, part, look, UP) : this.finishOf(part, true).grain;
  }

  /** A stand-in for ambient occlusion: less light reaches the bottom of a hole. */
  depthShade(point: Vec3): number {
    if (isFramed(this.asset.parts)) return 1;
    const { min, max } = this.bounds;
    let depth = 0.2;
    for (let axis = 0; axis < 3; axis++) depth = Math.min(depth, point[axis] - min[axis], max[axis] - point[axis]);
    return 1 - 2.3 * Math.max(depth, 0);
  }

  /** A flat convex face of a part, anticlockwise from outside. */
  polygon(part: number, inner: boolean, points: readonly Vec3[], normal: Vec3): void {
    const finish = this.finishOf(part, inner);
    const { curve } = this.asset;
    const curved = curve && !inner && curvedFace(curve, lookOf(materialOf(this.asset, part), false), points, normal);
    if (curved) return curved.forEach((corners) => this.curvedPolygon(part, finish, corners));
    const { u, v, start } = this.chartOf(part, inner, points, normal);
    const first = this.owners.length;
    if (!inner && this.isTile(part)) {
      this.tileFace(part, finish, points, normal, u, v);
    } else {
      for (const point of points) {
        const shade = inner ? this.depthShade(point) : 1;
        const up = dot(point, v) - start;
        this.vertex(part, finish, point, normal, dot(point, u) / finish.size, up / finish.size, shade);
      }
    }
    for (let i = 2; i < points.length; i++) this.indices.push(first, first + i - 1, first + i);
  }

  /** The faces of a hull that `wanted` accepts. Seams never show. */
  hull(part: number, convex: Convex, wanted: (inner: boolean) => boolean): void {
    convex.tags.forEach((tag, face) => {
      const inner = tag !== FaceTag.outer;
      if (tag === FaceTag.seam || !wanted(inner)) return;
      this.polygon(part, inner, facePolygon(convex, face), faceNormal(convex, face));
    });
  }

  /** The same for a piece that has come away, whose seams lie open. */
  piece(part: number, convex: Convex, wanted: (inner: boolean) => boolean): void {
    const tags = convex.tags.map((tag) => (tag === FaceTag.seam ? FaceTag.inner : tag));
    this.hull(part, { ...convex, tags }, wanted);
  }

  /** Triangles `start` to `end` of a mesh, in a part's inner surface. */
  caps(part: number, mesh: Pick<ModelMesh, 'positions' | 'normals' | 'indices'>, start: number, end: number): void {
    for (let at = 3 * start; at < 3 * end; at += 3) {
      const points = [0, 1, 2].map((corner) => vectorAt(mesh.positions, mesh.indices[at + corner]));
      this.polygon(part, true, points, vectorAt(mesh.normals, mesh.indices[at]));
    }
  }

  private curvedPolygon(part: number, finish: Finish, corners: readonly CurvedCorner[]): void {
    const first = this.owners.length;
    for (const { point, normal, u, v } of corners)
      this.vertex(part, finish, point, normal, u / finish.size, v / finish.size);
    for (let i = 2; i < corners.length; i++) this.indices.push(first, first + i - 1, first + i);
  }

  private finish(material: Material, inner: boolean): Finish {
    const look = lookOf(material, inner);
    const { size, metalness = 0, grained, glazed, images } = look;
    // Without layers it is for an export, whose materials carry the colour: glTF allows a vertex nothing above 1.
    const tint = this.layers ? tintOf(material, inner) : new Color(1, 1, 1);
    if (!look.texture) return { layer: 0, gloss: GLASS_OPACITY[inner ? 'inner' : 'outer'], tint, size, grain: UP };
    const isRecoloredBrick = !images && look.texture.endsWith('brick') && !tint.equals(new Color(1, 1, 1));
    const sides = boundsSize(this.bounds);
    return {
      layer: this.layers?.layerOf(look) ?? 0,
      gloss: glazed ? Gloss.glaze : isRecoloredBrick ? Gloss.clay : metalness,
      tint,
      size,
      grain: grained && !images ? AXES[sides.indexOf(Math.max(...sides))] : UP,
      isImage: images !== undefined,
    };
  }

  /** One tile of the texture covers the part. Each is fired a little differently, and set a little askew. */
  private tileFace(part: number, finish: Finish, points: readonly Vec3[], normal: Vec3, u: Vec3, v: Vec3): void {
    const random = new Random(mixSeed(part));
    const askew = normalize(addScaled(normal, random.direction(), 0.025));
    const shade = random.between(0.84, 1.16);
    // One that is cut round an arch has several hulls, which share the tile.
    const { hullStarts, bounds } = this.asset.parts;
    const whole = hullStarts[part + 1] - hullStarts[part] > 1 ? boundsCorners(boundsAt(bounds, part)) : points;
    const [across, up] = [u, v].map((axis) => {
      const places = whole.map((point) => dot(point, axis));
      const low = Math.min(...places);
      const width = Math.max(Math.max(...places) - low, 1e-6);
      const shift = random.integer(0, 6);
      return points.map((point) => shift + (dot(point, axis) - low) / width);
    });
    points.forEach((point, i) => this.vertex(part, finish, point, askew, across[i], up[i], shade));
  }
}
