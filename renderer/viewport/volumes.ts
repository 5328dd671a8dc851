import {
  BoxGeometry,
  BufferAttribute,
  BufferGeometry,
  Color,
  ConeGeometry,
  CylinderGeometry,
  EdgesGeometry,
  Group,
  LineBasicMaterial,
  LineSegments,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  SphereGeometry,
  Vector3,
} from 'three';
import { ConvexGeometry } from 'three/addons/geometries/ConvexGeometry.js';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { boundsCenter, boundsSize, ZERO, type Vec3 } from '../../core/authoring.ts';
import { matrixOf, onAxis } from './box.ts';
import { COLORS } from './colors.ts';
import type { Shape } from './shapes.ts';
import { circleOf } from './sketch.ts';

/** Flat x, y, z arrays. */
interface Form {
  readonly triangles: ArrayLike<number>;
  readonly edges: ArrayLike<number>;
}

function formOf(
  geometry: BufferGeometry,
  edges: ArrayLike<number> = new EdgesGeometry(geometry, 20).attributes.position.array,
): Form {
  return { triangles: (geometry.index ? geometry.toNonIndexed() : geometry).attributes.position.array, edges };
}

function segments(points: readonly Vec3[]): number[] {
  return points.slice(1).flatMap((point, index) => [...points[index], ...point]);
}

const CUBE = formOf(new BoxGeometry());
const BALL = formOf(
  new SphereGeometry(0.5, 24, 16),
  [0, 1, 2].flatMap((axis) => segments(circleOf(ZERO, onAxis(axis), 0.5))),
);
/** These two face -z, as markers do. */
const PLAYER = formOf(
  mergeGeometries([
    new CylinderGeometry(0.3, 0.3, 1.8, 24).translate(0, 0.9, 0),
    new ConeGeometry(0.2, 0.4, 4).rotateX(-Math.PI / 2).translate(0, 1.5, -0.5),
  ]),
);
const CAMERA = formOf(
  new ConeGeometry(0.4, 0.7, 4)
    .rotateY(Math.PI / 4)
    .rotateX(Math.PI / 2)
    .scale(1.33, 0.75, 1)
    .translate(0, 0, -0.35),
);

const hulls = new WeakMap<object, Form>();

function hullForm(points: readonly Vec3[]): Form {
  if (!hulls.has(points)) hulls.set(points, formOf(new ConvexGeometry(points.map((point) => new Vector3(...point)))));
  return hulls.get(points)!;
}

function volumeOf(shape: Shape): { form: Form; matrix: Matrix4 } | undefined {
  const { kind, state, fields, world, bounds } = shape;
  const matrix = matrixOf(world);
  if (state === 'entity' && kind === 'marker') return { form: fields.role === 'camera' ? CAMERA : PLAYER, matrix };
  if (kind === 'charge' && typeof fields.radius === 'number') {
    return {
      form: BALL,
      matrix: new Matrix4()
        .makeScale(2, 2, 2)
        .scale(new Vector3().setScalar(fields.radius))
        .setPosition(...world.offset),
    };
  }
  if (fields.shape === 'hull')
    return Array.isArray(fields.points) && fields.points.length > 3
      ? { form: hullForm(fields.points), matrix }
      : undefined;
  const size = boundsSize(bounds);
  matrix.multiply(new Matrix4().makeScale(...size).setPosition(...boundsCenter(bounds)));
  return size[0] > 0 ? { form: fields.shape === 'sphere' ? BALL : CUBE, matrix } : undefined;
}

export function colorOfShape({ state, kind }: Shape): string {
  if (state !== 'entity') return state === 'faulty' ? COLORS.fault : COLORS.pending;
  const color = COLORS[kind as keyof typeof COLORS];
  return typeof color === 'string' ? color : COLORS.group;
}

class Batch {
  readonly #positions: number[] = [];
  readonly #colors: number[] = [];

  add(points: ArrayLike<number>, matrix: Matrix4, { r, g, b }: Color, opacity: number): void {
    const point = new Vector3();
    for (let at = 0; at < points.length; at += 3) {
      point.fromArray(points, at).applyMatrix4(matrix);
      this.#positions.push(point.x, point.y, point.z);
      this.#colors.push(r, g, b, opacity);
    }
  }

  geometry(): BufferGeometry {
    return new BufferGeometry()
      .setAttribute('position', new BufferAttribute(new Float32Array(this.#positions), 3))
      .setAttribute('color', new BufferAttribute(new Float32Array(this.#colors), 4));
  }
}

const TINT = { vertexColors: true, transparent: true, depthWrite: false, toneMapped: false, fog: false };

/** Tinted glass for everything that has no baked geometry, in three draw calls. */
export class Volumes extends Group {
  readonly #faces = new Mesh(
    undefined,
    new MeshBasicMaterial({ ...TINT, polygonOffset: true, polygonOffsetFactor: -1, polygonOffsetUnits: -2 }),
  );
  readonly #edges = new LineSegments(undefined, new LineBasicMaterial(TINT));
  readonly #buriedEdges = new LineSegments(
    undefined,
    new LineBasicMaterial({ ...TINT, depthTest: false, opacity: 0.25 }),
  );
  #shown = '';

  constructor() {
    super();
    this.add(this.#faces, this.#edges, this.#buriedEdges);
  }

  show(shapes: readonly Shape[], selected: ReadonlySet<string>): void {
    const key = JSON.stringify(
      shapes.map(({ owner, state, world, fields }) => [selected.has(owner), state, world, fields]),
    );
    if (key === this.#shown) return;
    this.#shown = key;
    const [faces, edges] = [new Batch(), new Batch()];
    for (const shape of shapes) {
      const volume = volumeOf(shape);
      if (!volume) continue;
      const color = new Color(colorOfShape(shape));
      const isSelected = selected.has(shape.owner);
      const opacity = shape.state === 'pending' ? 0.6 : shape.kind === 'charge' || shape.kind === 'blob' ? 0.07 : 0.2;
      faces.add(volume.form.triangles, volume.matrix, color, isSelected ? opacity + 0.1 : opacity);
      edges.add(volume.form.edges, volume.matrix, isSelected ? new Color(COLORS.selected) : color, 0.9);
    }
    for (const { geometry } of [this.#faces, this.#edges]) geometry.dispose();
    this.#faces.geometry = faces.geometry();
    this.#edges.geometry = this.#buriedEdges.geometry = edges.geometry();
    for (const child of this.children) child.visible = this.#edges.geometry.attributes.position.count > 0;
  }
}
