import {
  addScaled,
  applyAffine,
  applyMatrix,
  boundsCenter,
  boundsOfPoints,
  cross,
  distance,
  invertAffine,
  length,
  normalize,
  perpendicular,
  placementFields,
  positionField,
  dot,
  subtract,
  tidy,
  UP,
  type Affine,
  type Vec3,
} from '../../../core/authoring.ts';

/** A place on the model that the pointer has passed over, in world space. */
export interface Dab {
  readonly point: Vec3;
  readonly normal: Vec3;
}

/** How far apart the dabs of a stroke are, as a share of the brush: boxes and spheres overlap a little. */
const SPACING = { stamps: 0.75, hull: 0.3 };
/** A rough ball: the corners of an icosahedron, from a cyclic shift of these. */
const ROCK = [-0.263, 0.263].flatMap((a) =>
  [-0.425, 0.425].flatMap((b): Vec3[] => [
    [0, a, b],
    [a, b, 0],
    [b, 0, a],
  ]),
);

/** Adds the dab, unless the stroke has been there. */
export function extendStroke(stroke: readonly Dab[], dab: Dab, shape: string, size: number): readonly Dab[] {
  const spacing = size * (shape === 'hull' ? SPACING.hull : SPACING.stamps);
  return stroke.some(({ point }) => distance(point, dab.point) < spacing) ? stroke : [...stroke, dab];
}

/** A box or a sphere, half sunk into the surface. A box lies square to it. */
function stamp({ point, normal }: Dab, shape: string, size: number, toModel: Affine): object {
  const side = tidy(size * length(toModel.linear[1]));
  const out = shape === 'box' ? normalize(applyMatrix(toModel.linear, normal)) : ([0, 0, 1] as const);
  const across = Math.abs(out[1]) < 0.99 ? normalize(cross(UP, out)) : perpendicular(out);
  const up = cross(out, across);
  const offset = addScaled(applyAffine(toModel, point), up, -side / 2);
  return { shape, ...placementFields({ linear: [across, up, out], offset }), size: [side, side, side] };
}

/** Keeps the farthest corners in a few dozen ways, so that a long stroke is still a short list. */
function wrap(stroke: readonly Dab[], size: number, toModel: Affine): object {
  const corners = stroke.flatMap(({ point }) =>
    ROCK.map((corner) => applyAffine(toModel, addScaled(point, corner, size))),
  );
  const ways = [
    ...ROCK,
    ...ROCK.flatMap((a, i) =>
      ROCK.slice(0, i)
        .filter((b) => distance(a, b) < 0.6)
        .map((b) => addScaled(a, b, 1)),
    ),
  ];
  const farthest = (way: Vec3): Vec3 =>
    corners.reduce((best, corner) => (dot(corner, way) > dot(best, way) ? corner : best));
  const bounds = boundsOfPoints(corners.flat());
  const [x, , z] = boundsCenter(bounds);
  const base: Vec3 = [x, bounds.min[1], z];
  const points = [...new Set(ways.map(farthest))].map((corner) => subtract(corner, base).map(tidy));
  return { shape: 'hull', ...positionField(base), points };
}

/** The fields of the blobs that a stroke paints on a model that is placed by `world`: one hull, or a row of the others. */
export function strokeBlobs(stroke: readonly Dab[], shape: string, size: number, world: Affine): object[] {
  const toModel = invertAffine(world);
  return shape === 'hull' ? [wrap(stroke, size, toModel)] : stroke.map((dab) => stamp(dab, shape, size, toModel));
}
