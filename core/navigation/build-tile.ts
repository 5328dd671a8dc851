import * as navcat from 'navcat';
import { boundsOfPoints } from '../geometry/bounds.ts';
import type { Mesh } from '../geometry/mesh/mesh.ts';
import type { TileGrid } from './tile-grid.ts';

const TRIANGLES_A_STEP = 400;
/** Recast's usual settings, in cells. */
const LEAST_REGION = 8 ** 2;
const MERGED_REGION = 20 ** 2;
const EDGE_ERROR = 1.3;
const POLYGON_CORNERS = 6;
const SAMPLE_DISTANCE = 6;

/** Recast's pipeline for one tile. It pauses after each step of work, and gives nothing where there is no room to stand. */
export function* buildTile(grid: TileGrid, tile: number, mesh: Mesh): Generator<void, navcat.NavMeshTile | undefined> {
  const { agent, border, cells, cellHeight } = grid;
  const { cellSize, slope, radius, height, climb } = grid.settings;
  const { positions, indices } = mesh;
  if (indices.length === 0) return undefined;

  // A field counts only so many cells upwards, so it starts at its own lowest triangle, on steps that all tiles share.
  const { min, max } = grid.boxOf(tile);
  const lowest = Math.max(boundsOfPoints(positions).min[1], min[1]);
  const floor = (Math.floor(lowest / cellHeight) - 1) * cellHeight;
  const context = navcat.BuildContext.create();
  const field = navcat.createHeightfield(cells, cells, [min[0], floor, min[2], ...max], cellSize, cellHeight);
  for (let at = 0; at < indices.length; at += 3 * TRIANGLES_A_STEP) {
    const some = indices.subarray(at, at + 3 * TRIANGLES_A_STEP);
    const areas = new Uint8Array(some.length / 3);
    navcat.markWalkableTriangles(positions, some, areas, slope);
    navcat.rasterizeTriangles(context, field, positions, some, areas, agent.climb);
    yield;
  }

  navcat.filterLowHangingWalkableObstacles(field, agent.climb);
  navcat.filterLedgeSpans(field, agent.height, agent.climb);
  navcat.filterWalkableLowHeightSpans(field, agent.height);
  yield;
  const room = navcat.buildCompactHeightfield(context, agent.height, agent.climb, field);
  yield;
  navcat.erodeWalkableArea(agent.radius, room);
  navcat.buildDistanceField(room);
  yield;
  navcat.buildRegions(context, room, border, LEAST_REGION, MERGED_REGION);
  yield;
  const contours = navcat.buildContours(context, room, EDGE_ERROR, 0, navcat.ContourBuildFlags.CONTOUR_TESS_WALL_EDGES);
  const polygons = navcat.buildPolyMesh(context, contours, POLYGON_CORNERS);
  if (polygons.nPolys === 0) return undefined;
  // As navcat's own generators leave them, so that its default filter passes them all.
  polygons.areas.fill(0);
  polygons.flags.fill(1);
  yield;
  const detail = navcat.buildPolyMeshDetail(context, polygons, room, SAMPLE_DISTANCE * cellSize, 2 * cellHeight);
  const { vertices, polys } = navcat.polyMeshToTilePolys(polygons);
  const [tileX, tileY] = grid.placeOf(tile);
  return navcat.buildTile({
    ...navcat.polyMeshDetailToTileDetailMesh(polys, detail),
    bounds: polygons.bounds,
    vertices,
    polys,
    tileX,
    tileY,
    tileLayer: 0,
    cellSize,
    cellHeight,
    walkableHeight: height,
    walkableRadius: radius,
    walkableClimb: climb,
  });
}
