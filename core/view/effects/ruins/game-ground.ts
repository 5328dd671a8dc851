import { BufferAttribute, BufferGeometry } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { packBounds } from '../../../geometry/bounds.ts';
import { BoxTree } from '../../../geometry/box-tree.ts';
import type { Frame, GroundMesh } from '../../../runtime/frame.ts';

export interface GroundPiece extends Omit<GroundMesh, 'mesh'> {
  readonly triangles: MeshBVH;
}

/** The fixed colliders of a game that shares its physics world, as frames have told. They are not drawn. */
export class GameGround {
  pieces: GroundPiece[] = [];
  /** Over the pieces, in world space. */
  tree = new BoxTree([]);

  /** Gives the pieces that have gone. */
  show(change: NonNullable<Frame['gameGround']>): GroundPiece[] {
    const removed = new Set(change.removed);
    const gone = this.pieces.filter(({ id }) => removed.has(id));
    const added = change.added.flatMap(({ mesh: { positions, indices }, ...piece }) => {
      const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3));
      // The tree reorders its indices, and other views may get the same frame.
      geometry.setIndex(new BufferAttribute(indices.slice(), 1));
      return indices.length > 0 ? { ...piece, triangles: new MeshBVH(geometry) } : [];
    });
    this.set(this.pieces.filter(({ id }) => !removed.has(id)).concat(added));
    return gone;
  }

  empty(): void {
    this.set([]);
  }

  private set(pieces: GroundPiece[]): void {
    this.pieces = pieces;
    this.tree = new BoxTree(packBounds(pieces.map(({ bounds }) => bounds)));
  }
}
