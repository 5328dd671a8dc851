import {
  Document,
  Extension,
  VertexLayout,
  WebIO,
  type Accessor,
  type GLTF,
  type Node,
  type Texture,
  type WriterContext,
} from '@gltf-transform/core';
import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';
import type { Pose } from '../geometry/pose.ts';
import type { ModelImage } from '../models/model.ts';
import { bytesOf } from './array-tree.ts';

interface ExtensionHooks {
  /** Before the binary chunk is laid out. */
  prewrite?(context: WriterContext): void;
  /** Once every index in the JSON is known. */
  write(context: WriterContext): void;
}

/** A GLB in the making, in which equal arrays and images are stored once. */
export class GltfFile {
  readonly document = new Document();
  readonly buffer = this.document.createBuffer();
  readonly root: Node;
  /** What holds some bytes, by their digest. */
  readonly holders = new Map<string, Accessor | Texture>();
  private readonly accessors = new Map<string, Accessor>();
  private readonly digests = new WeakMap<ArrayBufferView, string>();

  constructor(name: string) {
    this.root = this.document.createNode(name);
    this.document.getRoot().setDefaultScene(this.document.createScene(name).addChild(this.root));
    this.document.getRoot().getAsset().generator = 'Spall';
  }

  /** SHA-256, in hex. */
  digest(array: ArrayBufferView): string {
    if (!this.digests.has(array)) this.digests.set(array, bytesToHex(sha256(bytesOf(array))));
    return this.digests.get(array)!;
  }

  /** glTF lets an accessor serve only one sort of use, so equal arrays share one only within a `use`. */
  accessor(array: Float32Array | Uint32Array, type: GLTF.AccessorType, use: string): Accessor {
    const key = `${use} ${type} ${this.digest(array)}`;
    if (!this.accessors.has(key)) {
      const accessor = this.document.createAccessor('', this.buffer).setType(type);
      this.accessors.set(key, accessor.setArray(array as Float32Array<ArrayBuffer>));
      this.holders.set(this.digest(array), accessor);
    }
    return this.accessors.get(key)!;
  }

  texture({ name, mimeType, bytes }: ModelImage): Texture {
    const key = this.digest(bytes);
    if (!this.holders.has(key)) {
      this.holders.set(key, this.document.createTexture(name).setMimeType(mimeType).setImage(bytes));
    }
    return this.holders.get(key) as Texture;
  }

  node(name: string, parent: Node, pose?: Pose): Node {
    const node = this.document.createNode(name);
    if (pose) node.setTranslation([...pose.position]).setRotation([...pose.rotation]);
    parent.addChild(node);
    return node;
  }

  /** Adds an optional extension that glTF-Transform has no class for. */
  extend(name: string, hooks: ExtensionHooks): void {
    this.document.createExtension(
      class extends Extension {
        static override readonly EXTENSION_NAME = name;
        override readonly extensionName = name;
        override readonly prewriteTypes = ['Buffer' as never];
        override read = (): this => this;
        override prewrite = (context: WriterContext): this => (hooks.prewrite?.(context), this);
        override write = (context: WriterContext): this => (hooks.write(context), this);
      },
    );
  }

  async write(): Promise<Uint8Array> {
    const used = this.document.getRoot().listExtensionsUsed();
    const io = new WebIO().registerExtensions(used.map((extension) => extension.constructor as typeof Extension));
    // Apart, each attribute is one run of bytes that the scene's own data can point at.
    return io.setVertexLayout(VertexLayout.SEPARATE).writeBinary(this.document);
  }
}
