import { composeAffines, determinant, type Affine } from '../geometry/affine.ts';
import { LIMITS } from '../limits.ts';
import { checkObject } from './check-object.ts';
import type { LevelObject, Problem } from './level.ts';
import { objectError } from './problems.ts';
import { quote } from './spelling.ts';

/** What an object takes from those above it, with its own part included. */
export interface Placement {
  readonly world: Affine;
  readonly unbreakable: boolean;
  readonly toughness: number;
  readonly variant: number;
  /** The id of the nearest group, itself included, that is a prop. */
  readonly propGroup?: string;
  readonly depth: number;
  /** It is a group or an instance, whose children take its other settings as well as its transform. */
  readonly gathers: boolean;
}

const placements = new WeakMap<LevelObject, { readonly above?: Placement; readonly placement: Placement }>();

/** The same value for as long as the object and its ancestors are unchanged. */
function placementUnder(above: Placement | undefined, object: LevelObject): Placement | undefined {
  const known = placements.get(object);
  if (known && known.above === above) return known.placement;
  const { placed, isProp } = checkObject(object);
  if (!placed) return undefined;
  const { common, local } = placed;
  const shared = above?.gathers ? above : { unbreakable: false, toughness: 1, variant: 0 };
  const placement: Placement = {
    world: above ? composeAffines(above.world, local) : local,
    unbreakable: shared.unbreakable || common.unbreakable,
    toughness: shared.toughness * common.toughness,
    variant: (shared.variant + common.variant) | 0,
    propGroup: isProp && object.kind === 'group' ? object.id : above?.propGroup,
    depth: (above?.depth ?? 0) + 1,
    gathers: object.kind === 'group' || object.kind === 'instance',
  };
  placements.set(object, { above, placement });
  return placement;
}

function faultOf({ id }: LevelObject, { depth, world }: Placement): Problem | undefined {
  if (depth > LIMITS.nesting) {
    const message = `is nested more than ${LIMITS.nesting} levels deep, which is the limit. Move it further up.`;
    return objectError(id, 'over-limit', message, 'parent');
  }
  const growth = Math.abs(determinant(world.linear));
  if (growth > 1e-19 && growth < 1e19 && world.offset.every((value) => Math.abs(value) < 1e9)) return undefined;
  const message = "with its parents' scale it is too small, too large or too far away. Bring their scale nearer to 1.";
  return objectError(id, 'invalid-field', message, 'scale');
}

/** Places every object that can be. A fault is reported where it lies, and takes all that is below with it. */
export function placeObjects(objects: ReadonlyMap<string, LevelObject>): {
  placed: Map<string, Placement | undefined>;
  problems: Problem[];
} {
  const placed = new Map<string, Placement | undefined>();
  const problems: Problem[] = [];
  for (const start of objects.values()) {
    // Climbed in a loop: a chain may be as long as the level.
    const climbed = new Set<LevelObject>();
    let top: LevelObject | undefined = start;
    while (top && !placed.has(top.id) && !climbed.has(top)) {
      climbed.add(top);
      top = top.parent === undefined ? undefined : objects.get(top.parent);
    }
    const chain = [...climbed];
    if (top && climbed.has(top)) {
      const ring = [...chain.slice(chain.indexOf(top)), top].map(({ id }) => quote(id));
      const shown = ring.length > 8 ? [...ring.slice(0, 6), '...', ring[0]] : ring;
      const message = `its parents form a cycle: ${shown.join(' > ')}. Remove the parent of one of them.`;
      problems.push(objectError(top.id, 'parent-cycle', message, 'parent'));
    }
    for (const object of chain.reverse()) {
      const { id, parent } = object;
      if (parent !== undefined && !objects.has(parent)) {
        const message = `its parent ${quote(parent)} is not in the level. Choose another, or remove the field.`;
        problems.push(objectError(id, 'missing-parent', message, 'parent'));
      }
      const above = parent === undefined ? undefined : placed.get(parent);
      const placement = parent === undefined || above ? placementUnder(above, object) : undefined;
      const fault = placement && faultOf(object, placement);
      if (fault) problems.push(fault);
      placed.set(id, fault ? undefined : placement);
    }
  }
  return { placed, problems };
}
