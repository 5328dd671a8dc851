import { Matrix4, MeshBasicMaterial, RingGeometry } from 'three';
import type { Frame } from '../../../core/runtime/frame.ts';
import type { Asset } from '../../../core/structure/asset.ts';
import { Instances } from '../../../core/view/effects/instances.ts';
import { PartDrawing } from '../../../core/view/part-drawing.ts';
import type { Studio } from '../../../core/view/studio.ts';
import type { DrawingFacet } from '../../../core/view/techniques/list.ts';
import type { PaperData } from '../core/kinds.ts';

/** The panes, and a ragged ring at each tear. */
class PaperDrawing extends PartDrawing {
  private readonly tears = new Map<number, Float32Array | undefined>();
  private readonly rings: Instances;

  constructor(asset: Asset<PaperData>, studio: Studio) {
    super(asset, studio);
    const { tearRadius } = asset.data;
    this.rings = new Instances(new RingGeometry(0.8 * tearRadius, tearRadius, 7), new MeshBasicMaterial());
    this.rings.name = 'tears';
    this.add(this.rings);
  }

  override show({ reset, records }: Frame): void {
    if (reset) this.tears.clear();
    for (const { object, entry } of records) if (this.objects.includes(object)) this.tears.set(object, entry);
    const places = [...this.tears].flatMap(([object, entry = new Float32Array()]) =>
      Array.from({ length: entry.length / 3 }, (_, tear) => {
        const [x, y, z] = entry.subarray(3 * tear);
        return this.studio.state.placements.matrix(object, new Matrix4()).multiply(new Matrix4().setPosition(x, y, z));
      }),
    );
    this.rings.resize(places.length);
    places.forEach((place, ring) => this.rings.setMatrixAt(ring, place));
  }

  override dispose(): void {
    this.rings.dispose();
    super.dispose();
  }
}

export const paperDrawing: DrawingFacet<PaperData> = { draw: (asset, studio) => new PaperDrawing(asset, studio) };
