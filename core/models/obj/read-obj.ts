import { Color } from 'three';
import { vectorAt } from '../../geometry/vector.ts';
import { InputError } from '../../input-error.ts';
import { chooseMeshes } from '../choose-meshes.ts';
import { ModelBuilder, type MaterialDraft, type ReadModel } from '../model-builder.ts';
import type { ModelFiles } from '../model-files.ts';
import { listNames, nodeKey } from '../names.ts';
import { materialFromPhong } from '../phong.ts';
import { Polygons, type Corner } from '../polygons.ts';
import { damaged, refusePastTriangleLimit } from '../refusals.ts';
import { forEachLine, splitKeyword } from '../text.ts';
import { readMaterialLibraries } from './read-mtl.ts';

/** The faces of one group that share a material. */
interface Batch {
  readonly path: readonly string[];
  readonly material: string;
  readonly polygons: Polygons;
}

const UNUSED_ELEMENTS = new Map([
  ['p', 'points'],
  ['l', 'lines'],
  ['curv', 'curves'],
  ['surf', 'curved surfaces'],
]);

export async function readObj(bytes: Uint8Array, files: ModelFiles): Promise<ReadModel> {
  if (bytes.subarray(0, 64).includes(0)) {
    throw new InputError('it is not text, so it is no Wavefront OBJ model. If it is one, save it as UTF-8.');
  }
  refusePastTriangleLimit(countFaceTriangles(bytes));
  const obj = new ObjStatements();
  // A face may use a vertex that comes after it.
  forEachStatement(bytes, (statement, line) => obj.readVertexData(statement, line));
  forEachStatement(bytes, (statement, line) => obj.read(statement, line));
  for (const elements of obj.unused) files.note(`its ${elements} are left out, as only triangles are used.`);

  const { materials, complete } = await readMaterialLibraries(obj.libraries, files);
  const drafts = new Map<string, MaterialDraft | undefined>([['', undefined]]);
  const builder = new ModelBuilder(files);
  for (const { path, material, polygons, guide } of chooseMeshes([...obj.batches.values()], files)) {
    const phong = materials.get(material);
    // A material that no library describes keeps its name, which may mean something to a technique.
    if (!drafts.has(material)) drafts.set(material, phong ? await materialFromPhong(phong, files) : { name: material });
    builder.add(
      { path, properties: {}, guide, node: nodeKey(path, material) },
      polygons.finish(),
      drafts.get(material),
    );
  }
  // Blender names these for faces that have no material.
  const unknown = [...drafts.keys()].filter((name) => !materials.has(name) && !/^(|\(null\)|None)$/.test(name));
  if (complete && unknown.length > 0) files.note(`no material file describes ${listNames(unknown)}, so that is grey.`);
  return builder.finish();
}

/** A backslash at the end of a line joins the next to it. */
function forEachStatement(bytes: Uint8Array, visit: (statement: string, line: number) => void): void {
  let continued = '';
  forEachLine(bytes, (line, number) => {
    if (line.endsWith('\\') && !line.startsWith('#')) {
      continued += `${line.slice(0, -1)} `;
    } else {
      visit(continued + line, number);
      continued = '';
    }
  });
}

/** A pass over the bytes alone, so that a file past the limit is refused before memory is spent on it. */
function countFaceTriangles(bytes: Uint8Array): number {
  const SPACE = 32;
  let triangles = 0;
  let words = 0;
  let isFace = false;
  for (let i = 0; i < bytes.length; i++) {
    const byte = bytes[i];
    if (byte === 10 || byte === 13) words = 0;
    else if (byte === 35) isFace = false;
    if (byte <= SPACE || bytes[i - 1] > SPACE) continue;
    if (++words === 1) isFace = byte === 102 && bytes[i + 1] <= SPACE;
    else if (isFace && words > 3) triangles++;
  }
  return triangles;
}

class ObjStatements {
  readonly batches = new Map<string, Batch>();
  readonly libraries = new Set<string>();
  /** The sorts of element that are not faces. */
  readonly unused = new Set<string>();
  private readonly positions: number[] = [];
  private readonly colors = new Map<number, number[]>();
  private readonly normals: number[] = [];
  private readonly uvs: number[] = [];
  private object = '';
  private group = '';
  private material = '';
  private smooth = false;
  private line = 0;
  private lastLine = 0;
  /** How many of each have been passed, which negative numbers count back from. */
  private readonly passed = { v: 0, vt: 0, vn: 0 };

  readVertexData(statement: string, line: number): void {
    this.line = this.lastLine = line;
    if (statement[0] !== 'v' && statement[0] !== 'V') return;
    const [keyword, rest] = splitKeyword(statement);
    if (keyword === 'v') this.readVertex(rest);
    else if (keyword === 'vn') this.normals.push(...padded(rest, 3));
    else if (keyword === 'vt') this.uvs.push(...padded(rest, 2));
  }

  read(statement: string, line: number): void {
    this.line = line;
    const [keyword, rest] = splitKeyword(statement);
    if (keyword === 'v' || keyword === 'vn' || keyword === 'vt') this.passed[keyword]++;
    else if (keyword === 'f') this.readFace(rest);
    else if (UNUSED_ELEMENTS.has(keyword)) this.unused.add(UNUSED_ELEMENTS.get(keyword)!);
    else if (keyword === 'o') [this.object, this.group] = [rest, ''];
    else if (keyword === 'g') this.group = rest;
    else if (keyword === 's') this.smooth = rest !== 'off' && rest !== '0';
    else if (keyword === 'usemtl') this.material = rest;
    else if (keyword === 'mtllib') this.libraries.add(rest);
  }

  private readVertex(text: string): void {
    const [x, y, z, ...color] = wordsOf(text).map(Number);
    if (z === undefined) throw this.incomplete('a vertex');
    if (Number.isNaN(x + y + z) && /\d,\d/.test(text)) {
      throw new InputError(`line ${this.line} has commas for decimal points. Export it with English number settings.`);
    }
    if (!Number.isFinite(x + y + z)) throw damaged(`line ${this.line} has a coordinate that is not a finite number`);
    if (color.length >= 3) {
      // Scanners write colours from 0 to 255.
      const most = color.some((value) => value > 2) ? 255 : 1;
      const linear = new Color()
        .fromArray(color)
        .multiplyScalar(1 / most)
        .convertSRGBToLinear();
      this.colors.set(this.positions.length / 3, [...linear, 1]);
    }
    this.positions.push(x, y, z);
  }

  private readFace(text: string): void {
    const words = wordsOf(text);
    if (words.length < 3) {
      // Only a last line with no line break after it can have been cut short.
      if (this.line === this.lastLine) throw this.incomplete('a face');
      this.unused.add('faces of fewer than three corners');
      return;
    }
    const corners = words.map((word): Corner => {
      const [position, uv, normal] = word.split('/');
      const vertex = this.rowOf(position, this.passed.v, this.positions.length / 3, 'vertex');
      // Some exporters write coordinate and normal numbers with no such lines at all.
      const uvAt =
        uv && this.uvs.length ? 2 * this.rowOf(uv, this.passed.vt, this.uvs.length / 2, 'texture coordinate') : -1;
      const normalRow =
        normal && this.normals.length ? this.rowOf(normal, this.passed.vn, this.normals.length / 3, 'normal') : -1;
      return {
        position: vectorAt(this.positions, vertex),
        normal: normalRow < 0 ? undefined : vectorAt(this.normals, normalRow),
        uvs: uvAt < 0 ? [] : [[this.uvs[uvAt], this.uvs[uvAt + 1]]],
        color: this.colors.get(vertex),
      };
    });
    this.batch().polygons.add(corners, this.smooth);
  }

  private batch(): Batch {
    const key = `${this.object}\n${this.group}\n${this.material}`;
    let batch = this.batches.get(key);
    if (!batch) {
      batch = { path: [this.object, this.group].filter(Boolean), material: this.material, polygons: new Polygons() };
      this.batches.set(key, batch);
    }
    return batch;
  }

  /** Numbers count from 1, or back from the latest if negative. */
  private rowOf(word: string, passed: number, count: number, what: string): number {
    const number = Number(word);
    const row = number < 0 ? passed + number : number - 1;
    if (Number.isInteger(row) && row >= 0 && row < count) return row;
    throw damaged(`line ${this.line} uses ${what} ${word.slice(0, 20)}, but there are ${count}`);
  }

  private incomplete(what: string): Error {
    return damaged(`line ${this.line} has only part of ${what}, as when a file is cut off`);
  }
}

function wordsOf(text: string): string[] {
  return text.replace(/#.*/, '').trimEnd().split(/\s+/);
}

function padded(text: string, count: number): number[] {
  return [...wordsOf(text).map(Number), 0, 0].slice(0, count);
}
