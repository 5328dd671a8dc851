import { Color } from 'three';
import { vectorAt } from '../../geometry/vector.ts';
import { ModelBuilder } from '../model-builder.ts';
import type { ModelFiles } from '../model-files.ts';
import type { Model } from '../model.ts';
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

export async function readObj(bytes: Uint8Array, files: ModelFiles): Promise<Model> {
  refusePastTriangleLimit(countFaceTriangles(bytes));
  const obj = new ObjStatements();
  let continued = '';
  forEachLine(bytes, (line, number) => {
    if (line.endsWith('\\') && !line.startsWith('#')) {
      continued += `${line.slice(0, -1)} `;
    } else {
      obj.read(continued + line, number);
      continued = '';
    }
  });

  const materials = await readMaterialLibraries(obj.libraries, files);
  const builder = new ModelBuilder();
  for (const { path, material, polygons } of obj.batches.values()) {
    // A material that no library describes keeps its name, which may mean something to a technique.
    if (material && !materials.has(material)) materials.set(material, { name: material });
    builder.add({ path, properties: {} }, polygons.finish(), materials.get(material));
  }
  return builder.finish();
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
  private readonly positions: number[] = [];
  private readonly colors = new Map<number, number[]>();
  private readonly normals: number[] = [];
  private readonly uvs: number[] = [];
  private object = '';
  private group = '';
  private material = '';
  private smooth = false;
  private line = 0;

  read(statement: string, line: number): void {
    this.line = line;
    const [keyword, rest] = splitKeyword(statement);
    if (keyword === 'v') this.readVertex(rest);
    else if (keyword === 'vn') this.normals.push(...padded(rest, 3));
    else if (keyword === 'vt') this.uvs.push(...padded(rest, 2));
    else if (keyword === 'f') this.readFace(rest);
    else if (keyword === 'o') [this.object, this.group] = [rest, ''];
    else if (keyword === 'g') this.group = rest;
    else if (keyword === 's') this.smooth = rest !== 'off' && rest !== '0';
    else if (keyword === 'usemtl') this.material = rest;
    else if (keyword === 'mtllib') this.libraries.add(rest);
  }

  private readVertex(text: string): void {
    const [x, y, z, ...color] = wordsOf(text).map(Number);
    if (z === undefined) throw this.incomplete('a vertex');
    if (!Number.isFinite(x + y + z)) throw damaged(`line ${this.line} has a coordinate that is not a finite number`);
    if (color.length >= 3) {
      const linear = new Color().fromArray(color).convertSRGBToLinear();
      this.colors.set(this.positions.length / 3, [...linear, 1]);
    }
    this.positions.push(x, y, z);
  }

  private readFace(text: string): void {
    const words = wordsOf(text);
    if (words.length < 3) throw this.incomplete('a face');
    const corners = words.map((word): Corner => {
      const [position, uv, normal] = word.split('/');
      const vertex = this.rowOf(position, this.positions.length / 3, 'vertex');
      // Some exporters write coordinate and normal numbers with no such lines at all.
      const uvAt = uv && this.uvs.length ? 2 * this.rowOf(uv, this.uvs.length / 2, 'texture coordinate') : -1;
      const normalRow = normal && this.normals.length ? this.rowOf(normal, this.normals.length / 3, 'normal') : -1;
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
  private rowOf(word: string, count: number, what: string): number {
    const number = Number(word);
    const row = number < 0 ? count + number : number - 1;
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
