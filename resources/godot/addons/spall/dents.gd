extends RefCounted
## The dents of one object, and the mesh, target and colliders that follow them.

const Asset := preload("asset.gd")
const Blow := preload("blow.gd")
const Constants := preload("constants.gd")
const Denting := preload("denting.gd")
const Metal := preload("metal.gd")

## A collider stays one hull while nothing within it has moved by more than this share of the spacing.
static var UNDENTED := Constants.figure("UNDENTED")
## Grime darkens a dent by this much, once it is this share of the spacing deep. Without it a dent hardly shows.
const GRIME := 0.4
const GRIMY_DEPTH := 0.3

var mesh: ArrayMesh
var target: TriangleMesh
## About the centre of mass.
var shapes: Array[Shape3D]
## The largest displacement of the drawn surface, in metres.
var depth := 0.0

var _asset: Asset
var _metal: Metal
## How far each point of the skeleton has moved.
var _offsets: PackedVector3Array


func _init(asset: Asset) -> void:
	_asset = asset
	_metal = asset.metal_rig
	_offsets.resize(_metal.points.size())


## False for a hit too weak to leave a mark.
func strike(blow: Blow, pose: Transform3D, toughness: float) -> bool:
	var marks := Denting.new(_metal, _offsets, blow, pose.affine_inverse(), toughness).solve(_offsets)
	if marks:
		reshape(_offsets)
	return marks


func ease_out(share: float) -> void:
	reshape(Transform3D(Basis.from_scale(Vector3.ONE * (1.0 - share))) * _offsets)


func reshape(offsets: PackedVector3Array) -> void:
	_offsets = offsets.duplicate()
	_skin_mesh()
	_skin_shapes()
	target = _metal.target_through(_moved(_metal.target_points, _metal.blend(_metal.target_skin, _offsets)))


func _skin_mesh() -> void:
	var tilts := _metal.tilts(_offsets)
	mesh = ArrayMesh.new()
	depth = 0.0
	for surface in _metal.surfaces:
		var arrays: Array = surface.arrays.duplicate()
		if "skin" in surface:
			var moves := _metal.blend(surface.skin, _offsets)
			var turns := _metal.blend(surface.skin, tilts)
			var normals: PackedVector3Array = arrays[Mesh.ARRAY_NORMAL].duplicate()
			for point in normals.size():
				var turn := turns[point]
				if turn:
					normals[point] = Quaternion(turn.x, turn.y, turn.z, 1.0).normalized() * normals[point]
				depth = maxf(depth, moves[point].length())
			arrays[Mesh.ARRAY_VERTEX] = _moved(arrays[Mesh.ARRAY_VERTEX], moves)
			arrays[Mesh.ARRAY_NORMAL] = normals
			arrays[Mesh.ARRAY_COLOR] = _grimy(arrays[Mesh.ARRAY_COLOR], moves)
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
		mesh.surface_set_material(mesh.get_surface_count() - 1, _asset.materials[surface.material])


func _grimy(own: Variant, moves: PackedVector3Array) -> PackedColorArray:
	var colors := PackedColorArray()
	for point in moves.size():
		var color: Color = own[point] if own else Color.WHITE
		colors.append(color.darkened(GRIME * smoothstep(0.0, GRIMY_DEPTH * _metal.spacing, moves[point].length())))
	return colors


## Small hulls within the dents, so that they are hollow, and large ones elsewhere.
func _skin_shapes() -> void:
	var moves := _metal.blend(_metal.cell_skin, _offsets)
	var points := Transform3D(Basis.IDENTITY, -_asset.centroids[0]) * _moved(_metal.cell_points, moves)
	var starts := _metal.cell_starts
	var is_dented := func(move: Vector3) -> bool: return move.length() > UNDENTED * _metal.spacing
	shapes = []
	var cell := 0
	while cell < _metal.cell_skips.size():
		var next := _metal.cell_skips[cell]
		if next > cell + 1 and Array(moves.slice(starts[cell], starts[next])).any(is_dented):
			cell += 1
		else:
			shapes.append(Asset.convex_shape(points.slice(starts[cell], starts[cell + 1])))
			cell = next


static func _moved(rest: PackedVector3Array, moves: PackedVector3Array) -> PackedVector3Array:
	var points := rest.duplicate()
	for point in points.size():
		points[point] += moves[point]
	return points
