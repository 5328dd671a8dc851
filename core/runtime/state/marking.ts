import { boundsAround } from '../../geometry/bounds.ts';
import { unapplyPose } from '../../geometry/pose.ts';
import { clamp, distance, vectorAt, type Vec3 } from '../../geometry/vector.ts';
import { objectTree } from '../../structure/asset-trees.ts';
import { STANDING } from '../../structure/holders.ts';
import { NO_PART } from '../../structure/pick.ts';
import { SHOT_DAMAGE } from '../../techniques/behaviour.ts';
import type { MarkSite } from './changes.ts';
import type { Queries } from './queries.ts';

/** Metres round a shot of the usual energy: the cracks in glass, and the crater in anything else. */
const CRACKS = 0.4;
const CRATER = 0.13;
/** Scorch reaches this many radii of its blast, and no more metres than this. */
const SCORCH_REACH = 1.7;
const WIDEST_SCORCH = 10;
/** One mark lies on no more parts than this: the nearest. */
const MOST_PARTS = 4096;

/** Call before the shot does its damage. `part` is what it hit. */
export function markShot(queries: Queries, point: Vec3, part: number, energy: number): void {
  const isGlass = part !== NO_PART && queries.structure.materialOf(part).outer === 'glass';
  const radius = (isGlass ? CRACKS : CRATER) * clamp(Math.sqrt(Math.sqrt(Math.max(energy, 0) / SHOT_DAMAGE)), 0.7, 2);
  queries.state.note({ type: 'marked', kind: 'hole', point, radius, part, sites: sitesOf(queries, point, radius) });
}

/** Call after the blast has done its damage. */
export function markBlast(queries: Queries, point: Vec3, blastRadius: number): void {
  const radius = clamp(SCORCH_REACH * blastRadius, CRATER, WIDEST_SCORCH);
  const sites = sitesOf(queries, point, radius);
  queries.state.note({ type: 'marked', kind: 'scorch', point, radius, part: NO_PART, sites });
}

function sitesOf(queries: Queries, center: Vec3, radius: number): MarkSite[] {
  const { structure } = queries;
  const sites: MarkSite[] = [];
  const gather = (object: number, holder: number): void => {
    const point = unapplyPose(queries.placeOf(object, holder), center);
    const parts = queries.partsIn(object, holder, boundsAround(point, radius));
    const onScenery = holder === STANDING && structure.assetOfObject(object).scenery !== undefined;
    if (onScenery || parts.length > 0) sites.push({ object, point, parts, onScenery });
  };
  const bounds = boundsAround(center, radius);
  for (const object of objectTree(structure.scene).overlapping(bounds)) gather(object, STANDING);
  for (const { objects, id } of queries.islandsNear(bounds)) for (const object of objects) gather(object, id);
  if (sites.reduce((sum, { parts }) => sum + parts.length, 0) <= MOST_PARTS) return sites;

  const apart = ({ point }: MarkSite, part: number): number =>
    distance(point, vectorAt(structure.assetOf(part).parts.centroids, structure.rowOf(part)));
  const reach = Float64Array.from(sites.flatMap((site) => site.parts.map((part) => apart(site, part)))).sort()[
    MOST_PARTS
  ];
  return sites.map((site) => ({ ...site, parts: site.parts.filter((part) => apart(site, part) < reach) }));
}
