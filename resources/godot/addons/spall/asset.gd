extends "record.gd"
## The bake that equal objects share, in asset space. A row is a part's number within it.

const Constants := preload("constants.gd")
const Hulls := preload("hulls.gd")
const Metal := preload("metal.gd")

static var TILE := Constants.role("tile")
static var CELL := Constants.role("cell")
static var BAG := Constants.role("bag")
static var SHARD := Constants.role("shard")
static var CHUNK := Constants.role("chunk")
static var SHELL := Constants.role("shell")

var bounds: AABB
var reach: float
## Indices into [member meshes], or -1.
var intact_mesh: int
var scenery_mesh: int
## Boxes that the intact parts fill exactly.
var solids: Array[AABB]
## Whether shots meet its triangles, and not its hulls.
var is_model: bool
## Each has a material, mesh arrays, and the vertex at which each row starts.
var surfaces: Array[Dictionary]

# For each row.
var roles: PackedByteArray
var masses: PackedFloat64Array
var volumes: PackedFloat64Array
var centroids: PackedVector3Array
var boxes: Array[AABB]
## Each hull has planes, and points about the row's centroid.
var hulls: Array[Array]
## The material of its broken faces.
var insides: PackedInt32Array
## The colour of that material from afar. Empty in levels that an earlier Spall exported.
var dusts: PackedColorArray
## How many pieces a shot makes of it: 0 leaves only chips, and 1 leaves it whole.
var piece_counts: PackedInt32Array

# Only for pillars, walls and sandbags.
var tile_centers: PackedVector3Array
var tile_faces: PackedInt32Array
var pop_radius: float
var layers: Array[Dictionary]
var shatters_whole: bool
var spill_seconds: float
var bars: Array[Dictionary]
var bar_radius: float
var tethered: bool

## Only for alpha-clip and for deformable objects.
var building: Dictionary
var metal: Dictionary:
	set(fields):
		metal = fields
		metal_rig = Metal.new(fields)
var metal_rig: Metal

## The whole level's.
var meshes: Array[Mesh]
var materials: Array[BaseMaterial3D]

var _shapes: Dictionary[int, Array]
var _triangles: Dictionary[int, TriangleMesh]
var _solid_shapes: Array[Shape3D]
var _scenery_shape: ConcavePolygonShape3D


static func convex_shape(points: PackedVector3Array) -> ConvexPolygonShape3D:
	var shape := ConvexPolygonShape3D.new()
	shape.points = points
	# The default margin would round a small part away.
	shape.margin = 0.002
	return shape


## Some rows, in rising order, as solids.
func mesh_of(rows: PackedInt32Array) -> ArrayMesh:
	var runs: Array[Vector2i] = []
	for row in rows:
		if runs and runs[-1].y == row:
			runs[-1].y += 1
		else:
			runs.append(Vector2i(row, row + 1))
	var mesh := ArrayMesh.new()
	for surface in surfaces:
		var arrays := _excerpt(surface.arrays, surface.starts, runs)
		if arrays[Mesh.ARRAY_VERTEX]:
			mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
			mesh.surface_set_material(mesh.get_surface_count() - 1, materials[surface.material])
	return mesh


## About the row's centroid.
func shapes_of(row: int) -> Array:
	if row not in _shapes:
		_shapes[row] = hulls[row].map(func(hull: Dictionary) -> Shape3D: return convex_shape(hull.points))
	return _shapes[row]


## One about the centre of each of [member solids].
func solid_shapes() -> Array[Shape3D]:
	for solid: AABB in solids.slice(_solid_shapes.size()):
		var shape := BoxShape3D.new()
		shape.size = solid.size
		_solid_shapes.append(shape)
	return _solid_shapes


func scenery_shape() -> Shape3D:
	if not _scenery_shape:
		_scenery_shape = meshes[scenery_mesh].create_trimesh_shape()
		_scenery_shape.backface_collision = true
	return _scenery_shape


## How far along the ray the row lies; INF for a miss.
func raycast(row: int, origin: Vector3, direction: Vector3) -> float:
	if is_model:
		if row not in _triangles:
			_triangles[row] = mesh_of([row]).generate_triangle_mesh()
		return raycast_triangles(_triangles[row], origin, direction)
	var nearest := INF
	for hull: Dictionary in hulls[row]:
		nearest = minf(nearest, Hulls.raycast(hull.planes, origin, direction))
	return nearest


static func raycast_triangles(triangles: TriangleMesh, origin: Vector3, direction: Vector3) -> float:
	var hit := triangles.intersect_ray(origin, direction) if triangles else {}
	return origin.distance_to(hit.position) if hit else INF


func nearest_point(row: int, point: Vector3) -> Vector3:
	var nearest := Vector3.INF
	for hull: Dictionary in hulls[row]:
		var found := Hulls.nearest_point(hull.planes, point)
		if found.distance_to(point) < nearest.distance_to(point):
			nearest = found
	return nearest


static func _excerpt(arrays: Array, starts: PackedInt32Array, runs: Array[Vector2i]) -> Array:
	var excerpt := arrays.duplicate()
	for slot in arrays.size():
		if arrays[slot] == null:
			continue
		var width := 4 if slot == Mesh.ARRAY_TANGENT else 1
		excerpt[slot] = arrays[slot].slice(0, 0)
		for run in runs:
			excerpt[slot].append_array(arrays[slot].slice(width * starts[run.x], width * starts[run.y]))
	return excerpt
