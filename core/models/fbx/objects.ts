import { childOf, childrenOf, FbxProperties, type FbxRecord } from './record.ts';

export interface Link {
  readonly object: FbxRecord;
  /** The parent's property that the object feeds, if any. */
  readonly property: string;
}

/** A file's objects, and which is connected to which. */
export class FbxObjects {
  /** The scene's root. It has id 0 and no record of its own. */
  readonly root: FbxRecord = { name: 'Root', values: [0], children: [] };
  private readonly all: FbxRecord[];
  private readonly links = new Map<FbxRecord, Link[]>();
  private readonly templates = new Map<string, FbxRecord | undefined>();

  constructor(file: FbxRecord) {
    this.all = [this.root, ...(childOf(file, 'Objects')?.children ?? [])];
    const byId = new Map(this.all.map((object) => [String(object.values[0]), object]));
    for (const { values } of childrenOf(childOf(file, 'Connections'), 'C')) {
      const object = byId.get(String(values[1]));
      const parent = byId.get(String(values[2]));
      if (!object || !parent) continue;
      if (!this.links.has(parent)) this.links.set(parent, []);
      this.links.get(parent)!.push({ object, property: String(values[3] ?? '') });
    }
    for (const type of childrenOf(childOf(file, 'Definitions'), 'ObjectType')) {
      this.templates.set(String(type.values[0]), childOf(type, 'PropertyTemplate'));
    }
  }

  linksInto(parent: FbxRecord): readonly Link[] {
    return this.links.get(parent) ?? [];
  }

  /** The objects of one class that belong to `parent`, in the file's order. */
  under(parent: FbxRecord, className: string): FbxRecord[] {
    const links = this.linksInto(parent).filter(({ object, property }) => object.name === className && !property);
    return links.map((link) => link.object);
  }

  /** All of the file's objects of one class. */
  ofClass(className: string): FbxRecord[] {
    return this.all.filter((object) => object.name === className);
  }

  propertiesOf(object: FbxRecord): FbxProperties {
    return new FbxProperties(this.templates.get(object.name), object);
  }
}
